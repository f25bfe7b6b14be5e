// Light or dark: the reader's choice, or else the system's.

import { update } from "./state.js";

const THEME_KEY = "decision-tree theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/**
 * A browser may deny a page its storage, and then a choice lasts until the page is closed.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

let chosenTheme = withStorage((storage) => storage.getItem(THEME_KEY));

function showTheme() {
  document.documentElement.dataset.theme = chosenTheme ?? (prefersDark.matches ? "dark" : "light");
  update({});
}

export function followTheme() {
  prefersDark.addEventListener("change", showTheme);
  showTheme();
}

/** Going back to the system's theme is to follow the system again. */
export function toggleTheme() {
  const isDark = document.documentElement.dataset.theme !== "dark";
  const theme = isDark ? "dark" : "light";
  chosenTheme = isDark === prefersDark.matches ? null : theme;
  withStorage((storage) => (chosenTheme ? storage.setItem(THEME_KEY, theme) : storage.removeItem(THEME_KEY)));
  showTheme();
}
