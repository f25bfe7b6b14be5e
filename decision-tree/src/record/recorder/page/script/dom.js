// Makes elements. A string is only ever a text node or an attribute, so no name can become markup.

import { entry } from "./lookup.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Any number of children as one.
 * @param {Child[]} children
 */
export function fragment(children) {
  const all = document.createDocumentFragment();
  for (const child of children) if (child) all.append(child);
  return all;
}

/**
 * @param {string} text
 * @param {() => void} action
 */
export function link(text, action) {
  const button = html("button", { type: "button", class: "link" }, text);
  button.addEventListener("click", action);
  return button;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} text */
export const faint = (text) => html("span", { class: "faint" }, text);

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
