// The lanes, and the mouse on them.

/** @import { Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import { afterEach, find, frameOf, framesAfter, onPage, press, text, texts, timelineOf, tipAt } from "../reader.js";

/** In the golden recording, the CPU's outermost bar is this many rows below the first lane's first. */
const FIGHT = 3;

onPage("the mouse scrubs, zooms, and names the bar under it", "golden", async (page) => {
  const at = await timelineOf(page, [100, 18]);
  assert.equal(await tipAt(page, at(102, FIGHT)), "fight, frames 100 to 115");
  assert.equal(await tipAt(page, at(102, FIGHT + 3)), "hold, frames 100 to 103 hold loses the race to walk_in()");
  assert.equal(
    await tipAt(page, at(106, FIGHT + 1)),
    "play, frames 104 to 109 play is stopped by the guard cx.stunned",
  );
  assert.equal(await tipAt(page, at(111.46, FIGHT + 2)), "in_reach, within frame 112 in_reach returns true");

  await page.mouse.move(...at(103, FIGHT));
  await page.mouse.down();
  await page.mouse.move(...at(114, FIGHT));
  assert.equal(await frameOf(page), 114);
  await page.mouse.up();

  await page.mouse.wheel({ deltaY: -2000 });
  await page.waitForSelector(".values ::-p-text(frames 108 to 116)");
  await page.mouse.click(...at(100, FIGHT));
  assert.equal(await frameOf(page), 108, "eight frames are in view, round the one under the mouse");
});

onPage("the tooltip follows when the keyboard moves the view", "busy#0", async (page) => {
  const at = await timelineOf(page, [0, 100]);
  assert.equal(await tipAt(page, at(70, 0)), "Stance/In/out since frame 60");
  assert.deepEqual(await afterEach(page, "= End", () => text(page, "#tip")), [
    "Stance/Stay since frame 30",
    "Stance/In/out since frame 60",
  ]);
});

/**
 * The contrast between the darkest and the lightest of the canvas near a point, as WCAG reckons it.
 * @type {(page: Page, point: [number, number]) => Promise<{ contrast: number, pixels: number[] }>}
 */
const inkAt = (page, point) =>
  page.$eval(
    "canvas",
    (canvas, [x, y]) => {
      const { left, top } = canvas.getBoundingClientRect();
      const pixels = [...(canvas.getContext("2d")?.getImageData(x - left - 20, y - top - 5, 40, 8).data ?? [])];
      const linear = pixels.map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4);
      const lights = linear.flatMap((red, at) =>
        at % 4 ? [] : 0.2126 * red + 0.7152 * linear[at + 1] + 0.0722 * linear[at + 2],
      );
      return { contrast: (Math.max(...lights) + 0.05) / (Math.min(...lights) + 0.05), pixels };
    },
    point,
  );

onPage("a bar that was found stands out, and it and its neighbours stay legible", "golden", async (page) => {
  const at = await timelineOf(page, [100, 18]);
  const [combo, play] = [at(104, FIGHT + 2), at(104, FIGHT + 1)];
  const before = [await inkAt(page, combo), await inkAt(page, play)];
  await find(page, "combo");
  await press(page, "Enter");
  assert.notDeepEqual(await inkAt(page, combo), before[0]);
  assert.deepEqual(await inkAt(page, play), before[1]);
  for (const { contrast } of await afterEach(page, "t t", () => inkAt(page, combo)))
    assert.ok(contrast > 4.5, `${contrast}`);
});

onPage("trees asked on every frame have a row each, with a bar for each change", "busy", async (page) => {
  const at = await timelineOf(page, [0, 100]);
  assert.equal(await tipAt(page, at(45, 0)), "Stance/Stay since frame 30");
  assert.equal(await tipAt(page, at(45, 1)), "Mood/In/out since frame 40");
  assert.deepEqual(await framesAfter(page, "c c c Shift+C"), [20, 30, 40, 30]);
  assert.deepEqual(await find(page, "stance/in"), ["leaf In/out in Stance 60×"]);
});

onPage("a lane that has lost is not running, and one that is not ticked is", "busy#5", async (page) => {
  const at = await timelineOf(page, [0, 100]);
  assert.deepEqual(await texts(page, ".call b"), ["patrol", "march", "march"]);
  assert.equal(await tipAt(page, at(2, 3)), "march, frames 0 to 4 march loses the race to march(5)");

  await press(page, "ArrowRight ArrowRight ArrowRight ArrowRight");
  assert.ok((await texts(page, ".activity h2")).includes("Running when last ticked, on frame 7"));
  assert.deepEqual(await texts(page, ".call b"), ["patrol", "march", "march"]);
  assert.equal(await tipAt(page, at(9, 2)), "patrol, frames 0 to 97");
  assert.deepEqual(await texts(page, ".value code"), ["1.28…", "1"]);
});
