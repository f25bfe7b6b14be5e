// The guides as `cargo doc` wrote them into $DOCS, where a script mends their links.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";

const browser = await launch();
after(() => browser.close());

test("every link in a guide leads to a page that is there", async () => {
  const guide = `${process.env.DOCS}/decision_tree/guide`;
  const folders = readdirSync(guide, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const page = await browser.newPage();
  /** @type {string[]} */
  const links = [];
  for (const { name } of folders) {
    await page.goto(pathToFileURL(`${guide}/${name}/index.html`).href);
    links.push(...(await page.evaluate(() => [...document.links].map((link) => link.href))));
  }
  assert.ok(links.some((link) => link.endsWith("/guide/duel/index.html#what-it-learns")));
  const broken = links.filter((link) => link.startsWith("file:") && !existsSync(new URL(link)));
  assert.deepEqual(broken, []);
});
