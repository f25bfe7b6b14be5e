// The banner that says where two recordings part.

import { byId, link, sideLabel } from "./dom.js";
import { jumpTo } from "./places.js";
import { html, render } from "./render.js";
import { agents, difference, recordings, state } from "./state.js";

/** The game's own values are shown with any agent. */
export const differingAgent = () => agents.find((agent) => agent === difference?.agent);

export function goToDifference() {
  if (difference) jumpTo(difference.frame, { agent: differingAgent() ?? state.agent });
}

export function addDifference() {
  const banner = byId("difference");
  banner.hidden = false;
  if (!difference) {
    const overlap = recordings[0].frames.some(({ number }) => recordings[1].frame(number));
    const verdict = overlap ? "agree on every frame that both hold" : "have no frame in common";
    render(banner, [html("p", {}, `The recordings ${verdict}.`)]);
    return;
  }
  const where = link(`on frame ${difference.frame}, for ${difference.agent || "the game"}`, goToDifference);
  const sides = difference.sides.map((text, side) =>
    html("code", { title: text }, sideLabel(recordings[side]), text.replaceAll("\n", "; ") || "none of that"),
  );
  render(banner, [html("p", {}, html("b", {}, "First difference "), where), ...sides]);
}
