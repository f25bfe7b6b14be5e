// Prints the size of the long page, and how long it takes to open and to scrub in Chromium.
//
// Times are those of the page's main thread on the CPU, which other programs hardly disturb.

import { statSync } from "node:fs";
import { launch, pathOf, urlOf } from "./browser.js";

const MOVES = 100;

const browser = await launch();
const page = await browser.newPage();
await page.goto(urlOf("empty"));
const session = await page.createCDPSession();
await session.send("Performance.enable", { timeDomain: "threadTicks" });

/** @param {() => Promise<unknown>} work */
async function milliseconds(work) {
  const used = async () => {
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? Number.NaN);
  };
  const before = await used();
  await work();
  return (await used()) - before;
}

const opening = await milliseconds(() => page.goto(urlOf("long"), { timeout: 0 }));
console.log(`${(statSync(pathOf("long")).size / 1e6).toFixed(1)} MB, opened in ${Math.round(opening)} ms`);

for (const [view, key] of Object.entries(/** @type {const} */ ({ "600 frames": "Home", "all frames": "0" }))) {
  await page.keyboard.press(key);
  await page.mouse.move(200, 120);
  await page.mouse.down();
  const scrubbing = await milliseconds(() => page.mouse.move(1200, 120, { steps: MOVES }));
  await page.mouse.up();
  console.log(`a move of the mouse with ${view} in view: ${(scrubbing / MOVES).toFixed(1)} ms`);
}
await browser.close();
