// Where things are on the timeline, in pixels.

/** @import { Decided, Recording, Track } from "./recording.js" */
import { byId } from "./dom.js";
import { countWhile } from "./lookup.js";
import { agents, recordings, state, whole } from "./state.js";

export const scroller = byId("timeline");
export const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));

const longestName = agents.reduce((most, name) => Math.max(most, name.length), 0) + (recordings.length > 1 ? 3 : 0);
/** The column of names. */
export const GUTTER = Math.max(96, Math.min(24 + 8 * longestName, 180));
/** The strip that stands for the whole recording, and below it the ruler. They do not scroll. */
export const OVERVIEW = 14;
export const HEAD = OVERVIEW + 20;
/** A lane is a strip of marks, a row of decisions for each tree, rows of bars, and perhaps a row of inputs. */
export const MARKS = 9;
export const ROW = recordings.length > 1 ? 13 : 15;

/** @typedef {{ recording: Recording, agent: string, track: Track, trees: Decided[][], top: number, bottom: number }} Lane */

/** With two recordings, an agent's two lanes are neighbours. @type {Lane[]} */
export const lanes = [];
for (const agent of agents) {
  for (const recording of recordings) {
    const track = recording.tracks.get(agent);
    if (!track) continue;
    const top = lanes.at(-1)?.bottom ?? HEAD;
    const trees = track.changesByTree.size > 0 ? [...track.changesByTree.values()] : [[]];
    const bottom = top + MARKS + ROW * (trees.length + track.bars.rows.length + Number(track.hasOwnInputs)) + 4;
    lanes.push({ recording, agent, track, trees, top, bottom });
  }
}

/**
 * The lanes from the one at the height `y` of the canvas down to its foot.
 * @param {number} y
 */
export function lanesFrom(y) {
  const { scrollTop, clientHeight } = scroller;
  const first = countWhile(lanes, (lane) => lane.bottom <= y + scrollTop);
  return lanes.slice(
    first,
    countWhile(lanes, (lane) => lane.top < scrollTop + clientHeight),
  );
}

/** Scrolls the chosen agent's lanes into view. */
export function revealAgent() {
  const own = lanes.filter(({ agent }) => agent === state.agent);
  if (own.length === 0) return;
  const least = own[own.length - 1].bottom - scroller.clientHeight;
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, least), own[0].top - HEAD);
}

/** Turns frames into pixels and back, for some stretch of frames across the canvas. */
export class Scale {
  /** @param {{ start: number, end: number }} stretch */
  constructor({ start, end }) {
    this.start = start;
    this.end = end;
    this.perFrame = Math.max(1, scroller.clientWidth - GUTTER - 8) / (end - start);
  }

  /** @param {number} frame */
  x(frame) {
    return GUTTER + (frame - this.start) * this.perFrame;
  }

  /** @param {number} x */
  frame(x) {
    return this.start + (x - GUTTER) / this.perFrame;
  }

  /**
   * The items that may be in view, with their places in `items`, and no more than one for each `gap`
   * pixels: what makes drawing as quick for an hour as for a second. Where several are that close,
   * the last is among those given, as it may be a long bar.
   * @template {{ frame: number }} T
   * @param {T[]} items
   * @param {number} gap
   * @returns {Generator<[T, number]>}
   */
  *sample(items, gap) {
    let index = Math.max(0, countWhile(items, (item) => item.frame < Math.floor(this.start)) - 1);
    while (index < items.length && items[index].frame < this.end) {
      yield [items[index], index];
      const reach = items[index].frame + gap / this.perFrame;
      index = Math.max(index + 1, countWhile(items, (item) => item.frame < reach) - 1);
    }
  }
}

export const viewScale = () => new Scale(state.view);
export const wholeScale = () => new Scale(whole);
