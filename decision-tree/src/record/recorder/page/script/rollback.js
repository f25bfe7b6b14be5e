// What a rollback took back, lined up with what replaced it.

/** @import { Child } from "./render.js" */
/** @import { Abandoned, Call, Frame, Turn } from "./unpack.js" */
import { stillRunning } from "./calls.js";
import { faint, section } from "./dom.js";
import { factsOf } from "./facts.js";
import { areSame } from "./lookup.js";
import { turnOf } from "./recording.js";
import { html } from "./render.js";
import { state } from "./state.js";
import { agentName, counted, hasFailed, namesOnPath, predicate } from "./words.js";

/** Of the agents that changed, this many are shown. */
const MOST_AGENTS = 9;

/**
 * Something that a turn says. Two with one `key` are of the same thing, and `parts` is a path or one text.
 * @typedef {{ key: string, label: string, parts: string[] }} Statement
 * @typedef {{ label: string, sides: string[][] }} Pair
 */

/**
 * @param {Turn | undefined} turn
 * @returns {Statement[]}
 */
function statements(turn) {
  if (!turn) return [];
  const { calls, events, values, input } = turn;
  /** The names from the outermost behaviour down to each call. @type {Map<Call, string[]>} */
  const paths = new Map();
  /** @param {Call} call */
  const pathTo = (call) => paths.get(call) ?? [];
  for (const call of calls) paths.set(call, [...(call.parent === null ? [] : pathTo(calls[call.parent])), call.name]);
  /** @type {(label: string, owner: unknown, parts: string[]) => Statement} */
  const say = (label, owner, parts) => ({ key: JSON.stringify([label, owner]), label, parts });

  const running = stillRunning(calls);
  const parents = new Set(running.map(({ parent }) => calls[parent ?? -1]));
  return [
    ...(input === null ? [] : [say("input", "own", [input])]),
    ...events.flatMap((event) => {
      if (event.kind === "decided") {
        const names = namesOnPath(event.decision);
        const { family } = event.decision;
        return [
          say("decides", family, hasFailed(event.decision) ? [...names, "(fails)"] : names),
          ...factsOf(event.decision).map(({ name, value }) => say(`saw ${name}`, family, [value])),
        ];
      }
      const call = calls[event.call];
      return say(call.name, [event.kind, pathTo(call)], [event.kind === "started" ? "starts" : predicate(call)]);
    }),
    ...running.filter((call) => !parents.has(call)).map((call) => say("running", pathTo(call)[0], pathTo(call))),
    ...running.filter(({ parent }) => parent === null).map((call) => say(call.name, "yields", [predicate(call)])),
    ...running.flatMap((call) =>
      call.outcome.locals.map(({ name, value }) => say(`${call.name}.${name}`, pathTo(call), [value])),
    ),
    ...values.map(({ name, value }) => say(name, null, [value])),
  ];
}

/**
 * Pairs the first statement of each key with the first on the other side, and so on.
 * @param {(Turn | undefined)[]} turns
 */
function linedUp(turns) {
  /** @type {Map<string, Pair>} */
  const pairs = new Map();
  for (const [side, turn] of turns.entries()) {
    /** @type {Map<string, number>} */
    const seen = new Map();
    for (const { key, label, parts } of statements(turn)) {
      seen.set(key, (seen.get(key) ?? 0) + 1);
      const place = key + seen.get(key);
      const pair = pairs.get(place) ?? { label, sides: [[], []] };
      pair.sides[side] = parts;
      pairs.set(place, pair);
    }
  }
  return [...pairs.values()];
}

/**
 * Equal lists are one array, so most of a crowd is quickly found unchanged.
 * @param {Turn | undefined} turn
 */
const contentsOf = (turn) => [turn?.calls, turn?.events, turn?.values, turn?.input];

/** @param {Pair} pair */
const hasChanged = ({ sides }) => !areSame(sides[0], sides[1]);

/**
 * A path is marked from where it parts from the other.
 * @param {Pair} pair
 */
function pairRow({ label, sides }) {
  const cells = sides.map((parts, side) => {
    const parting = parts.findIndex((part, index) => part !== sides[1 - side][index]);
    const [shared, own] = parting < 0 ? [parts, []] : [parts.slice(0, parting), parts.slice(parting)];
    const joint = shared.length > 0 && own.length > 0 ? " › " : "";
    if (parts.length === 0) return html("td", {}, faint("–"));
    return html("td", {}, shared.join(" › ") + joint, own.length > 0 && html("mark", {}, own.join(" › ")));
  });
  return html("tr", {}, html("th", {}, label), cells);
}

/**
 * @param {Abandoned} version
 * @param {Frame | undefined} survivor
 * @returns {Child}
 */
export function rolledBack({ from, to, frame }, survivor) {
  const byAgent = [frame, survivor].map((side) => new Map(side?.turns.map((turn) => [turn.agent, turn])));
  const everyone = new Set([state.agent, "", ...byAgent.flatMap((turns) => [...turns.keys()])]);
  /** @type {{ agent: string, pairs: Pair[] }[]} */
  const changes = [];
  for (const agent of everyone) {
    const turns = byAgent.map((side) => side.get(agent));
    const pairs = areSame(contentsOf(turns[0]), contentsOf(turns[1])) ? [] : linedUp(turns).filter(hasChanged);
    if (pairs.length > 0) changes.push({ agent, pairs });
    if (changes.length > MOST_AGENTS) break;
  }
  const alike = linedUp([frame, survivor].map((side) => turnOf(side, state.agent))).filter((pair) => !hasChanged(pair));

  const titles = ["", "Played before", survivor ? "Replaced by" : "Not played again"];
  const groups = changes.slice(0, MOST_AGENTS).map(({ agent, pairs }) => {
    const title = html("tr", { class: "agent" }, html("th", { colspan: 3 }, agent || "the game"));
    return html("tbody", {}, title, pairs.map(pairRow));
  });
  const head = html("thead", {}, html("tr", {}, ...titles.map((title) => html("th", {}, title))));
  return section(
    [html("span", { class: "rollback" }, "Rollback"), faint(`from frame ${from} to ${to}`)],
    changes.length > 0
      ? html("table", { class: "versions" }, head, groups)
      : html("p", { class: "faint" }, "Every agent did the same both times, with the same values."),
    changes.length > groups.length && html("p", { class: "faint" }, "More agents changed. Choose one to see how."),
    alike.length > 0 &&
      html(
        "details",
        {},
        html(
          "summary",
          { class: "unchanged faint" },
          `${counted(alike.length)} unchanged for ${agentName(state.agent)}`,
        ),
        html("table", { class: "versions" }, html("tbody", {}, alike.map(pairRow))),
      ),
  );
}
