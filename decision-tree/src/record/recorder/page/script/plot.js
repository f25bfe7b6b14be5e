// A value's plot over the frames in view, with a line for each recording on one scale.

/** @import { Markup } from "./render.js" */
/** @import { Series } from "./series.js" */
import { entry } from "./lookup.js";
import { jumpTo } from "./places.js";
import { html } from "./render.js";
import { goTo, recordings, state, update } from "./state.js";
import { describers } from "./tip.js";

/** A plot has this many columns, and is 100 high. */
const COLUMNS = 250;

/** @typedef {{ name: string, sides: (Series | undefined)[] }} Plotted A series for each recording. */

/** By the `data-key` of their elements. @type {Map<string, Plotted & { view?: string, scale?: Markup, lines?: Markup }>} */
const plots = new Map();

/**
 * @param {string} key Tells it from every other plot.
 * @param {Plotted} plotted
 */
export function plot(key, plotted) {
  const { start, end } = state.view;
  const [drawn, view] = [entry(plots, key, () => plotted), `${start} ${end}`];
  if (drawn.view !== view) Object.assign(drawn, { view }, trace(plotted));
  const cursor = ((state.frame + 0.5 - start) / (end - start)) * 100;
  return [
    drawn.scale,
    html(
      "div",
      { class: "plot", "data-plot": key, onpointerdown: grabPlot },
      drawn.lines,
      html("i", { style: `translate: ${cursor}%` }),
    ),
  ];
}

/** @param {Plotted} plotted */
function trace({ sides }) {
  const lines = sides.map((series) => series?.columns(state.view, COLUMNS) ?? []);
  const lowest = Math.min(...lines.flat().map(({ low }) => low));
  const highest = Math.max(...lines.flat().map(({ high }) => high));
  /** @param {number} number */
  const y = (number) => (highest > lowest ? Math.round(((highest - number) / (highest - lowest)) * 100) : 50);
  const paths = lines.map((columns, side) => {
    const d = columns.map(({ x, low, high }, index) => `${index ? "L" : "M"}${x} ${y(low)}V${y(high)}`).join("");
    return html("path", { class: `side-${side}`, d });
  });
  const labels = [...new Set([highest, lowest])].filter(Number.isFinite);
  return {
    scale: html("div", { class: "scale" }, ...labels.map((number) => html("span", {}, scaleLabel(number)))),
    lines: html("svg", { viewBox: `0 -10 ${COLUMNS} 120`, preserveAspectRatio: "none" }, paths),
  };
}

/** @param {number} number */
function scaleLabel(number) {
  const text = String(Math.abs(number) < 100 ? Number(number.toPrecision(3)) : Math.round(number));
  return text.length > 6 ? number.toExponential(1).replace("+", "") : text;
}

/**
 * @param {Element} element A plot.
 * @param {number} x From its left edge.
 */
function frameInPlot(element, x) {
  const { start, end } = state.view;
  return Math.floor(start + Math.max(0, Math.min(x / element.clientWidth, 0.9999)) * (end - start));
}

/**
 * A click goes to a frame, and a drag scrubs.
 * @param {PointerEvent} event
 */
function grabPlot(event) {
  if (event.button !== 0) return;
  const element = /** @type {HTMLElement} */ (event.currentTarget);
  const { left } = element.getBoundingClientRect();
  const drag = new AbortController();
  const release = () => {
    drag.abort();
    update({ isScrubbing: false });
  };
  // The row may be gone on another frame, so the window hears the rest.
  addEventListener(
    "pointermove",
    ({ clientX }) => element.isConnected && goTo(frameInPlot(element, clientX - left)),
    drag,
  );
  addEventListener("pointerup", release, drag);
  addEventListener("pointercancel", release, drag);
  jumpTo(frameInPlot(element, event.clientX - left), { isScrubbing: true });
}

describers.set(".plot", (element, x) => {
  const [frame, plotted] = [frameInPlot(element, x), plots.get(element.dataset.plot ?? "")];
  const values = plotted?.sides.map((series, side) =>
    `${recordings[side].label} ${series?.at(frame) ?? "none"}`.trim(),
  );
  return `${plotted?.name}: ${values?.join(", ")}\non frame ${frame}`;
});
