// What a reader does with a page, and sees on it.

/** @import { KeyInput, Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { browserName, launch, urlOf, VIEWPORT } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** Every test's, since a new tab takes longer to start than most tests take. */
export const tab = await browser.newPage();

/** @type {unknown[]} */
const faults = [];
let visits = 0;
tab.on("pageerror", (error) => faults.push(error));
tab.on("console", (message) => message.type() === "error" && faults.push(message.text()));
tab.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
tab.on("request", (request) => {
  const url = request.url();
  if (!url.includes(`.html?${visits}`) && !url.startsWith("data:")) faults.push(url);
});

/** A small laptop's window. */
export const SHORT = { width: 1280, height: 600 };

/**
 * A test on one page, which also fails on any error, dialog or request.
 * @param {string} title
 * @param {string} address
 * @param {(page: Page) => Promise<void>} check
 */
export function onPage(title, address, check, viewport = VIEWPORT) {
  test(`${browserName}: ${title}`, async () => {
    if (tab.viewport()?.height !== viewport.height) await tab.setViewport(viewport);
    await tab.mouse.move(0, 0);
    faults.length = 0;
    // The query makes it a new page, though the last test's was the same.
    await tab.goto(urlOf(address).replace(/#|$/, `?${++visits}$&`));
    await check(tab);
    assert.deepEqual(faults, []);
  });
}

/**
 * Lets the page draw twice, by when it has scrolled and heard of it.
 * @param {Page} page
 */
export const drawn = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** @param {Page} page */
export const frameOf = (page) => page.$eval("input#frame", (box) => Number(box.value));

/**
 * The frame and the agent in the address, such as `104 cpu`.
 * @param {Page} page
 */
export const placeOf = (page) =>
  page.evaluate(() => [...new URLSearchParams(location.hash.slice(1)).values()].join(" "));

/** @type {(page: Page, place: string) => Promise<unknown>} */
export const arrivalAt = (page, place) =>
  page.waitForFunction(
    (wanted) =>
      `${document.querySelector("input")?.value} ${new URLSearchParams(location.hash).get("agent")}` === wanted,
    {},
    place,
  );

/** @type {(page: Page, selector: string) => Promise<string[]>} */
export const texts = (page, selector) =>
  page.$$eval(selector, (all) =>
    // biome-ignore lint/performance/useDomNodeTextContent: the text as it is laid out is what a reader sees
    all.map((one) => /** @type {HTMLElement} */ (one).innerText.replace(/\s+/g, " ").trim()),
  );

/** @type {(page: Page, selector: string) => Promise<string>} */
export const text = async (page, selector) => (await texts(page, selector))[0];

/** As they are in the document, shown or not. @type {(page: Page, selector: string) => Promise<string[]>} */
export const contents = (page, selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent));

/** @type {(page: Page, selector: string, name: string) => Promise<string | null>} */
export const attribute = (page, selector, name) => page.$eval(selector, (one, name) => one.getAttribute(name), name);

/** @type {(page: Page, selector: string) => Promise<DOMRect>} */
export const boxOf = (page, selector) => page.$eval(selector, (one) => one.getBoundingClientRect().toJSON());

/**
 * Whether its middle is on the screen, with nothing over it.
 * @type {(page: Page, selector: string) => Promise<boolean>}
 */
export async function isInView(page, selector) {
  await drawn(page);
  return page.$eval(selector, (one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    return one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

/**
 * What `read` gives after each of the keys, which are such as `End Shift+S`.
 * @template T
 * @param {Page} page
 * @param {string} keys
 * @param {(page: Page) => Promise<T>} read
 */
export async function afterEach(page, keys, read) {
  const all = [];
  for (const chord of keys.split(" ")) {
    const hasShift = chord.startsWith("Shift+");
    if (hasShift) await page.keyboard.down("Shift");
    await page.keyboard.press(/** @type {KeyInput} */ (chord.replace("Shift+", "").replace("Space", " ")));
    if (hasShift) await page.keyboard.up("Shift");
    all.push(await read(page));
  }
  return all;
}

/** @type {(page: Page, keys: string) => Promise<number[]>} */
export const framesAfter = (page, keys) => afterEach(page, keys, frameOf);

/** @type {(page: Page, keys: string) => Promise<unknown>} */
export const press = (page, keys) => afterEach(page, keys, async () => {});

/** Types a query, and gives the matches. @type {(page: Page, query: string) => Promise<string[]>} */
export async function find(page, query) {
  await press(page, "/");
  await page.keyboard.type(query);
  return texts(page, "#matches > *");
}

/**
 * Where a row of the first lane is on the screen, at a frame.
 * @param {Page} page
 * @param {[start: number, length: number]} view
 */
export async function timelineOf(page, [start, length]) {
  const { x, y, width } = await boxOf(page, "#canvas");
  /** @type {(frame: number, row: number) => [number, number]} */
  return (frame, row) => [Math.round(x + 96 + ((frame - start + 0.5) * (width - 104)) / length), y + 50 + 15 * row];
}

/** @type {(page: Page, point: [number, number]) => Promise<string>} */
export async function tipAt(page, point) {
  await page.mouse.move(...point);
  return text(page, "#tip");
}
