// The recordings, and where the reader is in them.

/** @import { Findable } from "./recording.js" */
/** @import { Packed } from "./unpack.js" */
import { byId } from "./dom.js";
import { countWhile } from "./lookup.js";
import { Recording } from "./recording.js";

/** @type {{ recordings: Packed[], difference: { frame: number, agent: string, sides: string[] } | null }} */
const data = JSON.parse(byId("data").textContent);

export const difference = data.difference;
/** By kind and name. @type {Map<string, Findable>} */
export const findables = new Map();
export const recordings = data.recordings.map(
  (packed, side) => new Recording(packed, data.recordings.length > 1 ? "AB"[side] : "", findables),
);
for (const { hits } of findables.values()) hits.sort((a, b) => a.frame - b.frame);

/** Every frame that there is something to show of. */
export const frameNumbers = Uint32Array.from(
  recordings.flatMap(({ frames, rollbacks }) =>
    frames.map(({ number }) => number).concat(rollbacks.map(({ frame }) => frame)),
  ),
)
  .sort()
  .filter((number, index, all) => number !== all[index - 1]);

export const whole = { start: frameNumbers[0], end: frameNumbers[frameNumbers.length - 1] + 1 };

/** The unnamed agent is left out if it only describes the game, as its values are always shown. */
export const agents = [...new Set(recordings.flatMap(({ tracks }) => [...tracks.keys()]))].filter(
  (name, _, all) =>
    name !== "" ||
    all.length === 1 ||
    recordings.some(({ tracks }) => tracks.get("")?.decisions.length || tracks.get("")?.bars.rows.length),
);

export const state = {
  frame: whole.start,
  agent: agents[0] ?? "",
  /** The stretch of frames that the timeline shows. */
  view: whole,
  /** @type {Findable | null} */
  found: null,
  /** Which of its hits was last gone to. */
  hit: -1,
  isPlaying: false,
  /** The mouse or a key is held down. */
  isScrubbing: false,
  /** The nodes that are off the path show their children too. */
  showsWholeTree: false,
  yPointsDown: false,
  /** The picture is fitted to the frame's rectangles, not to those of all frames. */
  fitsFrame: false,
  /** The names of the rectangles that are left out of it. @type {string[]} */
  hidden: [],
};

export const isMoving = () => state.isPlaying || state.isScrubbing;

/** @type {(() => void)[]} */
export const listeners = [];

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

/** The narrowest view. */
const FEWEST_FRAMES = 8;

/**
 * The nearest view to this one that lies within the recording.
 * @param {number} start
 * @param {number} length
 */
export function viewOf(start, length) {
  const fitted = Math.min(Math.max(length, FEWEST_FRAMES), whole.end - whole.start);
  const first = Math.max(whole.start, Math.min(start, whole.end - fitted));
  return { start: first, end: first + fitted };
}

/**
 * Goes to `wanted` or the frame before it, and brings that into view.
 * @param {number} wanted
 * @param {Partial<typeof state>} changes
 */
export function goTo(wanted, changes = {}) {
  const frame = frameNumbers[Math.max(0, countWhile(frameNumbers, (number) => number <= wanted) - 1)];
  const { start, end } = changes.view ?? state.view;
  const isInView = frame + 1 > start && frame < end;
  const lead = (changes.isPlaying ?? state.isPlaying) ? 0.05 : 0.5;
  update({ ...changes, frame, view: viewOf(isInView ? start : frame - (end - start) * lead, end - start) });
}

/**
 * Moves by this many of the frames that there are.
 * @param {number} frames
 * @param {Partial<typeof state>} changes
 */
export function step(frames, changes = {}) {
  const position = countWhile(frameNumbers, (number) => number < state.frame) + frames;
  goTo(frameNumbers[Math.max(0, Math.min(position, frameNumbers.length - 1))], changes);
}

/** The cursor if it is in view, or else the middle of the view. */
function centreOfZoom() {
  const [{ start, end }, cursor] = [state.view, state.frame + 0.5];
  return cursor >= start && cursor <= end ? cursor : (start + end) / 2;
}

/**
 * Multiplies the length of the view, and keeps `pivot` where it is.
 * @param {number} factor
 * @param {number} pivot
 */
export function zoom(factor, pivot = centreOfZoom()) {
  const { start, end } = state.view;
  const length = Math.max((end - start) * factor, FEWEST_FRAMES);
  update({ view: viewOf(pivot - ((pivot - start) * length) / (end - start), length) });
}
