// The keys, the buttons, playback and the address.

import { goToDifference } from "./details.js";
import { byId, inputById } from "./dom.js";
import { jumpToHit } from "./find.js";
import { HEAD, lanes, scroller } from "./lanes.js";
import { neighbour } from "./lookup.js";
import { agents, goTo, recordings, state, step, update, whole, zoom } from "./state.js";

/**
 * Goes to the nearest mark in any of the lists.
 * @param {{ frame: number }[][]} lists
 * @param {number} direction
 */
function jump(lists, direction) {
  const frames = lists.flatMap((marks) => neighbour(marks, state.frame, direction)?.frame ?? []);
  if (frames.length > 0) goTo(direction < 0 ? Math.max(...frames) : Math.min(...frames));
}

/** @param {"decisions" | "stops"} kind */
const marksOfAgent = (kind) => recordings.map(({ tracks }) => tracks.get(state.agent)?.[kind] ?? []);

const changesOfAgent = () =>
  recordings.flatMap(({ tracks }) => [...(tracks.get(state.agent)?.changesByTree.values() ?? [])]);

const rollbackStarts = recordings.map(({ rollbacks }) =>
  rollbacks.filter(({ frame }, index) => rollbacks[index - 1]?.frame !== frame - 1),
);

/** @param {number} direction */
function changeAgent(direction) {
  update({ agent: agents.at((agents.indexOf(state.agent) + direction) % agents.length) ?? "" });
  revealAgent();
}

function revealAgent() {
  const own = lanes.filter(({ agent }) => agent === state.agent);
  if (own.length === 0) return;
  const least = own[own.length - 1].bottom - scroller.clientHeight;
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, least), own[0].top - HEAD);
}

let playback = 0;

function playOrPause() {
  cancelAnimationFrame(playback);
  if (!state.isPlaying && state.frame === whole.end - 1) goTo(whole.start);
  update({ isPlaying: !state.isPlaying });

  let [before, owed] = [performance.now(), 0];
  /** @param {number} now */
  const tick = (now) => {
    if (!state.isPlaying) return;
    // A tab that was hidden should not leap ahead.
    owed += (Math.max(0, Math.min(now - before, 250)) / 1000) * Number(inputById("speed").value);
    before = now;
    if (owed >= 1) step(Math.floor(owed));
    owed %= 1;
    if (state.frame === whole.end - 1) update({ isPlaying: false });
    playback = requestAnimationFrame(tick);
  };
  playback = requestAnimationFrame(tick);
}

/** @param {boolean} isDark */
export function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  update({});
}

/**
 * `run` is given -1 with shift, and 1 without. The help in page.html lists these.
 * @type {{ keys: string[], button?: string, run: (direction: number) => void }[]}
 */
const COMMANDS = [
  { keys: [" "], button: "play", run: playOrPause },
  { keys: ["arrowleft"], button: "previous-frame", run: (direction) => step(direction < 0 ? -10 : -1) },
  { keys: ["arrowright"], button: "next-frame", run: (direction) => step(direction < 0 ? 10 : 1) },
  { keys: ["[", ","], button: "previous-decision", run: () => jump(marksOfAgent("decisions"), -1) },
  { keys: ["]", "."], button: "next-decision", run: () => jump(marksOfAgent("decisions"), 1) },
  { keys: ["c"], run: (direction) => jump(changesOfAgent(), direction) },
  { keys: ["s"], run: (direction) => jump(marksOfAgent("stops"), direction) },
  { keys: ["r"], run: (direction) => jump(rollbackStarts, direction) },
  { keys: ["d"], run: goToDifference },
  { keys: ["home"], run: () => goTo(whole.start) },
  { keys: ["end"], run: () => goTo(whole.end) },
  { keys: ["arrowup"], run: () => changeAgent(-1) },
  { keys: ["arrowdown"], run: () => changeAgent(1) },
  { keys: ["+", "="], button: "zoom-in", run: () => zoom(0.5) },
  { keys: ["-"], button: "zoom-out", run: () => zoom(2) },
  { keys: ["0"], button: "zoom-all", run: () => update({ view: whole }) },
  { keys: ["/"], run: () => inputById("find").select() },
  { keys: ["n"], button: "next-hit", run: jumpToHit },
  { keys: [], button: "previous-hit", run: () => jumpToHit(-1) },
  { keys: ["t"], button: "theme", run: () => setTheme(document.documentElement.dataset.theme !== "dark") },
  { keys: ["?"], run: () => byId("help").togglePopover() },
];

export function listenToControls() {
  for (const { button, run } of COMMANDS) {
    if (button) byId(button).addEventListener("click", () => run(1));
  }
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const command = COMMANDS.find(({ keys }) => keys.includes(event.key.toLowerCase()));
    if (!command) return;
    event.preventDefault();
    state.isScrubbing = event.repeat;
    command.run(event.shiftKey ? -1 : 1);
  });
  addEventListener("keyup", () => state.isScrubbing && update({ isScrubbing: false }));

  const frameBox = inputById("frame");
  frameBox.addEventListener("change", () => goTo(frameBox.value ? frameBox.valueAsNumber : state.frame));
  frameBox.addEventListener("keydown", ({ key }) => key === "Enter" && frameBox.blur());
  byId("speed").addEventListener("change", () => byId("speed").blur());
  addEventListener("hashchange", () => followAddress(location.hash));
}

export function showControls() {
  inputById("frame").value = String(state.frame);
  byId("play").ariaPressed = String(state.isPlaying);
  // Browsers allow only so many changes of address a second.
  if (state.isPlaying || state.isScrubbing) return;
  const hash = `#${new URLSearchParams({ frame: String(state.frame), agent: state.agent })}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}

/** @param {string} hash Such as `#frame=312&agent=left`, or `#312`. */
export function followAddress(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const frame = Number.parseInt(fields.get("frame") ?? hash.slice(1), 10);
  const agent = agents.find((name) => name === fields.get("agent")) ?? state.agent;
  goTo(Number.isNaN(frame) ? state.frame : frame, { agent });
  revealAgent();
}
