// The recorded values, with the numbers plotted. Two recordings share each row.

/** @import { Child } from "./render.js" */
/** @import { Series } from "./series.js" */
import { faint, section, sideLabel } from "./dom.js";
import { areAlike, factsOf } from "./facts.js";
import { areSame, latest } from "./lookup.js";
import { plot } from "./plot.js";
import { turnOf } from "./recording.js";
import { html } from "./render.js";
import { seriesOf } from "./series.js";
import { isMoving, recordings, state } from "./state.js";

/** Up to this many, an agent's values keep their rows on frames that lack them, so that nothing jumps about. */
const MOST_KEPT_ROWS = 40;

/** @typedef {{ key: string, name: string, sides: (Series | undefined)[], differs: boolean }} ValueRow */

/** The rows that are on top: those that differed when the reader last came to rest. @type {Set<string>} */
let raised = new Set();

/** @returns {Child[]} */
export function valuesPanel() {
  const rows = [...new Set([state.agent, ""])].flatMap(valueRows);
  if (rows.length === 0) {
    return [
      section(["Values"], html("p", { class: "faint" }, "None. ", html("code", {}, "record::value"), " adds one.")),
    ];
  }
  const differing = rows.filter(({ differs }) => differs);
  if (!isMoving()) raised = new Set(differing.map(({ key }) => key));
  rows.sort((a, b) => Number(raised.has(b.key)) - Number(raised.has(a.key)));

  const [only] = recordings.length > 1 ? [] : recordings;
  const decided = latest(only?.tracks.get(state.agent)?.decisions ?? [], state.frame);
  const { start, end } = state.view;
  /** @type {Child[]} */
  const heading = [
    "Values",
    decided && faint("now (when it decided)"),
    !only && html("span", { class: differing.length > 0 ? "stop" : "faint" }, differenceCount(differing.length)),
    html("span", { class: "aside faint" }, `frames ${Math.floor(start)} to ${Math.ceil(end) - 1}`),
  ];
  const facts = new Map(decided && factsOf(decided.decision).map(({ name, value }) => [name, value]));
  return [section(heading, ...rows.map((row) => valueRow(row, decided?.frame, facts.get(row.name))))];
}

/** @param {number} count */
const differenceCount = (count) => `${count || "none"} ${count > 1 ? "differ" : "differs"}`;

/**
 * @param {string} agent
 * @returns {ValueRow[]}
 */
function valueRows(agent) {
  const byName = recordings.map((recording) => seriesOf(recording, agent));
  const frames = recordings.map((recording) => recording.frame(state.frame));
  const names = byName.every(({ size }) => size <= MOST_KEPT_ROWS)
    ? byName.flatMap((side) => [...side.keys()])
    : frames.flatMap((frame) => turnOf(frame, agent)?.values.map(({ name }) => name) ?? []);
  return [...new Set(names)].flatMap((name) => {
    const lists = byName.map((side) => side.get(name) ?? []);
    // The order of two values of one name is no difference.
    const [ours, theirs] = lists.map((list) => list.flatMap((series) => series.at(state.frame) ?? []).sort());
    const anyDiffers = Boolean(frames[0] && frames[1]) && !areSame(ours, theirs);
    return Array.from({ length: Math.max(...lists.map(({ length }) => length)) }, (_, place) => {
      const sides = lists.map((list) => list[place]);
      const differs = anyDiffers && sides[0]?.at(state.frame) !== sides[1]?.at(state.frame);
      return { key: JSON.stringify([agent, name, place]), name, sides, differs };
    });
  });
}

/**
 * Cuts a long fraction short, or the rows would jump about as the frames go by.
 * @param {string} text
 */
const shortened = (text) => text.replace(/^(-?(?:[1-9]\d*\.|0\.0*)\d{2})\d{2,}$/, "$1…");

/**
 * @param {ValueRow} row
 * @param {number | undefined} decidedOn
 * @param {string | undefined} seen What the decision took it to be.
 */
function valueRow({ key, name, sides, differs }, decidedOn, seen) {
  const readings = sides.map((series, side) => {
    const value = series?.at(state.frame);
    const was = series?.at(decidedOn ?? state.frame) ?? value;
    return html(
      "code",
      { title: value ?? "Not recorded on this frame" },
      sideLabel(recordings[side]),
      value === undefined ? faint("–") : differs ? html("mark", {}, value) : shortened(value),
      was !== undefined && was !== value && faint(` (${shortened(was)})`),
    );
  });
  const wasMisled = seen !== undefined && !areAlike(seen, sides[0]?.at(decidedOn ?? -1) ?? seen);
  const isPlotted = sides.some((series) => series?.hasNumbers);
  return html(
    "div",
    { class: `value${isPlotted ? " plotted" : ""}${differs ? " differs" : ""}` },
    html("span", { class: "name", title: name }, name),
    html("div", { class: "readings" }, readings, wasMisled && html("code", { class: "decision" }, `saw ${seen}`)),
    isPlotted && plot(key, { name, sides }),
  );
}
