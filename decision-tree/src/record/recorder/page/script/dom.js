// The small parts that the panels are made of, and their colours.

/** @import { Child, Markup } from "./render.js" */
import { entry } from "./lookup.js";
import { html } from "./render.js";

/**
 * A part of a panel, whose heading stays in view while the rest scrolls.
 * @type {(heading: Child[], ...children: (Child | Child[])[]) => Markup}
 */
export const section = (heading, ...children) => html("section", {}, html("h2", {}, heading), ...children);

/** @type {(text: string, action: () => void) => Markup} */
export const link = (text, action) => html("button", { type: "button", class: "link", onclick: action }, text);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} text */
export const faint = (text) => html("span", { class: "faint" }, text);

/**
 * A or B, in its colour, where there are two recordings.
 * @param {{ label: string }} recording
 */
export const sideLabel = ({ label }) => label && html("b", { class: `side-${"AB".indexOf(label)}` }, `${label} `);

/** @param {number} depth */
export const indent = (depth) => `padding-left: ${Math.min(depth, 16) * 12}px`;

/** @type {Map<string, Map<string, number>>} */
const hues = new Map();

/**
 * A name's own hue. Each new one in a family is a golden angle on, so the first few lie far apart.
 * @param {"agent" | "behaviour" | "leaf" | "rectangle"} family
 * @param {string} name
 */
export function hue(family, name) {
  const known = entry(hues, family, () => new Map());
  return entry(known, name, () => Math.round(255 + known.size * 137.5) % 360);
}

/** @param {number} angle */
export const ink = (angle) => `oklch(var(--ink-tone) ${angle})`;

/** @param {number} angle */
export const swatch = (angle) => html("i", { class: "swatch", style: `background: ${ink(angle)}` });
