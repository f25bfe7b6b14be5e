// Joins each frame's calls into bars, one for each run of a behaviour.

/** @import { Call, Turn } from "./unpack.js" */
import { entry } from "./lookup.js";

/**
 * A behaviour from `frame` until `end`, on which it no longer yields. The two are equal for one
 * that started and ended within a frame.
 * @typedef {{ id: number, key: string, name: string, frame: number, end: number, row: number, ending: Call | null }} Bar
 */

export class Bars {
  /** No two bars of a row overlap, and a child is below its parent. @type {Bar[][]} */
  rows = [];
  /** Those that yielded on the latest turn. @type {Bar[]} */
  #running = [];
  /** @type {Call[] | null} */
  #latestCalls = null;
  #count = 0;

  /**
   * Takes in an agent's next turn, and returns the bars that begin on it.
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

    /** @type {Bar[]} */
    const bars = [];
    for (const [index, call] of calls.entries()) {
      const key = `${call.parent === null ? "" : bars[call.parent].id} ${call.lane} ${call.name}`;
      const earlier = started.has(index) ? undefined : waiting.get(key)?.shift();
      const bar = earlier ?? { id: this.#count++, key, name: call.name, frame, end: frame, row: -1, ending: null };
      if (call.outcome.kind !== "yielded") bar.ending = call;
      bars.push(bar);
    }
    this.#running = bars.filter((bar) => !bar.ending);

    const taken = new Set(this.#running.map((bar) => bar.row));
    const begun = [];
    for (const [index, bar] of bars.entries()) {
      if (bar.row >= 0) continue;
      const { parent } = calls[index];
      bar.row = parent === null ? 0 : bars[parent].row + 1;
      while (taken.has(bar.row)) bar.row++;
      if (!bar.ending) taken.add(bar.row);
      while (this.rows.length <= bar.row) this.rows.push([]);
      this.rows[bar.row].push(bar);
      begun.push(bar);
    }
    return begun;
  }
}
