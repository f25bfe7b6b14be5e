// A running rust-analyzer, with the fixture open.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import * as lsp from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";

const root = new URL("fixture/", import.meta.url);
const file = new URL("src/main.rs", root);
const fixture = readFileSync(file, "utf8");
const textDocument = { uri: file.href };

/** Marks the cursor in a test's code. */
export const CURSOR = "‸";

const server = spawn(process.env.RUST_ANALYZER ?? "rust-analyzer", { stdio: ["pipe", "pipe", "inherit"] });
const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
const exited = once(server, "exit");
// This fails every request that is still waiting.
connection.onClose(() => connection.dispose());
let version = 0;

/** Resolves once the crates are loaded and the macros are built. */
export async function start() {
  const loaded = new Promise((resolve) =>
    connection.onNotification("experimental/serverStatus", (status) => status.quiescent && resolve(status)),
  );
  connection.listen();
  await connection.sendRequest(lsp.InitializeRequest.type, {
    processId: process.pid,
    rootUri: root.href,
    capabilities: {
      // Or the server works out diagnostics in the background, where the next test's edit cuts it short.
      // That now and then trips an assertion in the cache of rust-analyzer 1.96.
      textDocument: { diagnostic: {} },
      workspace: { workspaceEdit: { documentChanges: true } },
      experimental: { serverStatusNotification: true },
    },
    initializationOptions: {
      cachePriming: { enable: false },
      checkOnSave: false,
      diagnostics: { experimental: { enable: true } },
    },
  });
  await connection.sendNotification(lsp.InitializedNotification.type, {});
  const status = await Promise.race([loaded, exited.then(() => ({ message: "rust-analyzer has exited" }))]);
  assert.equal(status.health, "ok", status.message);
  await connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, {
    textDocument: { ...textDocument, languageId: "rust", version, text: fixture },
  });
}

export async function stop() {
  server.kill();
  await exited;
}

/**
 * Sends a request again for as long as the server drops it for a change of its own.
 * @template P, R
 * @param {lsp.RequestType<P, R, unknown>} type
 * @param {lsp.RequestParam<P>} parameters
 * @returns {Promise<R>}
 */
async function ask(type, parameters) {
  const dropped = [lsp.LSPErrorCodes.ContentModified, lsp.LSPErrorCodes.ServerCancelled];
  for (;;) {
    try {
      return await connection.sendRequest(type, parameters);
    } catch (error) {
      if (!(error instanceof lsp.ResponseError && dropped.some((code) => code === error.code))) throw error;
    }
  }
}

/**
 * Types `code` after the fixture, and gives what can be asked at its cursor.
 * @param {string} code
 */
export async function type(code) {
  const marked = fixture + code;
  const text = marked.replace(CURSOR, "");
  const document = TextDocument.create(file.href, "rust", ++version, text);
  await connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
    textDocument: { ...textDocument, version },
    contentChanges: [{ text }],
  });
  const here = { textDocument, position: document.positionAt(marked.indexOf(CURSOR)) };

  return {
    async completions() {
      const found = (await ask(lsp.CompletionRequest.type, here)) ?? [];
      return (Array.isArray(found) ? found : found.items).map((item) => item.filterText ?? item.label);
    },

    /** The line of each target, from its name on; the address of one in another file. */
    async definitions() {
      const targets = /** @type {lsp.Location[]} */ ((await ask(lsp.DefinitionRequest.type, here)) ?? []);
      return targets.map(({ uri, range }) =>
        uri === file.href ? text.slice(document.offsetAt(range.start)).split("\n")[0] : uri,
      );
    },

    async hover() {
      const hover = await ask(lsp.HoverRequest.type, here);
      return lsp.MarkupContent.is(hover?.contents) ? hover.contents.value : "";
    },

    /** The test's code after the renaming. @param {string} newName */
    async renamed(newName) {
      const edit = await ask(lsp.RenameRequest.type, { ...here, newName });
      const edits = (edit?.documentChanges ?? []).flatMap((change) => ("edits" in change ? change.edits : []));
      return TextDocument.applyEdits(document, edits.filter(lsp.TextEdit.is)).slice(fixture.length);
    },

    /** What is underlined, each with its message. */
    async problems() {
      const report = await ask(lsp.DocumentDiagnosticRequest.type, { textDocument });
      assert(report.kind === "full");
      return report.items.map(({ range, message }) => `${document.getText(range)}: ${message}`);
    },
  };
}
