// Draws the timeline.

/** @import { Lane, Scale } from "./lanes.js" */
/** @import { Track } from "./recording.js" */
import { byId, hue } from "./dom.js";
import {
  canvas,
  GUTTER,
  HEAD,
  lanes,
  lanesFrom,
  MARKS,
  OVERVIEW,
  ROW,
  scroller,
  viewScale,
  wholeScale,
} from "./lanes.js";
import { areSame, entry } from "./lookup.js";
import { difference, recordings, state } from "./state.js";
import { agentName, fullName, ownName } from "./words.js";

const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const rootStyle = getComputedStyle(document.documentElement);
/** @type {Map<string, string>} */
const themeValues = new Map();

/** @param {string} name One of the variables in theme.css. */
const themed = (name) => entry(themeValues, name, () => rootStyle.getPropertyValue(`--${name}`));

/** What the canvas was last drawn from. @type {unknown[]} */
let drawnFrom = [];

/** The cursor floats above the canvas, so scrubbing and playing seldom have to draw it. */
export function showTimeline() {
  const { theme } = document.documentElement.dataset;
  const reads = [state.view.start, state.view.end, state.agent, state.found, theme];
  if (!areSame(reads, drawnFrom)) drawTimeline();
  drawnFrom = reads;
  placeCursor();
}

export function drawTimeline() {
  themeValues.clear();
  byId("lanes").style.height = `${lanes.at(-1)?.bottom ?? HEAD}px`;
  const { clientWidth: width, clientHeight: height } = scroller;
  canvas.style.height = `${height}px`;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = "middle";
  pen.font = `11px ${themed("sans")}`;

  const scale = viewScale();
  const shown = lanesFrom(HEAD);
  for (const lane of shown) drawLane(lane, scale, width);
  box(themed("panel"), 0, 0, width, HEAD);
  drawRuler(scale, width, height);
  box(themed("panel"), 0, 0, GUTTER, height);
  for (const lane of shown) drawName(lane);
  box(themed("panel"), 0, 0, GUTTER, HEAD);
  drawOverview();
  placeCursor();
}

/** @type {(colour: string, x: number, y: number, width: number, height: number, opacity?: number) => void} */
function box(colour, x, y, width, height, opacity = 1) {
  pen.fillStyle = colour;
  pen.globalAlpha = opacity;
  pen.fillRect(x, y, width, height);
  pen.globalAlpha = 1;
}

/** @type {(colour: string, ...corners: [number, number][]) => void} */
function polygon(colour, ...corners) {
  pen.fillStyle = colour;
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.fill();
}

/**
 * Writes as much of `text` as there is room for.
 * @type {(colour: string, text: string, x: number, y: number, room: number) => void}
 */
function label(colour, text, x, y, room) {
  if (room < 16) return;
  let shown = text.slice(0, room / 3);
  const excess = pen.measureText(shown).width / room;
  if (excess > 1) shown = shown.slice(0, Math.max(0, shown.length / excess - 1.5));
  if (shown !== text && shown.length < 3) return;
  pen.fillStyle = colour;
  pen.fillText(shown === text ? text : `${shown}…`, x, y, room);
}

/**
 * @param {Lane} lane
 * @param {Scale} scale
 * @param {number} width
 */
function drawLane({ recording, agent, track, trees, top: laneTop, bottom }, scale, width) {
  const top = laneTop - scroller.scrollTop;
  const height = bottom - laneTop;
  const hits = state.found?.hits.filter((hit) => hit.track === track) ?? [];
  const found = hits.length > 0 ? state.found : null;
  /** @type {(colour: string, name: string, start: number, end: number, y: number, isFound: boolean) => void} */
  const bar = (colour, name, start, end, y, isFound) => {
    const left = Math.max(scale.x(start), GUTTER);
    const room = Math.min(scale.x(end), width) - left;
    if (room < 0) return;
    box(isFound ? themed("hit") : colour, left, y, room > 4 ? room - 1 : Math.max(room, 1.5), ROW - 1);
    label(themed(isFound ? "panel" : "text"), name, left + 4, y + ROW / 2, room - 7);
  };
  /** @type {(colour: string, frame: number) => void} */
  const band = (colour, frame) => box(colour, scale.x(frame), top, Math.max(scale.perFrame, 2), height, 0.2);

  if (agent === state.agent) box(themed("accent"), 0, top, width, height, 0.06);
  box(themed("line"), 0, top, width, 1);
  // Under the bars, whose names must stay legible.
  for (const [{ frame }] of scale.sample(recording.rollbacks, 2)) band(themed("rollback"), frame);
  for (const [{ frame }] of scale.sample(hits, 2)) {
    band(themed("hit"), frame);
    box(themed("hit"), scale.x(frame), top, Math.max(scale.perFrame, 2), MARKS, 0.45);
  }

  const lastFrame = recording.frames.at(-1)?.number ?? 0;
  for (const [row, changes] of trees.entries()) {
    const y = top + MARKS + ROW * row;
    if (y < 0 || y > scroller.clientHeight) continue;
    for (const [{ frame, decision }, index] of scale.sample(changes, 1.5)) {
      const [name, end] = [ownName(decision), changes[index + 1]?.frame ?? lastFrame + 1];
      const isFound = found?.own === name && found.kind !== "behaviour" && found.name === fullName(decision);
      bar(`oklch(${themed("leaf-tone")} ${hue("leaf", name)})`, name, frame, end, y, isFound);
    }
  }
  for (const [row, bars] of track.bars.rows.entries()) {
    const y = top + MARKS + ROW * (trees.length + row);
    if (y < 0 || y > scroller.clientHeight) continue;
    const sampled = [...scale.sample(bars, 1.5)].map(([sampledBar]) => sampledBar);
    for (const { name, frame, end } of sampled) {
      const isFound = found?.kind === "behaviour" && found.name === name;
      bar(`oklch(${themed("bar-tone")} ${hue("behaviour", name)})`, name, frame, end, y, isFound);
    }
    for (const { frame, end, ending } of scale.perFrame > 0.5 ? sampled : []) {
      const wasCutShort = ending && !["returned", "above"].includes(ending.outcome.kind);
      if (frame === end) box(themed("text"), scale.x(end) - 1, y + 2, 3, ROW - 5);
      if (wasCutShort) box(themed("stop"), scale.x(end) - 2, y, 2, ROW - 1);
    }
  }

  if (track.hasOwnInputs) drawInputs(track, scale, top + MARKS + ROW * (trees.length + track.bars.rows.length));

  // Zoomed out, a stop and the decision that follows it would hide each other.
  const apart = Math.min(scale.perFrame / 4, 5);
  for (const [{ frame }] of scale.sample(track.decisions, 12)) {
    const x = scale.x(frame + 0.5) + apart;
    polygon(themed("decision"), [x, top + 2], [x + 3.5, top + 5.5], [x, top + 9], [x - 3.5, top + 5.5]);
  }
  for (const [{ frame }] of scale.sample(track.stops, 12)) {
    const x = scale.x(frame + 0.5) - Math.max(apart, 3);
    polygon(themed("stop"), [x - 3.5, top + 2], [x + 3.5, top + 2], [x, top + 9]);
  }
}

/**
 * The inputs that matter last one frame, so a name may spill over its run and nudge the next along.
 * @param {Track} track
 * @param {Scale} scale
 * @param {number} y
 */
function drawInputs({ inputs }, scale, y) {
  const spill = scale.perFrame >= 1.5 ? 40 : 0;
  let [written, hasLeftOut] = [0, false];
  for (const [{ frame, end, input }] of scale.sample(inputs, 1.5)) {
    const [left, right] = [Math.max(scale.x(frame), GUTTER), scale.x(Math.min(end, scale.end))];
    if (right < left) continue;
    box(themed("faint"), left, y, Math.max(right - left - 1, 1), ROW - 1, 0.16);
    const x = Math.max(left + (right - left > 24 ? 4 : 0), written);
    const fits = right + spill - x > 6 && x + pen.measureText(input).width <= right + spill;
    // Or the neighbours would read as one motion.
    const text = fits ? input : spill > 0 && !hasLeftOut && "…";
    hasLeftOut = !fits;
    if (!text) continue;
    pen.fillStyle = themed("text");
    pen.fillText(text, x, y + ROW / 2);
    written = x + pen.measureText(text).width + 3;
  }
}

/** @param {Lane} lane */
function drawName({ recording, agent, track, top: laneTop, bottom }) {
  const top = laneTop - scroller.scrollTop;
  const isChosen = agent === state.agent;
  if (isChosen) box(themed("accent"), 0, top, GUTTER, bottom - laneTop, 0.12);
  box(themed("line"), 0, top, GUTTER, 1);
  box(`oklch(${themed("ink-tone")} ${hue("agent", agent)})`, 0, top + 1, 4, bottom - laneTop - 1);
  pen.font = `${isChosen ? 700 : 400} 12px ${themed("sans")}`;
  const name = [recording.label, agentName(agent)].filter(Boolean).join(" · ");
  label(themed("text"), name, 11, top + MARKS + ROW / 2, GUTTER - 15);
  pen.font = `11px ${themed("sans")}`;
  if (track.hasOwnInputs) label(themed("faint"), "input", GUTTER - 36, top + bottom - laneTop - 4 - ROW / 2, 36);
}

/**
 * @param {Scale} scale
 * @param {number} width
 * @param {number} height
 */
function drawRuler(scale, width, height) {
  const least = Math.max(1, 70 / scale.perFrame);
  const power = 10 ** Math.floor(Math.log10(least));
  const stride = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  for (let frame = Math.floor(scale.start / stride) * stride; frame < scale.end; frame += stride) {
    const x = Math.round(scale.x(frame));
    box(themed("line"), x, OVERVIEW + 4, 1, HEAD - OVERVIEW - 4);
    box(themed("faint"), x, HEAD, 1, height, 0.12);
    if (x >= GUTTER) label(themed("faint"), String(frame), x + 4, OVERVIEW + 11, width - x);
  }
  for (const { rollbacks } of recordings) {
    for (const [{ frame }] of scale.sample(rollbacks, 1)) {
      box(themed("rollback"), scale.x(frame), HEAD - 3, Math.max(scale.perFrame, 2), 3);
    }
  }
  if (difference) box(themed("stop"), scale.x(difference.frame) - 1, OVERVIEW, 2, height);
}

function placeCursor() {
  const [scale, overview] = [viewScale(), wholeScale()];
  const middle = scale.x(state.frame + 0.5);
  const [cursor, number] = [byId("cursor"), byId("cursor-number")];
  for (const part of [cursor, number]) part.hidden = middle < GUTTER || state.frame >= scale.end;
  cursor.style.width = `${scale.perFrame}px`;
  cursor.style.translate = `calc(${middle}px - 50%)`;
  number.textContent = String(state.frame);
  number.style.translate = `min(${middle}px, ${scale.x(scale.end) + 8}px - 50%)`;
  byId("overview-cursor").style.translate = `${overview.x(state.frame + 0.5) - 1}px`;
}

function drawOverview() {
  const scale = wholeScale();
  /** @type {(colour: string, start: number, end: number, opacity?: number) => void} */
  const span = (colour, start, end, opacity) =>
    box(themed(colour), scale.x(start), 4, Math.max((end - start) * scale.perFrame, 2), OVERVIEW - 6, opacity);

  span("line", scale.start, scale.end, 0.6);
  span("accent", state.view.start, state.view.end, 0.4);
  for (const { rollbacks } of recordings) {
    for (const [{ frame }] of scale.sample(rollbacks, 2)) span("rollback", frame, frame + 1, 0.7);
  }
  for (const [{ frame }] of scale.sample(state.found?.hits ?? [], 2)) span("hit", frame, frame + 1);
  if (difference) span("stop", difference.frame, difference.frame + 1);
}
