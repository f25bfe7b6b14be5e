// Starts the browsers, and finds the pages that pages.rs wrote into $PAGES.

import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

/** @type {Record<string, import("puppeteer-core").LaunchOptions>} */
const BROWSERS = {
  chromium: {
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    // Chromium will not start its sandbox as root, which is how containers run it.
    args: ["--no-sandbox", "--disable-gpu", "--disable-quic", "--disable-component-update"],
  },
  firefox: { browser: "firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr" },
};

/** `PAGE_BROWSER=firefox` chooses that one. */
export const browserName = process.env.PAGE_BROWSER ?? "chromium";

export const VIEWPORT = { width: 1280, height: 720 };

export const launch = () => puppeteer.launch({ ...BROWSERS[browserName], defaultViewport: VIEWPORT, timeout: 120_000 });

/** @param {string} name */
export const pathOf = (name) => `${process.env.PAGES}/${name}.html`;

/** @param {string} address A page's name, and perhaps a `#` with what follows it. */
export function urlOf(address) {
  const [name, hash] = address.split("#");
  return pathToFileURL(pathOf(name)).href + (hash ? `#${hash}` : "");
}
