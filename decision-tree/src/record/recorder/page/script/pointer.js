// The mouse on the timeline.

/** @import { Lane } from "./lanes.js" */
import { byId } from "./dom.js";
import { canvas, GUTTER, HEAD, lanesFrom, MARKS, OVERVIEW, ROW, scroller, viewScale, wholeScale } from "./lanes.js";
import { countWhile, latest } from "./lookup.js";
import { goTo, state, update, viewOf, zoom } from "./state.js";
import { fullName, sentence } from "./words.js";

/**
 * @param {number} y
 * @returns {Lane | undefined}
 */
const laneAt = (y) => (y < HEAD ? undefined : lanesFrom(y)[0]);

export function listenToPointer() {
  let isOnOverview = false;
  /** @param {PointerEvent} event */
  const scrub = ({ offsetX }) => {
    const { start, end } = state.view;
    if (isOnOverview) {
      const frame = wholeScale().frame(offsetX);
      goTo(frame, { view: viewOf(frame - (end - start) / 2, end - start) });
    } else {
      goTo(Math.max(start, Math.min(viewScale().frame(offsetX), end - 0.01)));
    }
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const isScrubbing = event.offsetX >= GUTTER;
    isOnOverview = event.offsetY < OVERVIEW;
    byId("tip").hidden = true;
    canvas.setPointerCapture(event.pointerId);
    update({
      agent: laneAt(event.offsetY)?.agent ?? state.agent,
      isScrubbing,
      isPlaying: state.isPlaying && !isScrubbing,
    });
    if (isScrubbing) scrub(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) showTip(event);
    else if (state.isScrubbing) scrub(event);
  });
  canvas.addEventListener("lostpointercapture", () => update({ isScrubbing: false }));
  canvas.addEventListener("pointerleave", () => {
    byId("tip").hidden = true;
  });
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

/** @param {PointerEvent} event */
function showTip({ offsetX, offsetY, clientX, clientY }) {
  const lane = offsetX < GUTTER ? undefined : laneAt(offsetY);
  const tip = byId("tip");
  tip.textContent = lane ? describe(lane, offsetX, offsetY + scroller.scrollTop - lane.top) : "";
  tip.hidden = !tip.textContent;
  tip.style.left = `${Math.min(clientX + 12, innerWidth - 430)}px`;
  tip.style.top = `${clientY + 16}px`;
}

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
  const bars = track.bars.rows[row - trees.length] ?? [];
  // One that lasted no time is drawn on the left edge of its frame, where a longer one may begin.
  const thin = bars[countWhile(bars, ({ frame }) => frame < before)];
  const bar = thin && thin.frame === thin.end && thin.frame <= after ? thin : latest(bars, scale.frame(x));
  if (!bar || bar.end < before) return "";
  const frames = bar.end > bar.frame ? `frames ${bar.frame} to ${bar.end - 1}` : `within frame ${bar.frame}`;
  return `${bar.name}, ${frames}${bar.ending ? `\n${sentence(bar.ending)}` : ""}`;
}
