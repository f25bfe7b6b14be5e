// Keys, buttons, playback and the browser's history.

/** @import { Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import { browserName } from "../browser.js";
import {
  afterEach,
  arrivalAt,
  attribute,
  boxOf,
  drawn,
  frameOf,
  framesAfter,
  isInView,
  onPage,
  placeOf,
  press,
  text,
  timelineOf,
} from "../reader.js";

/** @param {Page} page */
const isPlaying = async (page) => (await attribute(page, "#play", "aria-pressed")) === "true";

/**
 * Holds the mouse's button down while playback moves on, as a hand does.
 * @type {(page: Page, selector: string) => Promise<void>}
 */
async function clickSlowly(page, selector) {
  const { x, y, width, height } = await boxOf(page, selector);
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.waitForFunction(
    (from) => Number(document.querySelector("input")?.value) > from + 2,
    {},
    await frameOf(page),
  );
  await page.mouse.up();
}

onPage("keys and buttons step by frame, decision and stop, and the address follows", "golden", async (page) => {
  assert.deepEqual(
    await framesAfter(page, "ArrowLeft ArrowRight Shift+ArrowRight End ArrowRight"),
    [100, 101, 111, 117, 117],
  );
  assert.deepEqual(await framesAfter(page, "[ [ [ ] s s Shift+S"), [112, 104, 100, 104, 108, 110, 108]);
  await page.click("#next-decision");
  await page.click("#previous-frame");
  assert.equal(await placeOf(page), "111 cpu");

  await page.reload();
  assert.equal(await frameOf(page), 111);
  await page.type("#frame", "5000");
  assert.deepEqual(await framesAfter(page, "Enter ArrowLeft"), [117, 116]);
  await page.evaluate(() => location.assign("#103"));
  await arrivalAt(page, "103 cpu");
});

onPage("it plays to the end and stops there", "golden", async (page) => {
  await press(page, "Space");
  await page.waitForFunction(() => location.hash.startsWith("#frame=117"));
  assert.equal(await isPlaying(page), false);
});

onPage("a frame's number can be typed during playback", "duel", async (page) => {
  await press(page, "Space");
  await page.click("#frame");
  for (const digit of "2345") {
    await press(page, digit);
    await drawn(page);
  }
  assert.deepEqual(await framesAfter(page, "Enter ArrowRight"), [2345, 2346]);
});

onPage("the picture's controls work during playback, by mouse and by keyboard", "duel", async (page) => {
  await press(page, "Space");
  await clickSlowly(page, "::-p-text(fits all)");
  await clickSlowly(page, "::-p-text(y up)");
  assert.equal(await text(page, ".picture .aside"), "fits this frame · y down");
  await clickSlowly(page, ".key button");
  assert.equal(await attribute(page, ".key button", "aria-pressed"), "false");

  await press(page, "Tab");
  await drawn(page);
  await press(page, "Space");
  assert.equal(await attribute(page, ".key button:nth-child(2)", "aria-pressed"), "false");
  assert.ok(await isPlaying(page));
});

onPage("Back returns from each jump, and steps are no jumps", "golden", async (page) => {
  const at = await timelineOf(page, [100, 18]);
  await press(page, "] ArrowRight ArrowRight End");
  await page.mouse.move(...at(102, 3));
  await page.mouse.down();
  await page.mouse.move(...at(113, 3), { steps: 3 });
  await page.mouse.up();
  await page.click(".tree h2 ::-p-text(frame 112)");
  for (const place of ["113 cpu", "117 cpu", "106 cpu", "100 cpu"]) {
    await page.evaluate(() => history.back());
    await arrivalAt(page, place);
  }
  await page.evaluate(() => history.forward());
  await arrivalAt(page, "106 cpu");
});

onPage("zooming by keyboard stays put when the cursor is off the screen", "duel#0", async (page) => {
  const view = async () => (await text(page, ".values .aside")).match(/\d+/g)?.map(Number) ?? [];
  await page.mouse.move(600, 120);
  await page.mouse.wheel({ deltaX: 3000 });
  await page.waitForSelector("#cursor[hidden]");
  await drawn(page);
  const [start, end] = await view();
  const [closer, back] = await afterEach(page, "= -", view);
  assert.deepEqual(closer, [start + 150, end - 150]);
  assert.deepEqual(back, [start, end]);
});

onPage("Space works the control that was tabbed to, and plays after a click", "duel#100", async (page) => {
  await press(page, "Tab Tab");
  assert.deepEqual(await framesAfter(page, "Space Enter ArrowRight"), [99, 98, 99]);
  await page.focus("summary");
  await press(page, "Space");
  assert.ok(await page.$("details[open]"));
  assert.equal(await isPlaying(page), false);

  await page.click("#zoom-all");
  await press(page, "Space");
  assert.ok(await isPlaying(page));
});

onPage("the arrows step after the speed menu was used", "golden#104", async (page) => {
  const speed = () => page.$eval("select", (menu) => menu.value);
  await page.focus("#speed");
  assert.deepEqual(await afterEach(page, "ArrowUp ArrowUp", speed), ["15", "6"]);
  assert.deepEqual(await framesAfter(page, "ArrowRight ArrowRight ArrowLeft"), [105, 106, 105]);
  assert.equal(await speed(), "6");

  // As when the menu is opened by mouse, and shut with no change. Its list is no part of the page.
  await page.$eval("select", (menu) => menu.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true })));
  assert.deepEqual(await afterEach(page, "ArrowDown ArrowRight", placeOf), ["105 referee", "106 referee"]);
  assert.equal(await speed(), "6");
});

onPage("the theme is the system's until one is chosen, which a reload keeps", "golden", async (page) => {
  /** The top left corner of the timeline. */
  const brightness = () => page.$eval("canvas", (canvas) => canvas.getContext("2d")?.getImageData(1, 1, 1, 1).data[0]);
  assert.equal(await brightness(), 255);
  await press(page, "t");
  await page.reload();
  assert.equal(await brightness(), 24);
  await page.click("#theme");
  await page.reload();
  assert.equal(await brightness(), 255);

  // Firefox cannot be told to pretend.
  if (browserName !== "chromium") return;
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  await page.waitForSelector("[data-theme=dark]");
  assert.equal(await brightness(), 24);
  await page.emulateMediaFeatures([]);
});

onPage("it explains its keys", "golden", async (page) => {
  await press(page, "?");
  assert.ok(await isInView(page, "#help"));
});
