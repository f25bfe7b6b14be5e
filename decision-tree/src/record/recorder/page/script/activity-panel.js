// What is running, what happened on this frame, and what a rollback took back.

/** @import { Recording, Track } from "./recording.js" */
/** @import { Child } from "./render.js" */
/** @import { Turn } from "./unpack.js" */
import { stillRunning } from "./calls.js";
import { faint, hue, indent, section, sideLabel, swatch } from "./dom.js";
import { countWhile, latest } from "./lookup.js";
import { frameLink } from "./places.js";
import { turnOf } from "./recording.js";
import { html } from "./render.js";
import { rolledBack } from "./rollback.js";
import { state } from "./state.js";
import { agentName, depthOf, eventLines, sentence } from "./words.js";

const INPUTS_SHOWN = 10;

/**
 * @param {Recording} recording
 * @returns {Child[]}
 */
export function activityPanel(recording) {
  const frame = recording.frame(state.frame);
  const turn = turnOf(frame, state.agent);
  const track = recording.tracks.get(state.agent);
  const ticked = frame && latest(track?.ticks ?? [], state.frame);
  const running = ticked ? runningRows(ticked.turn) : [];
  const isStale = ticked && ticked.frame < state.frame && running.length > 0;
  const events = turn ? eventLines(turn) : [];
  const stop = latest(track?.stops ?? [], state.frame);
  const absence = frame
    ? `Nothing was recorded for ${agentName(state.agent)} on this frame.`
    : "The recording does not hold this frame.";
  const versions = recording.abandoned(state.frame).toReversed();
  return [
    frame?.panicked && section([html("span", { class: "stop" }, "This frame panicked")]),
    track && frame && inputHistory(track),
    html("div", {}, ...versions.map((version) => rolledBack(version, frame))),
    section(
      [sideLabel(recording), "Running", isStale && faint("when last ticked, on"), isStale && frameLink(ticked.frame)],
      running.length > 0 ? running : html("p", { class: "faint" }, turn ? "No behaviour is running." : absence),
    ),
    events.length > 0 &&
      section(
        ["On this frame"],
        events.map(({ text, depth, tone }) => html("p", { class: tone, style: indent(depth) }, text)),
      ),
    stop && section(["Latest stop", faint("on"), frameLink(stop.frame)], html("p", {}, sentence(stop.call))),
  ];
}

/**
 * The latest inputs, as a training mode shows them: each with the frames for which it has been held.
 * @param {Track} track
 */
function inputHistory({ inputs }) {
  const count = countWhile(inputs, ({ frame }) => frame <= state.frame);
  const runs = inputs.slice(Math.max(0, count - INPUTS_SHOWN), count).map(({ frame, end, input }) => {
    const held = Math.min(end, state.frame + 1) - frame;
    const attributes = { title: `${input}, from frame ${frame}`, "aria-current": String(end > state.frame) };
    return html("li", attributes, html("code", {}, input), held > 1 && html("span", { class: "held" }, `×${held}`));
  });
  return inputs.length > 0 && html("div", { class: "inputs" }, html("b", {}, "Input"), html("ol", {}, runs.reverse()));
}

/** @param {Turn} turn */
function runningRows(turn) {
  return stillRunning(turn.calls).map(({ parent, name, file, outcome }) => {
    const { line, action, locals } = outcome;
    const above = parent === null ? undefined : turn.calls[parent].outcome;
    const isPassedOn = above?.kind === "yielded" && above.action === action;
    return html(
      "div",
      { class: "call", style: indent(depthOf(turn, parent)) },
      html("b", {}, swatch(hue("behaviour", name)), name),
      action !== null && !isPassedOn && html("code", { class: "decision" }, `yields ${action}`),
      ...locals.map((local) => html("code", {}, faint(`${local.name} = `), local.value)),
      html("span", { class: "place", title: `${file}:${line}` }, `${file.split(/[\\/]/).at(-1)}:${line}`),
    );
  });
}
