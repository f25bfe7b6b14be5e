// A recording, indexed once so that any frame or stretch of it is quick to show.

/** @import { Abandoned, Call, Decision, Frame, Packed, TreeNode, Turn } from "./unpack.js" */
import { Bars } from "./bars.js";
import { isStop } from "./calls.js";
import { countWhile, entry } from "./lookup.js";
import { unpack } from "./unpack.js";
import { fullName, hasFailed, ownName } from "./words.js";

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Area
 * @typedef {{ frame: number, decision: Decision }} Decided
 * @typedef {{ frame: number, agent: string, track: Track }} Hit
 * @typedef {{ kind: string, name: string, own: string, hits: Hit[] }} Findable A leaf's `name` is its path.
 */

/** The least box round some rectangles. */
export class Bounds {
  left = Infinity;
  right = -Infinity;
  low = Infinity;
  high = -Infinity;

  /** @param {Area} area */
  include({ x, y, width, height }) {
    this.left = Math.min(this.left, x, x + width);
    this.right = Math.max(this.right, x, x + width);
    this.low = Math.min(this.low, y, y + height);
    this.high = Math.max(this.high, y, y + height);
  }

  /** @returns {Area} */
  get area() {
    return { x: this.left, y: this.low, width: this.right - this.left, height: this.high - this.low };
  }
}

/** @param {Area} area */
export const canBeDrawn = ({ x, y, width, height }) => Number.isFinite(x + y + width + height);

/** All that one agent did. */
export class Track {
  bars = new Bars();
  /** @type {Decided[]} */
  decisions = [];
  /** By the name of the root, which stands for a tree through its reloads. @type {Map<string, Decided[]>} */
  decisionsByTree = new Map();
  /** For each of those trees, the decisions that differ from the one before. @type {Map<string, Decided[]>} */
  changesByTree = new Map();
  /** The turns on which a behaviour was ticked or cancelled. @type {{ frame: number, turn: Turn }[]} */
  ticks = [];
  /** How many decisions ended at each node. @type {Map<TreeNode[], Map<number, number>>} */
  counts = new Map();
  /** Those that do not merely follow from a parent's. @type {{ frame: number, call: Call }[]} */
  stops = [];

  /** @param {Decided} decided */
  decide(decided) {
    const { tree, reached } = decided.decision;
    this.decisions.push(decided);
    entry(this.decisionsByTree, tree[0].name, () => []).push(decided);

    const changes = entry(this.changesByTree, tree[0].name, () => []);
    const before = changes.at(-1)?.decision;
    if (before?.tree !== tree || before.reached !== reached) changes.push(decided);

    const counts = entry(this.counts, tree, () => new Map());
    counts.set(reached, (counts.get(reached) ?? 0) + 1);
  }
}

export class Recording {
  /** @type {Map<string, Track>} */
  tracks = new Map();
  /** Round all the rectangles of each name. @type {Map<string, Bounds>} */
  bounds = new Map();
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
    for (const rectangle of turn.rectangles) {
      if (canBeDrawn(rectangle)) entry(this.bounds, rectangle.name, () => new Bounds()).include(rectangle);
    }
    return entry(this.tracks, turn.agent, () => new Track());
  }

  /**
   * @param {number} frame
   * @param {Turn} turn
   */
  #index(frame, turn) {
    const track = this.#include(turn);
    /** @type {(kind: string, name: string, own?: string) => void} */
    const hit = (kind, name, own = name) => {
      const { hits } = entry(this.#findables, `${kind} ${name}`, () => ({ kind, name, own, hits: [] }));
      hits.push({ frame, agent: turn.agent, track });
    };

    if (turn.calls.length > 0) {
      track.ticks.push({ frame, turn });
      for (const bar of track.bars.add(frame, turn)) hit("behaviour", bar.name);
    }
    for (const event of turn.events) {
      if (event.kind === "decided") {
        const { decision } = event;
        track.decide({ frame, decision });
        hit(hasFailed(decision) ? "failure" : "leaf", fullName(decision), ownName(decision));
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
