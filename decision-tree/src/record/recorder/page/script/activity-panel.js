// What is running, what happened on this frame, and what a rollback took back.

/** @import { Child } from "./dom.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Abandoned, Frame, Turn } from "./unpack.js" */
import { stillRunning } from "./calls.js";
import { faint, fragment, html, hue, indent, swatch } from "./dom.js";
import { latest } from "./lookup.js";
import { turnOf } from "./recording.js";
import { frameLink, state } from "./state.js";
import { agentName, depthOf, eventLines, sentence } from "./words.js";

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
  return [
    frame?.panicked && html("h2", { class: "stop" }, "This frame panicked"),
    ...recording
      .abandoned(state.frame)
      .toReversed()
      .flatMap((version) => rolledBack(version, frame)),
    html("h2", {}, "Running", isStale && fragment([faint("when last ticked, on"), frameLink(ticked.frame)])),
    running.length > 0 ? fragment(running) : html("p", { class: "faint" }, turn ? "No behaviour is running." : absence),
    events.length > 0 && html("h2", {}, "On this frame"),
    ...events.map(({ text, depth, tone }) => html("p", { class: tone, style: indent(depth) }, text)),
    stop && html("h2", {}, "Latest stop", faint("on"), frameLink(stop.frame)),
    stop && html("p", {}, sentence(stop.call)),
  ];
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

/**
 * All that a frame holds of the chosen agent, and of the game around it.
 * @param {Frame | undefined} frame
 */
function summary(frame) {
  const turns = [...new Set([state.agent, ""])].flatMap((agent) => turnOf(frame, agent) ?? []);
  return turns.flatMap((turn) => {
    const running = stillRunning(turn.calls);
    const locals = running.flatMap(({ outcome }) => outcome.locals);
    return [
      ...eventLines(turn).map(({ text }) => text),
      ...(running.length > 1 ? [running.map(({ name }) => name).join(" › ")] : []),
      ...running.filter(({ parent }) => parent === null).map(sentence),
      ...[...locals, ...turn.values].map(({ name, value }) => `${name} = ${value}`),
    ];
  });
}

/**
 * @param {Abandoned} version
 * @param {Frame | undefined} survivor
 */
function rolledBack({ from, to, frame }, survivor) {
  const [before, after] = [summary(frame), summary(survivor)];
  /** @type {(title: string, lines: string[], others: Set<string>) => HTMLElement} */
  const column = (title, lines, others) =>
    html(
      "div",
      {},
      html("h3", {}, title),
      ...lines.map((line) => html("p", { class: others.has(line) ? "faint" : "changed" }, line)),
    );

  const isAlike = survivor && before.join("\n") === after.join("\n");
  return [
    html("h2", { class: "rollback" }, "Rollback", faint(`from frame ${from} to ${to}`)),
    isAlike
      ? html(
          "p",
          { class: "faint" },
          `${agentName(state.agent)} did the same both times. Another agent or the picture changed.`,
        )
      : html(
          "div",
          { class: "versions" },
          column("Played before", before, new Set(after)),
          column(survivor ? "Replaced by" : "Not played again", after, new Set(before)),
        ),
  ];
}
