// The search box, and the leaves in the tree.

/** @import { Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import { afterEach, find, frameOf, framesAfter, onPage, placeOf, press, text, texts, timelineOf } from "../reader.js";

/** @param {Page} page */
const useOf = async (page) => `${await text(page, "#hit-count")}: ${await placeOf(page)}`;

onPage("a leaf, behaviour or guard is found by name", "golden", async (page) => {
  assert.deepEqual(await find(page, "COMBO"), ["behaviour combo 2×", "leaf Combo in Range/Attack 1×"]);
  assert.deepEqual(await framesAfter(page, "Enter n n Shift+N"), [104, 112, 104, 112]);
  assert.equal(await text(page, "#hit-count"), "2 of 2");

  assert.deepEqual(await find(page, "stunned"), ["guard cx.stunned 1×"]);
  await page.click("#matches button");
  assert.equal(await frameOf(page), 110);
  assert.match((await find(page, "zzz"))[0], /^Nothing/);
});

onPage("Enter goes through every use from this frame on, those that share a frame too", "duel#75", async (page) => {
  const uses = Number((await find(page, "fight"))[0].match(/^behaviour fight (\d+)×/)?.[1]);
  const visited = await afterEach(page, "Enter ".repeat(uses + 1).trim(), useOf);
  assert.deepEqual(visited.slice(0, 2), [`1 of ${uses}: 75 left`, `2 of ${uses}: 75 right`]);
  assert.equal(new Set(visited.map((use) => use.split(": ")[1])).size, uses);
  assert.equal(visited[uses], visited[0]);
  assert.deepEqual(await afterEach(page, "Shift+Enter", useOf), [visited[uses - 1]]);

  await press(page, "/");
  assert.deepEqual(await afterEach(page, "Enter", useOf), [visited[0]], "the box goes on with the same search");
});

onPage("a search in a crowd scrolls to the agent, and finds agents by name", "crowd", async (page) => {
  /** Clicks the name of the lowest lane in view. */
  const lowest = async () => {
    const at = await timelineOf(page, [0, 10]);
    await page.mouse.click(50, at(0, 15)[1]);
    return placeOf(page);
  };
  await find(page, "Move 3217");
  assert.deepEqual(await afterEach(page, "Enter", placeOf), ["7 npc 321"]);
  assert.equal(await lowest(), "7 npc 321");

  assert.deepEqual(await find(page, "npc 456"), ["agent npc 456"]);
  assert.deepEqual(await afterEach(page, "Enter", placeOf), ["7 npc 456"]);
  assert.equal(await lowest(), "7 npc 456");
});

onPage("a leaf in the tree goes to that agent's next use", "duel#frame=75&agent=right", async (page) => {
  const leaf = await text(page, ".reached .name");
  const uses = Number.parseInt(await text(page, ".reached .count"), 10);
  assert.ok(Number((await find(page, leaf))[0].match(/(\d+)×/)?.[1]) > uses, "the other fighter uses it too");
  await press(page, "Escape");
  let before = 75;
  for (let use = 2; use <= 4; use++) {
    await page.click(".reached .name button");
    const frame = await frameOf(page);
    assert.ok(frame > before);
    assert.deepEqual(await texts(page, ".tree h2 > :not(.aside)"), ["right decided", leaf, "on", `frame ${frame}`]);
    assert.equal(await useOf(page), `${use} of ${uses}: ${frame} right`);
    before = frame;
  }
});
