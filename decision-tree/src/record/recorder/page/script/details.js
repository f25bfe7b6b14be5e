// The panels below the timeline. Two recordings have a tree and an activity each, and share the rest.

/** @import { Recording } from "./recording.js" */
/** @import { Child } from "./render.js" */
import { activityPanel } from "./activity-panel.js";
import { byId } from "./dom.js";
import { areSame } from "./lookup.js";
import { picturePanel } from "./picture-panel.js";
import { render } from "./render.js";
import { isMoving, listeners, recordings, state } from "./state.js";
import { decisionsInForce, treePanel } from "./tree-panel.js";
import { valuesPanel } from "./values-panel.js";

/**
 * A panel is described again only when something that it `reads` has changed. Then the first row that
 * matches `reveals` is scrolled into view.
 * @type {{
 *   name: string,
 *   isShared?: boolean,
 *   make: (recording: Recording) => Child[],
 *   reads: () => unknown[],
 *   reveals?: string,
 * }[]}
 */
const PANELS = [
  {
    name: "tree",
    make: treePanel,
    reads: () => [state.agent, state.showsWholeTree, ...recordings.flatMap(decisionsInForce)],
    reveals: ".reached",
  },
  { name: "activity", make: activityPanel, reads: () => [state.agent, state.frame] },
  {
    name: "picture",
    isShared: true,
    make: picturePanel,
    reads: () => [state.agent, state.frame, state.yPointsDown, state.fitsFrame, state.hidden],
  },
  {
    name: "values",
    isShared: true,
    make: valuesPanel,
    reads: () => [state.agent, state.frame, state.view.start, state.view.end, isMoving()],
    reveals: ".differs",
  },
];

/** With no more values than this, their column is shared with the picture. */
const FEW_VALUES = 3;

function chooseLayout() {
  const { tracks } = recordings[0];
  const own = [...tracks].reduce((most, [agent, { mostValues }]) => (agent ? Math.max(most, mostValues) : most), 0);
  const values = own + (tracks.get("")?.mostValues ?? 0);
  document.body.className = recordings.length > 1 ? "two" : values > FEW_VALUES ? "" : "few-values";
  document.body.style.setProperty("--values", String(values));
}

export function addDetails() {
  chooseLayout();
  for (const { name, isShared, make, reads, reveals } of PANELS) {
    const panels = recordings.slice(0, isShared ? 1 : 2).map((_, side) => {
      const panel = byId("details").appendChild(document.createElement("div"));
      panel.className = `panel ${name}`;
      panel.style.gridArea = name + (side || "");
      return panel;
    });
    keepInStep(panels);
    /** @type {unknown[]} */
    let shown = [];
    listeners.push(() => {
      const read = reads();
      if (areSame(read, shown)) return;
      shown = read;
      for (const [side, panel] of panels.entries()) render(panel, make(recordings[side]));
      // Later, as measuring now would lay the page out once more for each move.
      if (reveals) requestAnimationFrame(() => reveal(panels, reveals));
    });
  }
}

/** Where the script last scrolled each panel to, which tells its scrolling from the reader's. @type {Map<Element, number>} */
const scrolledTo = new Map();

/** @type {(panel: Element, top: number) => void} */
function scrollPanel(panel, top) {
  panel.scrollTop = top;
  scrolledTo.set(panel, panel.scrollTop);
}

/**
 * What the reader scrolls or unfolds in one panel follows in the other.
 * @param {HTMLElement[]} panels
 */
function keepInStep(panels) {
  for (const [side, panel] of panels.length > 1 ? panels.entries() : []) {
    const other = panels[1 - side];
    panel.addEventListener("scroll", () => {
      if (scrolledTo.get(panel) === panel.scrollTop) return;
      scrolledTo.delete(panel);
      scrollPanel(other, panel.scrollTop);
    });
    /** @param {Event} event */
    const unfold = ({ target }) => {
      if (!(target instanceof HTMLDetailsElement) || !target.dataset.key) return;
      for (const twin of other.querySelectorAll("details")) {
        if (twin.dataset.key === target.dataset.key) twin.open = target.open;
      }
    };
    panel.addEventListener("toggle", unfold, { capture: true });
  }
}

/**
 * Scrolls as little from the top as shows each panel's row, and both panels alike where that hides neither.
 * @param {HTMLElement[]} panels
 * @param {string} selector
 */
function reveal(panels, selector) {
  const ranges = panels.flatMap((panel) => {
    const row = panel.querySelector(selector);
    if (!(row instanceof HTMLElement)) return [];
    const headings = [...(row.closest("section")?.querySelectorAll("h2, .heading") ?? [])];
    const covered = headings.reduce((sum, { clientHeight }) => sum + clientHeight, 0);
    const least = row.offsetTop + row.offsetHeight + 6 - panel.clientHeight;
    return { panel, least, most: row.offsetTop - covered };
  });
  const top = Math.max(...ranges.map(({ least }) => least));
  for (const { panel, most } of ranges) scrollPanel(panel, Math.min(top, most));
}
