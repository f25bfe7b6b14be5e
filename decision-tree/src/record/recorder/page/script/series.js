// Each value through time.

/** @import { Recording } from "./recording.js" */
import { countWhile, entry } from "./lookup.js";
import { turnOf } from "./recording.js";

/**
 * NaN for what is not a number.
 * @param {string} text
 */
export const numberIn = (text) => (text === "true" ? 1 : text === "false" ? 0 : Number(text || Number.NaN));

export class Series {
  /** @type {number[]} */
  frames = [];
  /** @type {string[]} */
  texts = [];
  /** @type {number[]} */
  numbers = [];
  hasNumbers = false;

  /**
   * @param {number} frame
   * @param {string} text
   */
  add(frame, text) {
    const last = this.texts.length - 1;
    const number = last >= 0 && this.texts[last] === text ? this.numbers[last] : numberIn(text);
    this.frames.push(frame);
    this.texts.push(text);
    this.numbers.push(number);
    this.hasNumbers ||= Number.isFinite(number);
  }

  /** @param {number} frame */
  at(frame) {
    const index = countWhile(this.frames, (other) => other < frame);
    return this.frames[index] === frame ? this.texts[index] : undefined;
  }

  /**
   * The lowest and highest number in each of `count` columns across the view, so that no spike is lost.
   * @param {{ start: number, end: number }} view
   * @param {number} count
   */
  columns({ start, end }, count) {
    /** @type {{ x: number, low: number, high: number }[]} */
    const columns = [];
    const last = countWhile(this.frames, (frame) => frame < end);
    for (let index = countWhile(this.frames, (frame) => frame + 1 <= start); index < last; index++) {
      const number = this.numbers[index];
      if (!Number.isFinite(number)) continue;
      const x = Math.round(((this.frames[index] + 0.5 - start) / (end - start)) * count);
      const column = columns.at(-1);
      if (column?.x === x) {
        column.low = Math.min(column.low, number);
        column.high = Math.max(column.high, number);
      } else {
        columns.push({ x, low: number, high: number });
      }
    }
    return columns;
  }
}

/** @type {Map<string, Map<string, Series[]>>} */
const seriesByAgent = new Map();

/**
 * An agent's values by name. A name that is recorded twice in a frame has two series.
 * @param {Recording} recording
 * @param {string} agent
 */
export function seriesOf(recording, agent) {
  return entry(seriesByAgent, recording.label + agent, () => {
    /** @type {Map<string, Series[]>} */
    const byName = new Map();
    for (const frame of recording.frames) {
      for (const { name, value } of turnOf(frame, agent)?.values ?? []) {
        const all = byName.get(name) ?? entry(byName, name, () => []);
        let place = 0;
        while (all[place]?.frames.at(-1) === frame.number) place++;
        all[place] ??= new Series();
        all[place].add(frame.number, value);
      }
    }
    return byName;
  });
}
