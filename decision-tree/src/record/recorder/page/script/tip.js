// The tooltip. It tells of what is under the mouse now, whichever of the two has moved.

import { byId } from "./dom.js";
import { state } from "./state.js";

/**
 * By selector, what to say of a point within an element.
 * @type {Map<string, (element: HTMLElement, x: number, y: number) => string>}
 */
export const describers = new Map();

/** While it is over something that can be described. @type {{ x: number, y: number } | null} */
let mouse = null;

/** @param {Element | null} element */
const describedAround = (element) => element?.closest([...describers.keys()].join());

function tipText() {
  const element = mouse && !state.isScrubbing && describedAround(document.elementFromPoint(mouse.x, mouse.y));
  if (!mouse || !(element instanceof HTMLElement)) return "";
  const { left, top } = element.getBoundingClientRect();
  const [, describe] = [...describers].find(([selector]) => element.matches(selector)) ?? [];
  return describe?.(element, mouse.x - left, mouse.y - top) ?? "";
}

export function showTip() {
  const [tip, text] = [byId("tip"), tipText()];
  if (tip.textContent !== text) tip.textContent = text;
  tip.hidden = !text;
  if (!mouse || !text) return;
  const y = mouse.y < innerHeight / 2 ? `${mouse.y + 16}px` : `calc(${mouse.y - 10}px - 100%)`;
  tip.style.translate = `min(${mouse.x + 12}px, 100vw - 100% - 4px) ${y}`;
}

export function listenToTip() {
  addEventListener("pointermove", ({ target, clientX, clientY }) => {
    mouse = target instanceof Element && describedAround(target) ? { x: clientX, y: clientY } : null;
    showTip();
  });
  document.documentElement.addEventListener("pointerleave", () => {
    mouse = null;
    showTip();
  });
  addEventListener("scroll", showTip, { capture: true });
  addEventListener("resize", showTip);
}
