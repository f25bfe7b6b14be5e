// What a decision went by, and where that was not the truth.

/** @import { Decided, Recording } from "./recording.js" */
/** @import { Decision, Named, Row } from "./unpack.js" */
import { faint } from "./dom.js";
import { turnOf } from "./recording.js";
import { html } from "./render.js";
import { numberIn } from "./series.js";
import { state } from "./state.js";
import { lateness } from "./words.js";

/**
 * The first of each name.
 * @param {Named[]} facts
 */
function distinct(facts) {
  /** @type {Set<string>} */
  const names = new Set();
  return facts.filter(({ name }) => !names.has(name) && names.add(name));
}

/** @param {Row} row */
export const factsOfRow = ({ guard, amount }) => distinct([...(guard?.read ?? []), ...(amount?.read ?? [])]);

/**
 * What the game attached to it, and the facts and knobs that a file read.
 * @param {Decision} decision
 */
export const factsOf = ({ seen, answers }) =>
  distinct([...seen, ...answers.flatMap(({ rows, read }) => [...read, ...rows.flatMap(factsOfRow)])]);

/** @param {string} text */
const unquoted = (text) => text.replace(/^(["'])(.*)\1$/s, "$2");

/** A file and `Debug` may write one value in two ways. @type {(a: string, b: string) => boolean} */
export const areAlike = (a, b) => unquoted(a) === unquoted(b) || numberIn(a) === numberIn(b);

/** @param {Named} fact */
export const factMarkup = ({ name, value }) => html("code", { class: "fact" }, faint(`${name} = `), value);

/**
 * A fact that has the name of a recorded value is set against it.
 * @param {Decided} decided
 * @param {Recording} recording
 */
export function sawLine({ frame, decision }, recording) {
  const [own, game] = [state.agent, ""].map((agent) => turnOf(recording.frame(frame), agent));
  const truths = new Map([...(game?.values ?? []), ...(own?.values ?? [])].map(({ name, value }) => [name, value]));
  const facts = factsOf(decision).map((fact) => {
    const truth = truths.get(fact.name) ?? fact.value;
    if (areAlike(truth, fact.value)) return factMarkup(fact);
    return html(
      "code",
      { class: "fact" },
      faint(`${fact.name} = `),
      html("mark", {}, fact.value),
      faint(` (really ${truth})`),
    );
  });
  const late = own?.late.length ? ` (view ${lateness(own.late)})` : "";
  return facts.length > 0 && html("div", { class: "saw" }, html("b", {}, `Saw${late}:`), facts);
}
