// The keys, the buttons and playback.

import { goToDifference } from "./difference.js";
import { byId, inputById } from "./dom.js";
import { jumpToHit } from "./find.js";
import { revealAgent } from "./lanes.js";
import { neighbour } from "./lookup.js";
import { jumpTo } from "./places.js";
import { agents, goTo, recordings, state, step, update, whole, zoom } from "./state.js";
import { toggleTheme } from "./theme.js";

/**
 * Goes to the nearest mark in any of the lists.
 * @param {{ frame: number }[][]} lists
 * @param {number} direction
 */
function jump(lists, direction) {
  const frames = lists.flatMap((marks) => neighbour(marks, state.frame, direction)?.frame ?? []);
  if (frames.length > 0) jumpTo(direction < 0 ? Math.max(...frames) : Math.min(...frames));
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

/** @param {number} frames */
const pauseAndStep = (frames) => step(frames, { isPlaying: false });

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

/**
 * `run` is given -1 with shift, and 1 without. The help in page.html lists these.
 * @type {{ keys: string[], button?: string, run: (direction: number) => void }[]}
 */
const COMMANDS = [
  { keys: [" "], button: "play", run: playOrPause },
  { keys: ["arrowleft"], button: "previous-frame", run: (direction) => pauseAndStep(direction < 0 ? -10 : -1) },
  { keys: ["arrowright"], button: "next-frame", run: (direction) => pauseAndStep(direction < 0 ? 10 : 1) },
  { keys: ["[", ","], button: "previous-decision", run: () => jump(marksOfAgent("decisions"), -1) },
  { keys: ["]", "."], button: "next-decision", run: () => jump(marksOfAgent("decisions"), 1) },
  { keys: ["c"], run: (direction) => jump(changesOfAgent(), direction) },
  { keys: ["s"], run: (direction) => jump(marksOfAgent("stops"), direction) },
  { keys: ["r"], run: (direction) => jump(rollbackStarts, direction) },
  { keys: ["d"], run: goToDifference },
  { keys: ["home"], run: () => jumpTo(whole.start) },
  { keys: ["end"], run: () => jumpTo(whole.end) },
  { keys: ["arrowup"], run: () => changeAgent(-1) },
  { keys: ["arrowdown"], run: () => changeAgent(1) },
  { keys: ["+", "="], button: "zoom-in", run: () => zoom(0.5) },
  { keys: ["-"], button: "zoom-out", run: () => zoom(2) },
  { keys: ["0"], button: "zoom-all", run: () => update({ view: whole }) },
  { keys: ["/"], run: () => inputById("find").select() },
  { keys: ["n", "enter"], button: "next-hit", run: jumpToHit },
  { keys: [], button: "previous-hit", run: () => jumpToHit(-1) },
  { keys: ["t"], button: "theme", run: toggleTheme },
  { keys: ["?"], run: () => byId("help").togglePopover() },
];

/** The keys that work a control which the reader has tabbed to. One that was clicked leaves them to the page. */
const OWN_KEYS = {
  "button, summary": [" ", "enter"],
  select: [" ", "enter", "arrowup", "arrowdown", "home", "end"],
};

function listenToKeys() {
  /** @type {Element | null} */
  let clicked = null;
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element) clicked = target.closest(Object.keys(OWN_KEYS).join());
  });
  addEventListener("keydown", (event) => {
    const [target, key] = [event.target, event.key.toLowerCase()];
    if (key === "tab") clicked = null;
    if (!(target instanceof HTMLElement) || target instanceof HTMLInputElement) return;
    const isOwn = Object.entries(OWN_KEYS).some(([control, keys]) => target.matches(control) && keys.includes(key));
    const command = COMMANDS.find(({ keys }) => keys.includes(key));
    if (!command || (isOwn && target !== clicked) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (target === clicked) target.blur();
    state.isScrubbing = event.repeat;
    command.run(event.shiftKey ? -1 : 1);
  });
  for (const release of ["keyup", "blur"]) {
    addEventListener(release, () => state.isScrubbing && update({ isScrubbing: false }));
  }
}

export function listenToControls() {
  for (const { button, run } of COMMANDS) {
    if (button) byId(button).addEventListener("click", () => run(1));
  }
  listenToKeys();

  const frameBox = inputById("frame");
  // Or playback would overwrite what is being typed.
  frameBox.addEventListener("focus", () => {
    update({ isPlaying: false });
    frameBox.select();
  });
  frameBox.addEventListener("change", () => jumpTo(frameBox.value ? frameBox.valueAsNumber : state.frame));
  frameBox.addEventListener("keydown", ({ key }) => key === "Enter" && frameBox.blur());
}

export function showControls() {
  inputById("frame").value = String(state.frame);
  byId("play").ariaPressed = String(state.isPlaying);
}
