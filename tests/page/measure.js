// Prints the size of the long page, and how long it takes to open and to scrub.

import { statSync } from "node:fs";
import { launch, open, pathOf } from "./browser.js";

const browser = await launch();
const { page } = await open(browser, "long");
const opened = await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => done(performance.now()))));
console.log(`${(statSync(pathOf("long")).size / 1e6).toFixed(1)} MB, opened in ${Math.round(opened)} ms`);

for (const [view, key] of [
  ["600 frames", "Home"],
  ["all frames", "0"],
]) {
  await page.keyboard.press(key);
  const times = await page.evaluate(async () => {
    const taken = [];
    for (let move = 0; move < 200; move++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      dispatchEvent(new KeyboardEvent("keydown", { key: "]", repeat: true }));
      document.body.getBoundingClientRect();
      taken.push(performance.now() - start);
    }
    return taken.sort((a, b) => a - b);
  });
  console.log(
    `a move with ${view} in view: median ${times[100].toFixed(1)} ms, 95th percentile ${times[190].toFixed(1)} ms`,
  );
}
await browser.close();
