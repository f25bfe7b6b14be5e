// A recording, indexed once so that any frame or stretch of it is quick to show.

/** @import { Bar } from "./bars.js" */
/** @import { Abandoned, Call, Decision, Frame, Packed, Rectangle, TreeNode, Turn } from "./unpack.js" */
import { Bars } from "./bars.js";
import { inputOf, isStep, isStop } from "./calls.js";
import { countWhile, entry } from "./lookup.js";
import { unpack } from "./unpack.js";
import { fullName, hasFailed, ownName } from "./words.js";

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Area
 * @typedef {{ frame: number, decision: Decision, step: Bar | null }} Decided `step` is the character's step that asked.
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
  /** By the `family` of their trees. @type {Map<string, Decided[]>} */
  decisionsByTree = new Map();
  /** For each of those trees, the decisions that differ from the one before. @type {Map<string, Decided[]>} */
  changesByTree = new Map();
  /** The turns on which a behaviour was ticked or cancelled. @type {{ frame: number, turn: Turn }[]} */
  ticks = [];
  /** Runs of one input, each from `frame` until `end`. @type {{ frame: number, end: number, input: string }[]} */
  inputs = [];
  /** The inputs are the game's own, and not just what its behaviours yielded. */
  hasOwnInputs = false;
  /** Those that do not merely follow from a parent's. @type {{ frame: number, call: Call }[]} */
  stops = [];
  /** The most values that it recorded on one frame. */
  mostValues = 0;
  /** @type {Map<TreeNode[], Uint32Array>} */
  #counts = new Map();

  /** @param {Decided} decided */
  decide(decided) {
    const { tree, reached, family } = decided.decision;
    this.decisions.push(decided);
    entry(this.decisionsByTree, family, () => []).push(decided);

    const changes = entry(this.changesByTree, family, () => []);
    const before = changes.at(-1)?.decision;
    if (before?.tree !== tree || before.reached !== reached) changes.push(decided);
  }

  /**
   * @param {number} frame
   * @param {Turn} turn
   */
  noteInput(frame, turn) {
    const [input, last] = [inputOf(turn), this.inputs.at(-1)];
    this.hasOwnInputs ||= turn.input !== null;
    if (last?.input === input && last.end === frame) last.end++;
    else if (input !== null) this.inputs.push({ frame, end: frame + 1, input });
  }

  /**
   * How many decisions went through each node.
   * @param {TreeNode[]} tree
   */
  countsIn(tree) {
    return entry(this.#counts, tree, () => {
      const counts = new Uint32Array(tree.length);
      for (const { decision } of this.decisions) if (decision.tree === tree) counts[decision.reached]++;
      for (let node = tree.length - 1; node > 0; node--) counts[tree[node].parent ?? 0] += counts[node];
      return counts;
    });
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
  /** Most frames repeat an earlier list. @type {Set<Rectangle[]>} */
  #bounded = new Set();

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
    this.#bound(turn.rectangles);
    for (const { rectangles } of turn.late) this.#bound(rectangles);
    return entry(this.tracks, turn.agent, () => new Track());
  }

  /** @param {Rectangle[]} rectangles */
  #bound(rectangles) {
    if (this.#bounded.has(rectangles)) return;
    this.#bounded.add(rectangles);
    for (const rectangle of rectangles) {
      if (canBeDrawn(rectangle)) entry(this.bounds, rectangle.name, () => new Bounds()).include(rectangle);
    }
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

    track.noteInput(frame, turn);
    track.mostValues = Math.max(track.mostValues, turn.values.length);
    if (turn.calls.length > 0) {
      track.ticks.push({ frame, turn });
      for (const bar of track.bars.add(frame, turn)) hit("behaviour", bar.name);
    }
    for (const event of turn.events) {
      if (event.kind === "decided") {
        const { decision, within } = event;
        const step = within !== null && isStep(turn.calls[within]) ? track.bars.ofCalls[within] : null;
        track.decide({ frame, decision, step });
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
