// The page as a reader meets it. Most tests use the golden recording, of tests/record/skirmish.rs.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { launch, open, pathOf } from "./browser.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

/**
 * A test on one page, which also fails on any error, dialog or request.
 * @param {string} title
 * @param {string} address
 * @param {(page: Page) => Promise<void>} check
 */
function onPage(title, address, check) {
  test(title, async () => {
    const { page, faults } = await open(browser, address);
    await check(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

/** @param {Page} page */
const frameOf = async (page) => Number(await page.inputValue("#frame"));

/** @type {(page: Page, selector: string) => Promise<string[]>} */
const texts = async (page, selector) =>
  (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

/**
 * The frame after each of the keys.
 * @param {Page} page
 * @param {string} keys
 */
async function framesAfter(page, keys) {
  const frames = [];
  for (const key of keys.split(" ")) {
    await page.keyboard.press(key);
    frames.push(await frameOf(page));
  }
  return frames;
}

/**
 * Where a frame of the golden recording is on the screen, while all 18 are in view.
 * @param {number} frame
 */
const xOf = (frame) => 105 + ((frame - 100 + 0.5) * 1158) / 18;

onPage("the tree shows the path in force, its odds, sources and counts", "golden#frame=109&agent=cpu", async (page) => {
  assert.deepEqual(await texts(page, ".tree h2"), ["cpu decided Feint on frame 104"]);
  assert.deepEqual(await texts(page, ".node.lit .name"), ["Range", "Attack", "Feint"]);
  assert.deepEqual(await texts(page, ".odds"), ["score 0", "score 5", "75%", "25%", "0%"]);
  assert.deepEqual(await texts(page, ".count"), ["1×", "1×", "1×", "never"]);
  assert.deepEqual(await texts(page, ".note"), ["rolled with the key [7, 104]"]);

  await page.locator("summary").first().click();
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await texts(page, "details[open] pre"), ['|s| best([("Approach", s.gap - 40), ("Attack", 5)])']);
  await page.click(".tree h2 button");
  assert.equal(await frameOf(page), 104);
});

onPage("the frame shows its lanes, locals, stop, values and picture", "golden#frame=109&agent=cpu", async (page) => {
  assert.deepEqual(await texts(page, ".call"), [
    "fight yields Wait skirmish.rs:36",
    "play skirmish.rs:47",
    "combo hits = 2 landed = 2 skirmish.rs:68",
    "hold pad = Wait skirmish.rs:74",
  ]);
  assert.deepEqual(await texts(page, ".activity > p"), ["hold starts", "hold is stopped by the limit 3"]);

  await framesAfter(page, "Home ArrowRight ArrowRight");
  assert.deepEqual(await texts(page, ".value > code"), ["false", "50 (60)"]);
  assert.match((await page.locator(".value title").last().textContent()) ?? "", /^From 40 to 60 /);
  assert.deepEqual(await page.locator(".picture title").allTextContents(), [
    "hurtbox of foe: 100, 0, 20.5 × 60",
    "hurtbox of cpu: 30, 0, 20 × 60",
  ]);
});

onPage("a file's condition, a panic and a flood of events are shown", "golden#frame=116&agent=cpu", async (page) => {
  assert.match(await page.innerText(".activity"), /This frame panicked/);
  await framesAfter(page, "ArrowDown End");
  assert.deepEqual(await texts(page, ".note"), ["if gap < 50: gap = 40"]);
  assert.match(await page.innerText(".activity"), /and 3 more/);
});

onPage("a rollback shows what was played beside what replaced it", "golden#frame=100&agent=cpu", async (page) => {
  assert.deepEqual(await framesAfter(page, "r"), [110]);
  assert.equal((await texts(page, ".activity h2"))[0], "Rollback from frame 112 to 110");
  assert.ok((await texts(page, ".versions > :first-child .changed")).includes("fight › play › combo › hold"));
  assert.equal((await texts(page, ".versions > :last-child .changed"))[0], "play is stopped by the guard cx.stunned");
});

onPage("keys and buttons step by frame, decision and stop, and the address follows", "golden", async (page) => {
  assert.deepEqual(
    await framesAfter(page, "ArrowLeft ArrowRight Shift+ArrowRight End ArrowRight"),
    [100, 101, 111, 117, 117],
  );
  assert.deepEqual(await framesAfter(page, "[ [ [ ] s s Shift+S"), [112, 104, 100, 104, 108, 110, 108]);
  await page.getByRole("button", { name: "Next decision" }).click();
  await page.getByRole("button", { name: "Previous frame" }).click();
  assert.ok(page.url().endsWith("#frame=111&agent=cpu"), page.url());

  await page.reload();
  assert.equal(await frameOf(page), 111);
  await page.fill("#frame", "5000");
  assert.deepEqual(await framesAfter(page, "Enter ArrowLeft"), [117, 116]);
  await page.goto(page.url().replace(/#.*/, "#103"));
  await page.waitForURL(/#frame=103&agent=cpu$/);
});

onPage("the mouse scrubs, zooms, and names the bar under it", "golden", async (page) => {
  const rowY = (/** @type {number} */ row) => 138 + 15 * row;
  /** @type {(x: number, row: number) => Promise<string>} */
  const tip = async (x, row) => {
    await page.mouse.move(x, rowY(row));
    return (await texts(page, "#tip"))[0];
  };
  assert.equal(await tip(xOf(102), 0), "fight, frames 100 to 115");
  assert.equal(await tip(xOf(102), 3), "hold, frames 100 to 103 hold loses the race to walk_in()");
  assert.equal(await tip(xOf(106), 1), "play, frames 104 to 109 play is stopped by the guard cx.stunned");
  assert.equal(await tip(xOf(111.5) - 3, 2), "in_reach, within frame 112 in_reach returns true");

  await page.mouse.move(xOf(103), rowY(0));
  await page.mouse.down();
  await page.mouse.move(xOf(114), rowY(0));
  assert.equal(await frameOf(page), 114);
  await page.mouse.up();

  await page.mouse.wheel(0, -2000);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.mouse.click(xOf(100), rowY(0));
  assert.equal(await frameOf(page), 108, "eight frames are in view, round the one under the mouse");
});

onPage("it plays to the end and stops there", "golden", async (page) => {
  await page.keyboard.press("Space");
  await page.waitForURL(/#frame=117/);
  assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
});

onPage("a leaf, behaviour or guard is found by name", "golden", async (page) => {
  /** @param {string} query */
  const find = async (query) => {
    await page.keyboard.press("/");
    await page.keyboard.type(query);
    return texts(page, "#matches > *");
  };
  assert.deepEqual(await find("COMBO"), ["behaviour combo 2×", "leaf Combo in Range/Attack 1×"]);
  assert.deepEqual(await framesAfter(page, "Enter n n Shift+N"), [104, 112, 104, 112]);
  assert.equal(await page.innerText("#hit-count"), "2 of 2");

  assert.deepEqual(await find("stunned"), ["guard cx.stunned 1×"]);
  await page.click("#matches button");
  assert.equal(await frameOf(page), 110);
  assert.match((await find("zzz"))[0], /^Nothing/);
});

onPage("two recordings open at their first difference", "desync", async (page) => {
  const [, frame] = (await page.innerText("#difference")).match(/^First difference on frame (\d+), for left/) ?? [];
  assert.equal(await frameOf(page), Number(frame));
  const [a, b] = await texts(page, ".node.reached .name");
  assert.ok(a && b && a !== b, `${a} and ${b}`);
  assert.deepEqual(await framesAfter(page, "End d"), [1799, Number(frame)]);
});

onPage("the values on which two recordings differ stand out, in full", "shifted#11", async (page) => {
  assert.deepEqual(await texts(page, ".value .stop"), [String(11 / 7), String(1 / 7)]);
  assert.equal(await page.locator(".value").count(), 4);
});

onPage("names and values stay text", "awkward", async (page) => {
  const name = "</script><!--<script><img src=x onerror=alert(1)>\"'\\ &amp; {data}\n剣";
  assert.equal(await page.locator(".node.reached .name").first().textContent(), name);
  assert.deepEqual((await page.locator(".value > code").allTextContents()).slice(0, 2), [name, "toString"]);
  await page.reload();
  assert.equal(await page.locator(".node.reached .name").first().textContent(), name, "the address keeps the agent");
  assert.deepEqual(await framesAfter(page, "End 0 ArrowLeft /"), [4294967295, 4294967295, 117, 117]);
  assert.equal(await page.locator("img").count(), 0);
});

onPage("500 agents and 5,000 leaves fit", "crowd#frame=9&agent=npc+499", async (page) => {
  assert.deepEqual(await texts(page, ".node.lit .name"), ["Pick", "Move 4999"]);
  assert.ok((await page.locator(".node").count()) < 400);
  await page.mouse.click(50, 320);
  assert.match(page.url(), /agent=npc\+499$/, "its lane was scrolled into view");
});

onPage("an empty recording says so", "empty", async (page) => {
  assert.match(await page.innerText("body"), /^This recording is empty/);
});

onPage("frames on which nothing was heard say so", "silent", async (page) => {
  assert.match(await page.innerText("body"), /^Nothing was reported on frames 0 to 49/);
});

onPage("recordings with no frame in common do not agree", "apart#4000000099", async (page) => {
  assert.deepEqual(await texts(page, "#difference"), ["The recordings have no frame in common."]);
  assert.ok(await page.$eval("#frame", (box) => box.scrollWidth <= box.clientWidth), "ten digits fit");
});

/**
 * What the mouse is told on a row of the busy recording.
 * @type {(page: Page, frame: number, row: number) => Promise<string>}
 */
async function busyTip(page, frame, row) {
  await page.mouse.move(105 + (frame + 0.5) * 11.58, 95 + 15 * row);
  return (await texts(page, "#tip"))[0];
}

onPage("trees asked on every frame have a row each, with a bar for each change", "busy", async (page) => {
  assert.equal(await busyTip(page, 45, 0), "Stance/Stay since frame 30");
  assert.equal(await busyTip(page, 45, 1), "Mood/In/out since frame 40");
  assert.deepEqual(await framesAfter(page, "c c c Shift+C"), [20, 30, 40, 30]);
  await page.fill("#find", "stance/in");
  assert.deepEqual(await texts(page, "#matches > *"), ["leaf In/out in Stance 60×"]);
});

onPage("a lane that has lost is not running, and one that is not ticked is", "busy#5", async (page) => {
  assert.deepEqual(await texts(page, ".call b"), ["patrol", "march", "march"]);
  assert.equal(await busyTip(page, 2, 3), "march, frames 0 to 4 march loses the race to march(5)");

  await page.goto(page.url().replace(/#.*/, "#9"));
  await page.waitForURL(/#frame=9&/);
  assert.equal((await texts(page, ".activity h2"))[0], "Running when last ticked, on frame 7");
  assert.deepEqual(await texts(page, ".call b"), ["patrol", "march", "march"]);
  assert.equal(await busyTip(page, 9, 2), "patrol, frames 0 to 97");
  assert.deepEqual(await texts(page, ".value > code"), ["1.28…", "1"]);
});

onPage("the picture draws lines, and can leave out what flies far away", "busy#2", async (page) => {
  const width = async () => (await page.getAttribute(".picture > svg", "viewBox"))?.split(" ")[2];
  assert.ok(Number(await page.getAttribute(".picture rect", "height")) > 0);
  assert.equal(await width(), "10405.5");
  await page.getByRole("button", { name: "shot" }).click();
  assert.deepEqual([await width(), await page.locator(".picture rect").count()], ["420", 1]);
  await page.getByRole("button", { name: "shot" }).click();
  await page.getByRole("button", { name: "fits all" }).click();
  assert.deepEqual([await width(), await page.locator(".picture rect").count()], ["420", 2]);
});

onPage("it fits 1280x720, follows the system's theme, and explains its keys", "online#205", async (page) => {
  const size = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
  assert.deepEqual(size, [1280, 720]);
  const lefts = await page
    .locator(".panel")
    .evaluateAll((panels) => panels.map((panel) => panel.getBoundingClientRect().x));
  assert.equal(new Set(lefts).size, 3, "three columns");

  /** The top left corner of the timeline. */
  const brightness = () =>
    page.evaluate(() => document.querySelector("canvas")?.getContext("2d")?.getImageData(1, 1, 1, 1).data[0]);
  assert.equal(await brightness(), 255);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForSelector("[data-theme=dark]");
  assert.equal(await brightness(), 24);
  await page.keyboard.press("t");
  assert.equal(await brightness(), 255);

  await page.keyboard.press("?");
  assert.ok(await page.isVisible("#help"));
});

onPage("ten minutes of two CPUs make a page under 8 MB", "long", async (page) => {
  assert.ok(statSync(pathOf("long")).size < 8e6);
  assert.deepEqual(await framesAfter(page, "0 End"), [75, 35999]);
});
