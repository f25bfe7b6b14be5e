// The decisions in force: what each saw, and its tree with the path lit.

/** @import { Line } from "./outline.js" */
/** @import { Decided, Recording, Track } from "./recording.js" */
/** @import { Child } from "./render.js" */
/** @import { Answer, Decision, Row } from "./unpack.js" */
import { faint, indent, link, section, sideLabel } from "./dom.js";
import { factMarkup, factsOfRow, sawLine } from "./facts.js";
import { findNextUse } from "./find.js";
import { latest } from "./lookup.js";
import { countCell, oddsCell } from "./odds.js";
import { childrenOf, MOST_LINES, outline } from "./outline.js";
import { frameLink } from "./places.js";
import { html } from "./render.js";
import { findables, recordings, state, update } from "./state.js";
import { agentName, counted, fullName, hasFailed, ownName } from "./words.js";

/** A larger tree is folded off its path, until the reader asks for all of it. */
const MOST_NODES_UNFOLDED = 10;

/**
 * The latest decision of each of the agent's trees, the very latest first. As in `in_force.rs`, that of
 * a step which has ended is left out, unless it is the very latest.
 * @param {Recording} recording
 */
export function decisionsInForce(recording) {
  const track = recording.tracks.get(state.agent);
  const last = latest(track?.decisions ?? [], state.frame);
  const each = [...(track?.decisionsByTree.values() ?? [])].flatMap((list) => latest(list, state.frame) ?? []);
  const ticked = latest(track?.ticks ?? [], state.frame)?.frame ?? 0;
  const standing = each.filter((decided) => decided === last || !decided.step || decided.step.end > ticked);
  return standing.sort((a, b) => b.frame - a.frame || Number(b === last) - Number(a === last));
}

/**
 * @param {Recording} recording
 * @returns {Child[]}
 */
export function treePanel(recording) {
  const track = recording.tracks.get(state.agent);
  const inForce = decisionsInForce(recording);
  if (track && inForce.length > 0) return inForce.map((decided) => explained(decided, track, recording));

  const first = track?.decisions[0];
  const note = first
    ? ["has made no decision yet. Its first is on ", frameLink(first.frame), "."]
    : ["asks no tree in this recording."];
  return [
    section([sideLabel(recording), "Decision"], html("p", { class: "faint" }, `${agentName(state.agent)} `, note)),
  ];
}

/**
 * @param {Decided} decided
 * @param {Track} track
 * @param {Recording} recording
 */
function explained(decided, track, recording) {
  const { frame, decision } = decided;
  const size = decision.tree.length;
  const canFold = size > MOST_NODES_UNFOLDED && size <= MOST_LINES;
  const isWhole = canFold ? state.showsWholeTree : size <= MOST_LINES;
  const fold = link(isWhole ? "fold" : "unfold", () => update({ showsWholeTree: !isWhole }));
  const title = [
    sideLabel(recording),
    faint(`${agentName(state.agent)} ${hasFailed(decision) ? "failed to decide at" : "decided"}`),
    html("span", { class: "decision" }, ownName(decision)),
    faint("on"),
    frameLink(frame),
    canFold && html("span", { class: "aside" }, fold),
  ];
  const columns = ["", "condition", "odds", "chosen"].map((text) => html("span", {}, text));
  const others = recordings.flatMap(decisionsInForce).map((other) => other.decision);
  const { lines, omitted } = outline(
    decision,
    others.filter(({ family }) => family === decision.family),
    isWhole,
  );
  return section(
    title,
    html(
      "div",
      { class: "nodes" },
      html("div", { class: "node heading" }, sawLine(decided, recording), columns),
      lines.map((line) => nodeLine(line, decision, track)),
    ),
    omitted > 0 && html("p", { class: "faint" }, `and ${counted(omitted)} more nodes`),
  );
}

/**
 * @param {Line} line
 * @param {Decision} decision
 * @param {Track} track
 */
function nodeLine(line, decision, track) {
  const { node, depth, isLit, isOpen, row } = line;
  const { name, source } = decision.tree[node];
  const isLeaf = !childrenOf(decision.tree)[node];
  const counts = track.countsIn(decision.tree);
  const findable = isLeaf && counts[node] > 0 && findables.get(`leaf ${fullName({ ...decision, reached: node })}`);
  const answer = isLit ? decision.answers[depth] : undefined;
  const asking = row && rowCondition(row, line.asked);
  // A file's rows say all that its source does.
  const showsSource = source !== null && !answer?.rows.length && (isOpen || !row);
  return html(
    "div",
    {
      class: `node ${row?.verdict ?? ""}${isLit ? " lit" : ""}${isLit && node === decision.reached ? " reached" : ""}`,
    },
    html(
      "span",
      { class: `name${isLeaf || isOpen ? "" : " folded"}`, style: indent(depth), title: name },
      findable ? link(name, () => findNextUse(findable, track)) : name,
    ),
    asking,
    showsSource &&
      html(
        "details",
        { "data-key": `${node} ${source}` },
        html("summary", { title: source }, source),
        html("pre", {}, source),
      ),
    oddsCell(line),
    (isLeaf || !isOpen) && countCell(counts[node], counts[0]),
    answer && answerNote(answer),
  );
}

/**
 * A row's `if` and its weight or score, with the values that they read.
 * @param {Row} row
 * @param {Answer | undefined} asked
 */
function rowCondition(row, asked) {
  const { guard, amount, verdict } = row;
  if (!guard && !amount) return undefined;
  const isWorkedOut = amount?.value && amount.value !== amount.source;
  const word = asked?.method === "best" ? "score" : "weight";
  return html(
    "div",
    { class: "asking" },
    guard &&
      html(
        "code",
        { class: `guard${verdict === "unasked" ? "" : verdict === "failed" ? " false" : " true"}` },
        `if ${guard.source}`,
      ),
    amount && html("code", {}, `${word} ${amount.source}${isWorkedOut ? ` = ${amount.value}` : ""}`),
    factsOfRow(row).map(factMarkup),
  );
}

/** @param {Answer} answer */
function answerNote({ rows, detail, situation, key }) {
  // A character rolls from its playhead, and needs no key.
  const roll = situation === null ? key && key !== "[]" && `rolled with the key ${key}` : `situation: ${situation}`;
  const note = [rows.length === 0 && detail, roll].filter(Boolean).join("; ");
  return note && html("code", { class: "note" }, note);
}
