// The tree, with the path in force lit.

/** @import { Decided, Recording, Track } from "./recording.js" */
/** @import { Child, Markup } from "./render.js" */
/** @import { Answer, Decision } from "./unpack.js" */
import { faint, indent, link, section, sideLabel } from "./dom.js";
import { findNextUse } from "./find.js";
import { entry, latest } from "./lookup.js";
import { frameLink } from "./places.js";
import { html } from "./render.js";
import { findables, state } from "./state.js";
import { agentName, counted, fullName, hasFailed, ownName, pathOf } from "./words.js";

/** A larger tree shows its path and the children along it, and a longer path only its end. */
const MOST_NODES = 300;

/**
 * The latest decision of each of the agent's trees, the very latest first.
 * @param {Recording} recording
 */
export function decisionsInForce(recording) {
  const track = recording.tracks.get(state.agent);
  const last = latest(track?.decisions ?? [], state.frame);
  const each = [...(track?.decisionsByTree.values() ?? [])].flatMap((list) => latest(list, state.frame) ?? []);
  return each.sort((a, b) => b.frame - a.frame || Number(b === last) - Number(a === last));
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
function explained({ frame, decision }, track, recording) {
  const title = [
    sideLabel(recording),
    faint(`${agentName(state.agent)} ${hasFailed(decision) ? "failed to decide at" : "decided"}`),
    html("span", { class: "decision" }, ownName(decision)),
    faint("on"),
    frameLink(frame),
  ];
  const columns = ["", "condition", "odds", "chosen"].map((text) => html("span", {}, text));
  const heading = html("div", { class: "node heading" }, ...columns);
  return section(title, html("div", { class: "nodes" }, heading, nodeRows(decision, track)));
}

/**
 * @param {Decision} decision
 * @param {Track} track
 */
function nodeRows(decision, track) {
  const { tree, answers, reached } = decision;
  const path = pathOf(decision);
  const depthOnPath = new Map(path.map((node, depth) => [node, depth]));
  const odds = answers.map(oddsByName);
  const counts = entry(track.counts, tree, () => new Map());
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);

  /** @type {number[]} */
  const depths = [];
  /** @type {Child[]} */
  const rows = [];
  for (const [node, { name, parent, source }] of tree.entries()) {
    depths.push(parent === null ? 0 : depths[parent] + 1);
    const isLit = depthOnPath.has(node);
    const parentDepth = depthOnPath.get(parent ?? -1);
    const isNear = isLit || (parentDepth !== undefined && rows.length < MOST_NODES);
    if (tree.length > MOST_NODES && !(isNear && depths[node] >= path.length - MOST_NODES)) continue;

    const isLeaf = tree[node + 1]?.parent !== node;
    const count = counts.get(node) ?? 0;
    const findable = count > 0 && findables.get(`leaf ${fullName({ ...decision, reached: node })}`);
    const answer = isLit ? answers[depths[node]] : undefined;
    const note = [answer?.detail, answer?.key && `rolled with the key ${answer.key}`].filter(Boolean).join("; ");
    rows.push(
      html(
        "div",
        { class: `node${isLit ? " lit" : ""}${node === reached ? " reached" : ""}` },
        html(
          "span",
          { class: "name", style: indent(depths[node]), title: name },
          findable ? link(name, () => findNextUse(findable, track)) : name,
        ),
        source !== null &&
          html(
            "details",
            { "data-key": `${node} ${source}` },
            html("summary", { title: source }, source),
            html("pre", {}, source),
          ),
        odds[parentDepth ?? -1]?.(name),
        isLeaf && countMeter(count, total),
        note && html("code", { class: "note" }, note),
      ),
    );
  }
  const left = tree.length - rows.length;
  return [
    ...rows,
    left > 0 && html("p", { class: "faint", style: "grid-column: 1 / -1" }, `and ${counted(left)} more nodes`),
  ];
}

/**
 * Gives the cell with a child's odds or score, if the answer listed it.
 * @param {Answer} answer
 * @returns {(name: string) => Markup | undefined}
 */
function oddsByName({ method, candidates }) {
  /** A name may be listed twice. @type {Map<string, string[]>} */
  const listed = new Map();
  for (const { name, value } of candidates) entry(listed, name, () => []).push(value);
  const total = candidates.reduce((sum, { value }) => sum + Number(value), 0);
  const highest = candidates.reduce((most, { value }) => Math.max(most, Number(value) || 0), 0);

  return (name) => {
    const values = listed.get(name);
    if (!values) return undefined;
    if (method === "best")
      return meter("odds", `score ${values.join(", ")}`, Number(values[0]) / highest, "The highest wins");
    const weight = values.reduce((sum, value) => sum + Number(value), 0);
    // With no weight at all, the first is picked.
    const share = total > 0 ? weight / total : Number(name === candidates[0].name);
    return meter("odds", percent(share), share, `A weight of ${weight} in ${total}`);
  };
}

/**
 * Never rounds "rarely" to "never", or "nearly always" to "always".
 * @param {number} share
 */
function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

/** @type {(kind: string, text: string, share: number, title: string) => Markup} */
const meter = (kind, text, share, title) =>
  html("span", { class: `meter ${kind}`, style: `--share: ${Math.max(0, share * 100) || 0}%`, title }, text);

/** @type {(count: number, total: number) => Markup} */
const countMeter = (count, total) =>
  meter("count", count ? `${counted(count)}×` : "never", count / total, `${percent(count / total)} of the decisions`);
