// The mouse on the timeline.

/** @import { Lane } from "./lanes.js" */
import { canvas, GUTTER, HEAD, lanesFrom, MARKS, OVERVIEW, ROW, scroller, viewScale, wholeScale } from "./lanes.js";
import { countWhile, latest } from "./lookup.js";
import { jumpTo } from "./places.js";
import { goTo, state, update, viewOf, zoom } from "./state.js";
import { describers } from "./tip.js";
import { fullName, sentence } from "./words.js";

/**
 * @param {number} y
 * @returns {Lane | undefined}
 */
const laneAt = (y) => (y < HEAD ? undefined : lanesFrom(y)[0]);

export function listenToPointer() {
  let isOnOverview = false;
  /** @type {(x: number) => [frame: number, changes: Partial<typeof state>]} */
  const placeAt = (x) => {
    const { start, end } = state.view;
    if (!isOnOverview) return [Math.max(start, Math.min(viewScale().frame(x), end - 0.01)), {}];
    const frame = wholeScale().frame(x);
    return [frame, { view: viewOf(frame - (end - start) / 2, end - start) }];
  };

  canvas.addEventListener("pointerdown", ({ button, offsetX, offsetY, pointerId }) => {
    if (button !== 0) return;
    const agent = laneAt(offsetY)?.agent ?? state.agent;
    if (offsetX < GUTTER) return update({ agent });
    isOnOverview = offsetY < OVERVIEW;
    canvas.setPointerCapture(pointerId);
    const [frame, changes] = placeAt(offsetX);
    jumpTo(frame, { ...changes, agent, isScrubbing: true });
  });
  canvas.addEventListener("pointermove", ({ offsetX, pointerId }) => {
    if (canvas.hasPointerCapture(pointerId)) goTo(...placeAt(offsetX));
  });
  canvas.addEventListener("lostpointercapture", () => update({ isScrubbing: false }));
  canvas.addEventListener("wheel", turnWheel, { passive: false });
}

/** @param {WheelEvent} event */
function turnWheel(event) {
  if (event.offsetX < GUTTER) return;
  event.preventDefault();
  const scale = viewScale();
  if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
    const frames = (event.deltaX || event.deltaY) / scale.perFrame;
    update({ view: viewOf(scale.start + frames, scale.end - scale.start) });
  } else {
    zoom(Math.exp(event.deltaY / 300), scale.frame(event.offsetX));
  }
}

describers.set("#canvas", (_, x, y) => {
  const lane = x < GUTTER ? undefined : laneAt(y);
  return lane ? describe(lane, x, y + scroller.scrollTop - lane.top) : "";
});

/** @param {{ frame: number, end: number }} run */
const stretch = ({ frame, end }) => (end - frame > 1 ? `frames ${frame} to ${end - 1}` : `frame ${frame}`);

/**
 * What is at a point of a lane. The thin marks answer from a few pixels away.
 * @param {Lane} lane
 * @param {number} x
 * @param {number} y
 */
function describe({ track, trees }, x, y) {
  const scale = viewScale();
  const [before, after] = [scale.frame(x - 4), scale.frame(x + 4)];
  const row = Math.floor((y - MARKS) / ROW);
  const stop = latest(track.stops, after);
  if (row < 0 && stop && stop.frame + 1 > before) return `${sentence(stop.call)}\non frame ${stop.frame}`;
  if (row < trees.length) {
    const decided = row < 0 ? latest(track.decisions, after) : latest(trees[row], scale.frame(x));
    return decided ? `${fullName(decided.decision)}\n${row < 0 ? "decided on" : "since"} frame ${decided.frame}` : "";
  }
  if (row === trees.length + track.bars.rows.length && track.hasOwnInputs) {
    const run = latest(track.inputs, scale.frame(x));
    return run && run.end > before ? `input ${run.input}, ${stretch(run)}` : "";
  }
  const bars = track.bars.rows[row - trees.length] ?? [];
  // One that lasted no time is drawn on the left edge of its frame, where a longer one may begin.
  const thin = bars[countWhile(bars, ({ frame }) => frame < before)];
  const bar = thin && thin.frame === thin.end && thin.frame <= after ? thin : latest(bars, scale.frame(x));
  if (!bar || bar.end < before) return "";
  const frames = bar.end > bar.frame ? stretch(bar) : `within frame ${bar.frame}`;
  return `${bar.name}, ${frames}${bar.ending ? `\n${sentence(bar.ending)}` : ""}`;
}
