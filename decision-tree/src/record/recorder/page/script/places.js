// The address and the browser's history. A jump is a place that Back returns from; a step is not.

import { link } from "./dom.js";
import { revealAgent } from "./lanes.js";
import { agents, goTo, isMoving, state } from "./state.js";

const address = () => `#${new URLSearchParams({ frame: String(state.frame), agent: state.agent })}`;

/** The address still holds the place that a jump is leaving. */
let isJumping = false;

/**
 * Pauses, and goes to a frame. A drag or a held key is one jump.
 * @param {number} frame
 * @param {Partial<typeof state>} changes
 */
export function jumpTo(frame, changes = {}) {
  const isFirst = !state.isScrubbing;
  if (isFirst) writeAddress();
  isJumping = true;
  goTo(frame, { isPlaying: false, ...changes });
  isJumping = false;
  if (isFirst && address() !== location.hash) history.pushState(null, "", address());
  // A lane that has been grabbed must not move under the mouse.
  if (!changes.isScrubbing) revealAgent();
}

/** @param {number} frame */
export const frameLink = (frame) => link(`frame ${frame}`, () => jumpTo(frame));

function writeAddress() {
  if (address() !== location.hash) history.replaceState(null, "", address());
}

/** Not while moving, since browsers allow only so many changes of address a second. */
export function showAddress() {
  if (!isMoving() && !isJumping) writeAddress();
}

/** Goes to an address such as `#frame=312&agent=left`, or `#312`. */
export function followAddress() {
  const hash = location.hash.slice(1);
  const fields = new URLSearchParams(hash);
  const frame = Number.parseInt(fields.get("frame") ?? hash, 10);
  const agent = agents.find((name) => name === fields.get("agent")) ?? state.agent;
  goTo(Number.isNaN(frame) ? state.frame : frame, { agent, isPlaying: false });
  revealAgent();
}
