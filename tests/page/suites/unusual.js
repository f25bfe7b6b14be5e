// Recordings that are empty, huge or full of markup.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { pathOf } from "../browser.js";
import { contents, framesAfter, onPage, placeOf, text, texts } from "../reader.js";

onPage("names and values stay text", "awkward", async (page) => {
  const name = "</script><!--<script><img src=x onerror=alert(1)>\"'\\ &amp; {data}\n剣";
  assert.equal((await contents(page, ".reached .name"))[0], name);
  assert.deepEqual((await contents(page, ".value code:first-child")).slice(0, 2), [`A ${name}`, "A toString"]);
  await page.reload();
  assert.equal((await contents(page, ".reached .name"))[0], name, "the address keeps the agent");
  assert.deepEqual(await framesAfter(page, "End 0 ArrowLeft /"), [4294967295, 4294967295, 117, 117]);
  assert.equal(await page.$("img"), null);
});

onPage("500 agents and 5,000 leaves fit", "crowd#frame=9&agent=npc+499", async (page) => {
  assert.deepEqual(await texts(page, ".node.lit .name"), ["Pick", "Move 4999"]);
  assert.ok((await texts(page, ".node")).length < 400);
  await page.mouse.click(50, 320);
  assert.equal(await placeOf(page), "9 npc 499", "its lane was scrolled into view");
});

onPage("an empty recording says so", "empty", async (page) => {
  assert.match(await text(page, "body"), /^This recording is empty/);
});

onPage("frames on which nothing was heard say so", "silent", async (page) => {
  assert.match(await text(page, "body"), /^Nothing was reported on frames 0 to 49/);
});

onPage("ten minutes of two CPUs make a page under 8 MB", "long", async (page) => {
  assert.ok(statSync(pathOf("long")).size < 8e6);
  assert.deepEqual(await framesAfter(page, "0 End"), [75, 35999]);
});
