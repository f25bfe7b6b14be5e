// Joins each frame's calls into bars, one for each run of a behaviour.

/** @import { Call, Turn } from "./unpack.js" */
import { mayRepeat } from "./calls.js";
import { entry } from "./lookup.js";

/**
 * A behaviour from `frame` until `end`, on which it no longer yields. The two are equal for one
 * that started and ended within a frame.
 * @typedef {{ id: number, key: string, name: string, frame: number, end: number, row: number, ending: Call | null }} Bar
 */

export class Bars {
  /** No two bars of a row overlap, and a child is below its parent. @type {Bar[][]} */
  rows = [];
  /** The bar of each of the latest turn's calls. @type {Bar[]} */
  ofCalls = [];
  /** Those that yielded on the latest turn. @type {Bar[]} */
  #running = [];
  /** @type {Call[] | null} */
  #latestCalls = null;
  #count = 0;

  /**
   * Takes in an agent's next turn that has calls, and returns the bars that begin on it.
   * @param {number} frame
   * @param {Turn} turn
   */
  add(frame, turn) {
    const isUnchanged = turn.calls === this.#latestCalls && turn.events.length === 0;
    const begun = isUnchanged ? [] : this.#match(frame, turn);
    this.#latestCalls = turn.calls;
    for (const bar of this.#running) bar.end = frame + 1;
    return begun;
  }

  /**
   * @param {number} frame
   * @param {Turn} turn
   */
  #match(frame, { calls, events }) {
    const started = new Set(events.map((event) => (event.kind === "started" ? event.call : -1)));
    /** @type {Map<string, Bar[]>} */
    const waiting = new Map();
    for (const bar of this.#running) entry(waiting, bar.key, () => []).push(bar);

    /** The latest of each key on this turn, for one that is stepped or stopped after it yielded. @type {Map<string, Bar>} */
    const met = new Map();
    /** @type {Bar[]} */
    const bars = [];
    for (const [index, call] of calls.entries()) {
      const key = `${call.parent === null ? "" : bars[call.parent].id} ${call.lane} ${call.name}`;
      const again = mayRepeat(call) ? met.get(key) : undefined;
      const earlier = started.has(index)
        ? undefined
        : (waiting.get(key)?.shift() ?? (again?.ending ? undefined : again));
      const bar = earlier ?? { id: this.#count++, key, name: call.name, frame, end: frame, row: -1, ending: null };
      if (call.outcome.kind !== "yielded") Object.assign(bar, { end: frame, ending: call });
      met.set(key, bar);
      bars.push(bar);
    }
    /** @type {Set<Bar>} */
    const running = new Set();
    for (const [index, { parent }] of calls.entries()) {
      if (!bars[index].ending && (parent === null || running.has(bars[parent]))) running.add(bars[index]);
    }
    this.ofCalls = bars;
    this.#running = [...running];

    const taken = new Set(this.#running.map((bar) => bar.row));
    const begun = [];
    for (const [index, bar] of bars.entries()) {
      if (bar.row >= 0) continue;
      const { parent } = calls[index];
      bar.row = parent === null ? 0 : bars[parent].row + 1;
      while (taken.has(bar.row)) bar.row++;
      if (running.has(bar)) taken.add(bar.row);
      while (this.rows.length <= bar.row) this.rows.push([]);
      this.rows[bar.row].push(bar);
      begun.push(bar);
    }
    return begun;
  }
}
