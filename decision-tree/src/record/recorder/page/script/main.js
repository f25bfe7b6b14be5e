// Starts the page.

/** @import { Child } from "./render.js" */
import { listenToControls, showControls } from "./controls.js";
import { addDetails } from "./details.js";
import { addDifference, differingAgent } from "./difference.js";
import { byId, hue } from "./dom.js";
import { listenToFind, showHitCount } from "./find.js";
import { scroller } from "./lanes.js";
import { followAddress, showAddress } from "./places.js";
import { listenToPointer } from "./pointer.js";
import { html, render } from "./render.js";
import { agents, difference, findables, frameNumbers, listeners, recordings, state, viewOf, whole } from "./state.js";
import { followTheme } from "./theme.js";
import { drawTimeline, showTimeline } from "./timeline.js";
import { listenToTip, showTip } from "./tip.js";

/** Ten seconds at 60 frames a second: about as many as still have room for names. */
const FRAMES_AT_FIRST = 600;

followTheme();

/** @type {(title: string, ...advice: Child[]) => void} */
function sayEmpty(title, ...advice) {
  render(byId("details"), [
    html("div", { class: "empty" }, html("h2", {}, title), html("p", { class: "faint" }, advice)),
  ]);
}

const wrapper = html("code", {}, "recorder.frame(number, || ..)");
if (frameNumbers.length === 0) {
  sayEmpty("This recording is empty", "Wrap each frame of the game in ", wrapper, ".");
} else if (agents.length === 0 && !recordings.some(({ frames }) => frames.some(({ panicked }) => panicked))) {
  const title = `Nothing was reported on frames ${whole.start} to ${whole.end - 1}`;
  sayEmpty(title, "Trees and behaviours are heard inside ", wrapper, ", and only on its thread.");
} else {
  // In their own order, so that their colours do not depend on where the page opens.
  for (const agent of agents) hue("agent", agent);
  for (const { bounds } of recordings) for (const name of bounds.keys()) hue("rectangle", name);
  for (const findable of findables.values()) {
    if (findable.kind === "behaviour" || findable.kind === "leaf") hue(findable.kind, findable.own);
  }
  byId("extent").textContent = `of ${whole.start} to ${whole.end - 1}`;
  byId("frame").style.setProperty("--digits", String(String(whole.end).length));
  // First, since it measures the page, which is quick before the rest has changed.
  listeners.push(showTimeline);
  addDetails();
  if (recordings.length > 1) addDifference();
  listeners.push(showControls, showHitCount, showAddress, showTip);
  listenToControls();
  listenToFind();
  listenToPointer();
  listenToTip();
  addEventListener("hashchange", followAddress);
  scroller.addEventListener("scroll", drawTimeline);
  addEventListener("resize", drawTimeline);

  state.agent =
    differingAgent() ?? agents.find((agent) => recordings[0].tracks.get(agent)?.decisions.length) ?? state.agent;
  state.frame = difference?.frame ?? recordings[0].tracks.get(state.agent)?.decisions[0]?.frame ?? whole.start;
  state.view = viewOf(state.frame - FRAMES_AT_FIRST / 2, FRAMES_AT_FIRST);
  followAddress();
}
