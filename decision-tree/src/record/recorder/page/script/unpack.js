// Reads the tables that `pack.rs` writes, in the order that `layout.rs` gives.

/**
 * @typedef {{ variants: Record<string, string[]>, texts: string[], lists: number[][], frames: number[], abandoned: number[] }} Packed
 * @typedef {{ name: string, value: string }} Named
 * @typedef {{ name: string, x: number, y: number, width: number, height: number }} Rectangle
 * @typedef {{ name: string, parent: number | null, source: string | null }} TreeNode
 * @typedef {{ method: "name" | "chance" | "best", key: string | null, candidates: Named[], detail: string | null }} Answer
 * @typedef {{ tree: TreeNode[], reached: number, answers: Answer[] }} Decision
 * @typedef {{ kind: "yielded", line: number, action: string | null, locals: Named[] }} Yielded
 * @typedef {{ kind: "returned" | "above" | "guard" | "limit" | "race" | "panicked", text: string | null }} Ending
 * @typedef {{ parent: number | null, lane: number, name: string, file: string, outcome: Yielded | Ending }} Call
 * @typedef {{ kind: "decided", within: number | null, decision: Decision } | { kind: "started" | "ended", call: number }} Happening
 * @typedef {{ agent: string, calls: Call[], events: Happening[], values: Named[], rectangles: Rectangle[], unrecorded: number }} Turn
 * @typedef {{ number: number, panicked: boolean, turns: Turn[] }} Frame
 * @typedef {{ from: number, to: number, frame: Frame }} Abandoned
 */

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
        list = items(packed.lists[place], read);
        known.set(place, list);
      }
      return list;
    };
  };

  const named = listOf(() => ({ name: text(), value: text() }));
  const rectangles = listOf(() => ({ name: text(), x: +text(), y: +text(), width: +text(), height: +text() }));
  const tree = listOf(() => ({ name: text(), parent: option(number), source: option(text) }));

  const answers = listOf(() => {
    const method = /** @type {Answer["method"]} */ (variant("Method").toLowerCase());
    return { method, key: method === "chance" ? text() : null, candidates: named(), detail: option(text) };
  });

  /** @returns {Yielded | Ending} */
  const outcome = () => {
    switch (variant("Outcome")) {
      case "Yielded":
        return { kind: "yielded", line: number(), action: option(text), locals: named() };
      case "Returned":
        return { kind: "returned", text: option(text) };
      case "Stopped": {
        const cause = variant("Cause").toLowerCase();
        const kind = /** @type {Ending["kind"]} */ (cause === "lostto" ? "race" : cause);
        return { kind, text: kind === "above" ? null : text() };
      }
      default:
        return { kind: "panicked", text: null };
    }
  };
  const calls = listOf(() => ({
    parent: option(number),
    lane: number(),
    name: text(),
    file: text(),
    outcome: outcome(),
  }));

  /** @returns {Happening} */
  const event = () => {
    const kind = /** @type {Happening["kind"]} */ (variant("Event").toLowerCase());
    if (kind !== "decided") return { kind, call: number() };
    return { kind, within: option(number), decision: { tree: tree(), reached: number(), answers: answers() } };
  };
  const events = listOf(event);

  const turns = listOf(() => ({
    agent: text(),
    calls: calls(),
    events: events(),
    values: named(),
    rectangles: rectangles(),
    unrecorded: number(),
  }));
  const frame = () => ({ number: number(), panicked: number() === 1, turns: turns() });

  return {
    frames: items(packed.frames, frame),
    abandoned: items(packed.abandoned, () => ({ from: number(), to: number(), frame: frame() })),
  };
}
