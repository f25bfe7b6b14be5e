// Which of a turn's calls are of one behaviour, by the rules of `frame.rs`.

/** @import { Call, Turn, Yielded } from "./unpack.js" */

/** The lane of a child that its parent's own code ticks. */
const BY_HAND = 2 ** 32 - 1;

/** @param {Call} call */
export const isStop = ({ outcome }) => ["above", "guard", "limit", "race"].includes(outcome.kind);

/**
 * Whether it is a step of a character, and so written in a file of the game's and not in Rust.
 * @param {Call} call
 */
export const isStep = ({ file }) => !file.endsWith(".rs");

/**
 * Whether an earlier call of this name, parent and lane was of the same behaviour.
 * @param {Call} call
 */
export const mayRepeat = (call) => isStop(call) || (call.parent !== null && call.lane !== BY_HAND);

/**
 * The last call of each behaviour that still waits when the turn is over.
 * @param {Call[]} calls
 */
export function stillRunning(calls) {
  const waits = calls.map(({ outcome }) => outcome.kind === "yielded");
  /** @type {Map<string, number>} */
  const last = new Map();
  for (const [index, call] of calls.entries()) {
    const key = `${call.parent} ${call.lane} ${call.name}`;
    const earlier = last.get(key);
    if (earlier !== undefined && mayRepeat(call)) waits[earlier] = false;
    last.set(key, index);
  }
  for (const [index, { parent }] of calls.entries()) waits[index] &&= parent === null || waits[parent];
  return /** @type {(Call & { outcome: Yielded })[]} */ (calls.filter((_, index) => waits[index]));
}

/**
 * The input that the agent gave, or else what its outermost behaviour yielded.
 * @param {Turn} turn
 */
export function inputOf({ input, calls }) {
  if (input !== null) return input;
  const outcome = calls.findLast(({ parent }) => parent === null)?.outcome;
  return outcome?.kind === "yielded" ? outcome.action : null;
}
