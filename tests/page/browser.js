// Opens the pages that pages.rs wrote into $PAGES, in $CHROMIUM.

import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });

/** @param {string} name */
export const pathOf = (name) => `${process.env.PAGES}/${name}.html`;

/**
 * `faults` gets every error, dialog and request that the page causes.
 * @param {import("playwright-core").Browser} browser
 * @param {string} address A page's name, and perhaps a `#` with what follows it.
 * @param {"light" | "dark"} colorScheme
 */
export async function open(browser, address, colorScheme = "light") {
  const [name, hash] = address.split("#");
  const url = pathToFileURL(pathOf(name)).href;
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  await page.goto(hash ? `${url}#${hash}` : url);
  return { page, faults };
}
