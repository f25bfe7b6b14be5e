// Reads the tables that `pack.rs` writes, in the order that `layout.rs` gives.

/**
 * @typedef {{ variants: Record<string, string[]>, firstNames: [string, string][], texts: string[], lists: string[], frames: number[], abandoned: number[] }} Packed
 * @typedef {{ name: string, value: string }} Named
 * @typedef {{ name: string, x: number, y: number, width: number, height: number }} Rectangle
 * @typedef {{ name: string, parent: number | null, source: string | null }} TreeNode
 * @typedef {{ source: string, value: string, read: Named[] }} Worked `value` is empty if it was not worked out.
 * @typedef {{ name: string, verdict: "taken" | "passed" | "failed" | "unasked", guard: Worked | null, amount: Worked | null }} Row
 * @typedef {{ method: "name" | "chance" | "best", key: string | null, candidates: Named[], detail: string | null, rows: Row[], situation: string | null, read: Named[] }} Answer
 * @typedef {{ tree: TreeNode[], reached: number, answers: Answer[], seen: Named[], family: string }} Decision
 *   `family` stands for the tree through its reloads: it is the name that its root first had.
 * @typedef {{ kind: "yielded", line: number, action: string | null, locals: Named[] }} Yielded
 * @typedef {{ kind: "returned" | "above" | "guard" | "limit" | "race" | "panicked", text: string | null, frames: number | null }} Ending
 * @typedef {{ parent: number | null, lane: number, name: string, file: string, outcome: Yielded | Ending }} Call
 * @typedef {{ kind: "decided", within: number | null, decision: Decision } | { kind: "started" | "ended", call: number }} Happening
 * @typedef {{ delay: number, rectangles: Rectangle[] }} Late
 * @typedef {{ agent: string, calls: Call[], events: Happening[], values: Named[], rectangles: Rectangle[], unrecorded: number, input: string | null, late: Late[], unshown: number, digest: number }} Turn
 * @typedef {{ number: number, panicked: boolean, turns: Turn[] }} Frame
 * @typedef {{ from: number, to: number, frame: Frame }} Abandoned
 */

/**
 * Reads what `letters` in `mod.rs` writes.
 * @param {string} letters
 */
function numbersOf(letters) {
  const [small, capital] = ["a".charCodeAt(0), "A".charCodeAt(0)];
  const numbers = [];
  for (let at = 0, number = 0, scale = 1; at < letters.length; at++) {
    const code = letters.charCodeAt(at);
    if (code >= small) {
      number += (code - small) * scale;
      scale *= 26;
    } else {
      numbers.push(number + (code - capital) * scale);
      number = 0;
      scale = 1;
    }
  }
  return numbers;
}

/**
 * @param {Packed} packed
 * @returns {{ frames: Frame[], abandoned: Abandoned[] }}
 */
export function unpack(packed) {
  /** @type {number[]} */
  let numbers = [];
  let at = 0;
  const number = () => numbers[at++];
  const text = () => packed.texts[number()];

  /** @param {string} type */
  const variant = (type) => packed.variants[type][number()];

  /** @type {<T>(read: () => T) => T | null} */
  const option = (read) => (number() ? read() : null);

  /** @type {<T>(list: number[], read: () => T) => T[]} */
  const items = (list, read) => {
    const [outer, outerAt] = [numbers, at];
    const all = [];
    numbers = list;
    at = 0;
    while (at < list.length) all.push(read());
    numbers = outer;
    at = outerAt;
    return all;
  };

  /**
   * A reader of lists that gives the same array for the same list, so `===` tells that nothing changed.
   * @template T
   * @param {() => T} read
   */
  const listOf = (read) => {
    /** @type {Map<number, T[]>} */
    const known = new Map();
    return () => {
      const place = number();
      let list = known.get(place);
      if (!list) {
        list = items(numbersOf(packed.lists[place]), read);
        known.set(place, list);
      }
      return list;
    };
  };

  const named = listOf(() => ({ name: text(), value: text() }));
  const rectangles = listOf(() => ({ name: text(), x: +text(), y: +text(), width: +text(), height: +text() }));
  const tree = listOf(() => ({ name: text(), parent: option(number), source: option(text) }));

  const late = listOf(() => ({ delay: number(), rectangles: rectangles() }));

  const worked = () => ({ source: text(), value: text(), read: named() });
  const rows = listOf(() => ({
    name: text(),
    verdict: /** @type {Row["verdict"]} */ (variant("Verdict").toLowerCase()),
    guard: option(worked),
    amount: option(worked),
  }));
  const answers = listOf(() => {
    const method = /** @type {Answer["method"]} */ (variant("Method").toLowerCase());
    return {
      method,
      key: method === "chance" ? text() : null,
      candidates: named(),
      detail: option(text),
      rows: rows(),
      situation: option(text),
      read: named(),
    };
  });

  /** @returns {Yielded | Ending} */
  const outcome = () => {
    switch (variant("Outcome")) {
      case "Yielded":
        return { kind: "yielded", line: number(), action: option(text), locals: named() };
      case "Returned":
        return { kind: "returned", text: option(text), frames: null };
      case "Stopped": {
        const cause = variant("Cause").toLowerCase();
        const kind = /** @type {Ending["kind"]} */ (cause === "lostto" ? "race" : cause);
        return { kind, text: kind === "above" ? null : text(), frames: kind === "limit" ? option(number) : null };
      }
      default:
        return { kind: "panicked", text: null, frames: null };
    }
  };
  const calls = listOf(() => ({
    parent: option(number),
    lane: number(),
    name: text(),
    file: text(),
    outcome: outcome(),
  }));

  const firstNames = new Map(packed.firstNames);
  /** @returns {Decision} */
  const decision = () => {
    const nodes = tree();
    const family = firstNames.get(nodes[0].name) ?? nodes[0].name;
    return { tree: nodes, reached: number(), answers: answers(), seen: named(), family };
  };

  /** @returns {Happening} */
  const event = () => {
    const kind = /** @type {Happening["kind"]} */ (variant("Event").toLowerCase());
    if (kind !== "decided") return { kind, call: number() };
    return { kind, within: option(number), decision: decision() };
  };
  const events = listOf(event);

  const turns = listOf(() => ({
    agent: text(),
    calls: calls(),
    events: events(),
    values: named(),
    rectangles: rectangles(),
    unrecorded: number(),
    input: option(text),
    late: late(),
    unshown: number(),
    digest: number(),
  }));
  const frame = () => ({ number: number(), panicked: number() === 1, turns: turns() });

  return {
    frames: items(packed.frames, frame),
    abandoned: items(packed.abandoned, () => ({ from: number(), to: number(), frame: frame() })),
  };
}
