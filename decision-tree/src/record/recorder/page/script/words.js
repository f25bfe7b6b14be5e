// What happened, in the words of the text timeline.

/** @import { Call, Decision, Late, Turn } from "./unpack.js" */

const VERBS = {
  yielded: "yields",
  returned: "returns",
  above: "is cancelled from above",
  guard: "is stopped by the guard",
  limit: "is stopped by the limit",
  race: "loses the race to",
  panicked: "panics",
};

/** @param {string} name */
export const agentName = (name) => name || "(no agent)";

/** @param {number} count */
export const counted = (count) => count.toLocaleString("en");

/** @param {Late[]} views */
export function lateness(views) {
  const delays = [...new Set(views.map(({ delay }) => delay))].join(" and ");
  return `${delays} frame${delays === "1" ? "" : "s"} late`;
}

/**
 * What a behaviour did, without its name.
 * @param {Call} call
 */
export function predicate({ outcome }) {
  const object = outcome.kind === "yielded" ? outcome.action : outcome.text;
  const frames = outcome.kind === "limit" && outcome.frames !== null && String(outcome.frames) !== object;
  return `${VERBS[outcome.kind]}${object === null ? "" : ` ${object}`}${frames ? ` = ${outcome.frames}` : ""}`;
}

/** @param {Call} call */
export const sentence = (call) => `${call.name} ${predicate(call)}`;

/**
 * The nodes from the root to where the decision ended.
 * @param {Decision} decision
 */
export function pathOf({ tree, reached }) {
  const path = [];
  for (let node = /** @type {number | null} */ (reached); node !== null; node = tree[node].parent) path.push(node);
  return path.reverse();
}

/** @param {Decision} decision */
export const ownName = ({ tree, reached }) => tree[reached].name;

/** @param {Decision} decision */
export const namesOnPath = (decision) => pathOf(decision).map((node) => decision.tree[node].name);

/** @param {Decision} decision */
export const fullName = (decision) => namesOnPath(decision).join("/");

/**
 * In outline order, a node's first child comes right after it.
 * @param {Decision} decision
 */
export const hasFailed = ({ tree, reached }) => tree[reached + 1]?.parent === reached;

/**
 * How many behaviours enclose what happens directly inside the call `within`.
 * @param {Turn} turn
 * @param {number | null} within
 */
export function depthOf(turn, within) {
  let depth = 0;
  for (let call = within; call !== null; call = turn.calls[call].parent) depth++;
  return depth;
}

/**
 * A line for each decision, start and end.
 * @param {Turn} turn
 * @returns {{ text: string, depth: number, tone: string }[]}
 */
export function eventLines(turn) {
  const lines = turn.events.map((event) => {
    if (event.kind === "decided") {
      const { decision, within } = event;
      const text = `${hasFailed(decision) ? "fails to decide at" : "decides"} ${ownName(decision)}`;
      return { text, depth: depthOf(turn, within), tone: "decision" };
    }
    const call = turn.calls[event.call];
    const depth = depthOf(turn, call.parent);
    if (event.kind === "started") return { text: `${call.name} starts`, depth, tone: "" };
    return { text: sentence(call), depth, tone: call.outcome.kind === "returned" ? "" : "stop" };
  });
  if (turn.unrecorded > 0) {
    lines.push({
      text: `and ${counted(turn.unrecorded)} more, past the limit of events in a frame`,
      depth: 0,
      tone: "stop",
    });
  }
  if (turn.unshown > 0) {
    lines.push({
      text: `and ${counted(turn.unshown)} more values or rectangles, past their limit`,
      depth: 0,
      tone: "stop",
    });
  }
  return lines;
}
