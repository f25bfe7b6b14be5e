// The guides as `cargo doc` wrote them into $DOCS, where a script mends their links.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browserName } from "../browser.js";
import { tab, text } from "../reader.js";

test(`${browserName}: every link in a guide leads to a page that is there`, async () => {
  const guide = `${process.env.DOCS}/decision_tree/guide`;
  const folders = readdirSync(guide, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  /** @type {string[]} */
  const links = [];
  for (const { name } of folders) {
    await tab.goto(pathToFileURL(`${guide}/${name}/index.html`).href);
    links.push(...(await tab.evaluate(() => [...document.links].map((link) => link.href))));
  }
  assert.ok(links.some((link) => link.endsWith("/guide/duel/index.html#what-it-learns")));
  const broken = links.filter((link) => link.startsWith("file:") && !existsSync(new URL(link)));
  assert.deepEqual(broken, []);
});

test(`${browserName}: a file or a picture that is not served is named by its path in the repository`, async () => {
  /** @type {string[]} */
  const paths = [];
  for (const name of ["duel", "recording", "rollback", "sparring"]) {
    await tab.goto(pathToFileURL(`${process.env.DOCS}/decision_tree/guide/${name}/index.html`).href);
    const prose = await text(tab, "main");
    paths.push(...[...prose.matchAll(/\((\S+) in the repository\)/g)].map((match) => match[1] ?? ""));
  }
  assert.ok(paths.includes("decision-tree/docs/images/recording.png"), String(paths));
  const missing = paths.filter((path) => !existsSync(new URL(`../../../${path}`, import.meta.url)));
  assert.deepEqual(missing, []);
});
