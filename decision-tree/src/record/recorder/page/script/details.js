// The panels below the timeline: a set for each recording.

/** @import { Child } from "./dom.js" */
/** @import { Recording } from "./recording.js" */
import { activityPanel } from "./activity-panel.js";
import { byId, faint, fragment, html, link } from "./dom.js";
import { areSame } from "./lookup.js";
import { picturePanel } from "./picture-panel.js";
import { difference, goTo, listeners, recordings, state } from "./state.js";
import { decisionsInForce, treePanel } from "./tree-panel.js";
import { valuesPanel } from "./values-panel.js";
import { agentName } from "./words.js";

/**
 * A panel is made again only when something that it `reads` has changed, so that what the reader
 * has unfolded or selected in it stays.
 * @type {{ name: string, make: (recording: Recording) => Child[], reads: (recording: Recording) => unknown[] }[]}
 */
const PANELS = [
  { name: "tree", make: treePanel, reads: (recording) => [state.agent, ...decisionsInForce(recording)] },
  { name: "activity", make: activityPanel, reads: () => [state.agent, state.frame] },
  { name: "picture", make: picturePanel, reads: () => [state.frame, state.yPointsDown, state.fitsFrame, state.hidden] },
  { name: "values", make: valuesPanel, reads: () => [state.agent, state.frame, state.view] },
];

export function addDetails() {
  const sides = recordings.map((recording) => {
    const panels = PANELS.map(({ name, make, reads }) => {
      const panel = html("section", { class: `panel ${name}`, style: `grid-area: ${name}` });
      /** @type {unknown[]} */
      let shown = [];
      listeners.push(() => {
        const read = reads(recording);
        if (areSame(read, shown)) return;
        shown = read;
        panel.replaceChildren(fragment(make(recording)));
        const leaf = panel.querySelector(".reached");
        // Later, as measuring it now would lay the page out once more for each move.
        if (leaf instanceof HTMLElement) requestAnimationFrame(() => reveal(leaf, panel));
      });
      return panel;
    });
    return html("div", { class: "side" }, ...panels);
  });
  byId("details").append(...sides);
  for (const side of sides) {
    side.addEventListener("scroll", () => {
      for (const other of sides) if (other !== side && side.matches(":hover")) other.scrollTop = side.scrollTop;
    });
  }
  if (recordings.length > 1) addDifference();
}

/** @type {(row: HTMLElement, panel: HTMLElement) => void} */
function reveal(row, panel) {
  if (row.isConnected) panel.scrollTop = row.offsetTop + 2 * row.offsetHeight - panel.clientHeight;
}

export function goToDifference() {
  if (difference) goTo(difference.frame, { agent: difference.agent });
}

function addDifference() {
  const banner = byId("difference");
  banner.hidden = false;
  if (!difference) {
    const overlap = recordings[0].frames.some(({ number }) => recordings[1].frame(number));
    const verdict = overlap ? "agree on every frame that both hold" : "have no frame in common";
    banner.append(html("p", {}, `The recordings ${verdict}.`));
    return;
  }
  const where = link(`on frame ${difference.frame}, for ${agentName(difference.agent)}`, goToDifference);
  const sides = difference.sides.map((text, side) =>
    html("code", {}, faint(`${recordings[side].label}: `), text.replaceAll("\n", "; ") || "none of that"),
  );
  banner.append(html("p", {}, html("b", {}, "First difference "), where), ...sides);
}
