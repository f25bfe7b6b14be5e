// The recorded values, with the numbers plotted over the frames in view.

/** @import { Child } from "./dom.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Named } from "./unpack.js" */
import { faint, html, svg } from "./dom.js";
import { countWhile, entry, latest } from "./lookup.js";
import { turnOf } from "./recording.js";
import { recordings, state } from "./state.js";

/** A plot has this many columns, and is 100 high. */
const COLUMNS = 200;

/** @typedef {{ numbers: Float64Array, view: string | null, path: string, range: string }} Series */

/** By recording, agent and name. @type {Map<string, Series>} */
const allSeries = new Map();

/**
 * NaN for what is not a number.
 * @param {string | undefined} text
 */
const numberIn = (text) => (text ? Number({ true: 1, false: 0 }[text] ?? text) : Number.NaN);

/**
 * Cuts a long fraction short, or the rows would jump about as the frames go by.
 * @param {string} text
 */
const shortened = (text) => text.replace(/^(-?(?:[1-9]\d*\.|0\.0*)\d{2})\d{2,}$/, "$1…");

/**
 * @param {Recording} recording
 * @returns {Child[]}
 */
export function valuesPanel(recording) {
  const decided = latest(recording.tracks.get(state.agent)?.decisions ?? [], state.frame);
  const [now, then] = [state.frame, decided?.frame ?? state.frame].map((number) => recording.frame(number));

  const beside = recordings.find((other) => other !== recording)?.frame(state.frame);

  const rows = [...new Set([state.agent, ""])].flatMap((agent) => {
    const [earlier, theirs] = [then, beside].map((frame) => turnOf(frame, agent)?.values ?? []);
    return (turnOf(now, agent)?.values ?? []).map(({ name, value }, index) => {
      /** A name may be recorded twice, so its place is tried first. @param {Named[]} others */
      const among = (others) =>
        (others[index]?.name === name ? others[index] : others.find((other) => other.name === name))?.value;
      const was = among(earlier) ?? value;
      const differs = beside && among(theirs) !== value;
      return html(
        "div",
        { class: "value" },
        html("span", { title: name }, name),
        html(
          "code",
          { title: value },
          differs ? html("b", { class: "stop" }, value) : shortened(value),
          was !== value && faint(` (${shortened(was)})`),
        ),
        Number.isFinite(numberIn(value)) && plot(recording, agent, name),
      );
    });
  });
  if (rows.length === 0) {
    return [
      html("h2", {}, "Values"),
      html("p", { class: "faint" }, "None on this frame. ", html("code", {}, "record::value"), " adds one."),
    ];
  }
  return [html("h2", {}, "Values", decided && faint("now (and when it decided)")), ...rows];
}

/**
 * @param {Recording} recording
 * @param {string} agent
 * @param {string} name
 */
function plot(recording, agent, name) {
  const series = entry(allSeries, JSON.stringify([recording.label, agent, name]), () => ({
    numbers: new Float64Array(
      recording.frames.map((frame) =>
        numberIn(turnOf(frame, agent)?.values.find((value) => value.name === name)?.value),
      ),
    ),
    view: null,
    path: "",
    range: "",
  }));
  const { start, end } = state.view;
  const view = `${start} ${end}`;
  if (series.view !== view) Object.assign(series, { view }, trace(recording, series.numbers));
  const cursor = ((state.frame + 0.5 - start) / (end - start)) * COLUMNS;
  return svg(
    "svg",
    { viewBox: `0 -10 ${COLUMNS} 120`, preserveAspectRatio: "none" },
    svg("title", {}, series.range),
    svg("path", { d: series.path }),
    svg("path", { class: "cursor", d: `M${cursor} -10v120` }),
  );
}

/**
 * The line through the lowest and highest number of each column, so that no spike is lost.
 * @param {Recording} recording
 * @param {Float64Array} numbers One for each frame.
 */
function trace({ frames }, numbers) {
  const { start, end } = state.view;
  /** @type {{ x: number, low: number, high: number }[]} */
  const columns = [];
  const last = countWhile(frames, ({ number }) => number < end);
  for (let index = countWhile(frames, ({ number }) => number + 1 <= start); index < last; index++) {
    const value = numbers[index];
    if (!Number.isFinite(value)) continue;
    const x = Math.round(((frames[index].number + 0.5 - start) / (end - start)) * COLUMNS);
    const column = columns.at(-1);
    if (column?.x === x) {
      column.low = Math.min(column.low, value);
      column.high = Math.max(column.high, value);
    } else {
      columns.push({ x, low: value, high: value });
    }
  }
  const lowest = Math.min(...columns.map(({ low }) => low));
  const highest = Math.max(...columns.map(({ high }) => high));
  /** @param {number} value */
  const y = (value) => (highest > lowest ? Math.round(((highest - value) / (highest - lowest)) * 100) : 50);
  return {
    path: columns.map(({ x, low, high }, index) => `${index ? "L" : "M"}${x} ${y(low)}V${y(high)}`).join(""),
    range: `From ${lowest} to ${highest} on the frames in view`,
  };
}
