// A recording, indexed once so that any frame or stretch of it is quick to show.

/** @import { Abandoned, Call, Decision, Frame, Packed, TreeNode, Turn } from "./unpack.js" */
import { Bars } from "./bars.js";
import { countWhile, entry } from "./lookup.js";
import { unpack } from "./unpack.js";
import { fullName, hasFailed, isStop } from "./words.js";

/**
 * @typedef {{ frame: number, decision: Decision }} Decided
 * @typedef {{ frame: number, agent: string }} Hit
 * @typedef {{ kind: string, name: string, hits: Hit[] }} Findable
 */

/** All that one agent did. */
export class Track {
  bars = new Bars();
  /** @type {Decided[]} */
  decisions = [];
  /** By the name of the root, which stands for a tree through its reloads. @type {Map<string, Decided[]>} */
  decisionsByTree = new Map();
  /** How many decisions ended at each node. @type {Map<TreeNode[], Map<number, number>>} */
  counts = new Map();
  /** Those that do not merely follow from a parent's. @type {{ frame: number, call: Call }[]} */
  stops = [];
}

export class Recording {
  /** @type {Map<string, Track>} */
  tracks = new Map();
  /** Round every rectangle. */
  bounds = { left: Infinity, right: -Infinity, low: Infinity, high: -Infinity };
  /** What rollbacks took back, by frame. @type {{ frame: number, versions: Abandoned[] }[]} */
  rollbacks = [];
  #findables;

  /**
   * @param {Packed} packed
   * @param {string} label Tells it from the recording beside it, if there is one.
   * @param {Map<string, Findable>} findables Gets its leaves, behaviours and guards.
   */
  constructor(packed, label, findables) {
    const { frames, abandoned } = unpack(packed);
    this.frames = frames;
    this.label = label;
    this.#findables = findables;
    for (const frame of frames) {
      for (const turn of frame.turns) this.#index(frame.number, turn);
    }
    for (const version of abandoned) {
      const frame = version.frame.number;
      if (this.rollbacks.at(-1)?.frame !== frame) this.rollbacks.push({ frame, versions: [] });
      this.rollbacks.at(-1)?.versions.push(version);
      for (const turn of version.frame.turns) this.#include(turn);
    }
  }

  /**
   * @param {number} number
   * @returns {Frame | undefined}
   */
  frame(number) {
    const frame = this.frames[countWhile(this.frames, (frame) => frame.number < number)];
    return frame?.number === number ? frame : undefined;
  }

  /** @param {number} number */
  abandoned(number) {
    const rollback = this.rollbacks[countWhile(this.rollbacks, ({ frame }) => frame < number)];
    return rollback?.frame === number ? rollback.versions : [];
  }

  /**
   * Makes room for the turn's agent and rectangles, and returns its track.
   * @param {Turn} turn
   */
  #include(turn) {
    const { bounds } = this;
    for (const { x, y, width, height } of turn.rectangles) {
      if (!Number.isFinite(x + y + width + height)) continue;
      bounds.left = Math.min(bounds.left, x, x + width);
      bounds.right = Math.max(bounds.right, x, x + width);
      bounds.low = Math.min(bounds.low, y, y + height);
      bounds.high = Math.max(bounds.high, y, y + height);
    }
    return entry(this.tracks, turn.agent, () => new Track());
  }

  /**
   * @param {number} frame
   * @param {Turn} turn
   */
  #index(frame, turn) {
    const track = this.#include(turn);
    /** @type {(kind: string, name: string) => void} */
    const hit = (kind, name) => {
      entry(this.#findables, `${kind} ${name}`, () => ({ kind, name, hits: [] })).hits.push({
        frame,
        agent: turn.agent,
      });
    };

    for (const bar of track.bars.add(frame, turn)) hit("behaviour", bar.name);
    for (const event of turn.events) {
      if (event.kind === "decided") {
        const { decision } = event;
        const decided = { frame, decision };
        track.decisions.push(decided);
        entry(track.decisionsByTree, decision.tree[0].name, () => []).push(decided);
        const counts = entry(track.counts, decision.tree, () => new Map());
        counts.set(decision.reached, (counts.get(decision.reached) ?? 0) + 1);
        hit(hasFailed(decision) ? "failure" : "leaf", fullName(decision));
      } else if (event.kind === "ended") {
        const call = turn.calls[event.call];
        if (!isStop(call)) continue;
        if (call.parent === null || !isStop(turn.calls[call.parent])) track.stops.push({ frame, call });
        if (call.outcome.kind !== "yielded" && call.outcome.text !== null) hit(call.outcome.kind, call.outcome.text);
      }
    }
  }
}

/**
 * @param {Frame | undefined} frame
 * @param {string} agent
 */
export const turnOf = (frame, agent) => frame?.turns.find((turn) => turn.agent === agent);
