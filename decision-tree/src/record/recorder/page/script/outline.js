// Which lines of a tree are shown for a decision, and in what order.

/** @import { Answer, Decision, Named, Row, TreeNode } from "./unpack.js" */
import { entry } from "./lookup.js";
import { namesOnPath, pathOf } from "./words.js";

/** Past this many lines only the path goes on, and of a longer path only its end is shown. */
export const MOST_LINES = 300;

/**
 * A node, as its parent offered it. One that a file names in two rows has two lines.
 * @typedef {object} Line
 * @property {number} node
 * @property {number} depth
 * @property {boolean} isLit It is on the path.
 * @property {boolean} isOpen Its children follow.
 * @property {Answer} [asked] Its parent's answer, if that is on the path.
 * @property {Row} [row]
 * @property {Named[]} [offers] Its weights or scores in that answer.
 */

/** @type {Map<TreeNode[], Map<string, number>[]>} */
const childrenByTree = new Map();

/**
 * For each node, its children by name.
 * @param {TreeNode[]} tree
 */
export const childrenOf = (tree) =>
  entry(childrenByTree, tree, () => {
    /** @type {Map<string, number>[]} */
    const children = [];
    for (const [node, { name, parent }] of tree.entries()) {
      if (parent === null) continue;
      children[parent] ??= new Map();
      children[parent].set(name, node);
    }
    return children;
  });

/**
 * The nodes of `tree` that the path of a decision passes, as far as it has them.
 * @param {TreeNode[]} tree
 * @param {Decision} decision
 */
function nodesLike(tree, decision) {
  const nodes = [0];
  for (const name of namesOnPath(decision).slice(1)) {
    const child = childrenOf(tree)[nodes[nodes.length - 1]]?.get(name);
    if (child === undefined) break;
    nodes.push(child);
  }
  return nodes;
}

/**
 * A node's children: a file's rows in the order they were asked, or else as the tree lists them.
 * @param {Map<string, number>} children
 * @param {Answer | undefined} asked
 * @returns {Pick<Line, "node" | "row" | "offers">[]}
 */
function offered(children, asked) {
  /** @type {Map<string, Named[]>} */
  const offers = new Map();
  for (const candidate of asked?.candidates ?? []) entry(offers, candidate.name, () => []).push(candidate);
  if (!asked?.rows.length) return [...children].map(([name, node]) => ({ node, offers: offers.get(name) }));
  return asked.rows.flatMap((row) => {
    const [node, applies] = [children.get(row.name), row.verdict === "taken" || row.verdict === "passed"];
    return node === undefined ? [] : { node, row, offers: applies ? offers.get(row.name)?.splice(0, 1) : undefined };
  });
}

/**
 * The nodes on the path are open, and so are those on the path of the other recording, to line the two up.
 * @param {Decision} decision
 * @param {Decision[]} others
 * @param {boolean} isWhole Every node is open.
 */
export function outline(decision, others, isWhole) {
  const { tree, answers } = decision;
  const [path, children] = [pathOf(decision), childrenOf(tree)];
  const wanted = new Set(others.flatMap((other) => nodesLike(tree, other)));
  const opened = new Set();

  /** @type {Line[]} */
  const lines = [];
  let omitted = 0;
  /** @type {Omit<Line, "isLit" | "isOpen">[]} */
  const waiting = [{ node: 0, depth: 0 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, depth, row } = next;
    const isOnPath = path[depth] === node;
    const isLit = isOnPath && (!row || row.verdict === "taken");
    const isOpen = isLit || (!isOnPath && !opened.has(node) && (isWhole || wanted.has(node)));
    const fits = depth >= path.length - MOST_LINES && (isLit || lines.length < MOST_LINES);
    if (fits) lines.push({ ...next, isLit, isOpen });
    else omitted++;
    if (!isOpen || !children[node]) continue;
    opened.add(node);
    const asked = isLit ? answers[depth] : undefined;
    for (const child of offered(children[node], asked).reverse()) waiting.push({ ...child, depth: depth + 1, asked });
  }
  return { lines, omitted };
}
