// The rectangles, as a picture of the game.

/** @import { Area, Recording } from "./recording.js" */
/** @import { Child } from "./render.js" */
/** @import { Frame, Rectangle } from "./unpack.js" */
import { faint, hue, ink, link, sideLabel, swatch } from "./dom.js";
import { Bounds, canBeDrawn, turnOf } from "./recording.js";
import { html } from "./render.js";
import { recordings, state, update } from "./state.js";
import { agentName, lateness } from "./words.js";

/** SVG draws nothing of a rectangle with no width or height, which a game means as a line. */
const HAIR = 0.001;
/** Up to this many, the key lists the names of all frames, so that it holds still during playback. */
const MOST_KEPT_NAMES = 16;

/** The box round all the rectangles of each name. */
const extents = recordings.flatMap(({ bounds }) => [...bounds].map(([name, { area }]) => ({ name, ...area })));
const everyName = [...new Set(extents.map(({ name }) => name))];

/**
 * Two recordings are drawn side by side, to one scale.
 * @returns {Child[]}
 */
export function picturePanel() {
  if (extents.length === 0) {
    const advice = html("p", { class: "faint" }, html("code", {}, "record::rectangle"), " draws the game here.");
    return [html("h2", {}, "Picture"), advice];
  }
  const scenes = recordings.map(sceneOf);
  const box = viewBox(
    state.fitsFrame ? scenes.flatMap(({ drawn, gone, seen }) => [...drawn, ...gone, ...seen]) : extents.filter(isShown),
  );
  const pictures = scenes.map(({ drawn, gone, seen }, side) => {
    const flipped = { transform: `scale(1 ${state.yPointsDown ? 1 : -1})` };
    const picture = html(
      "svg",
      { viewBox: box },
      html("g", flipped, shapes(gone, "abandoned"), shapes(drawn), shapes(seen, "ghost")),
    );
    const dashes = gone.length > 0 && html("span", { class: "dashes rollback" }, "dashed: rolled back");
    return html("figure", {}, picture, sideLabel(recordings[side]), dashes);
  });

  const fit = link(state.fitsFrame ? "fits this frame" : "fits all", () => update({ fitsFrame: !state.fitsFrame }));
  const flip = link(`y ${state.yPointsDown ? "down" : "up"}`, () => update({ yPointsDown: !state.yPointsDown }));
  const views = scenes.flatMap(({ late }) => late);
  const ghostly = `outline: seen ${lateness(views)}`;
  const present = scenes.flatMap(({ drawn }) => drawn.map(({ name }) => name));
  const names = everyName.length > MOST_KEPT_NAMES ? [...new Set([...state.hidden, ...present])] : everyName;
  return [
    html(
      "h2",
      {},
      "Picture",
      views.length > 0 && html("small", { title: ghostly }, ghostly),
      html("span", { class: "aside" }, fit, faint(" · "), flip),
    ),
    html("div", { class: "figures" }, pictures),
    html("div", { class: "key" }, names.map(keyButton)),
  ];
}

/**
 * The frame's rectangles, those that a rollback took back, and those that the chosen agent sees.
 * @param {Recording} recording
 */
function sceneOf(recording) {
  const drawn = rectanglesOf(recording.frame(state.frame)).filter(isShown);
  const stayed = new Set(drawn.map((rectangle) => described(rectangle)));
  const abandoned = rectanglesOf(recording.abandoned(state.frame).at(-1)?.frame).filter(isShown);
  const late = turnOf(recording.frame(state.frame), state.agent)?.late ?? [];
  const seen = late.flatMap(({ rectangles }) => rectangles.map((rectangle) => ({ ...rectangle, agent: state.agent })));
  const gone = abandoned.filter((rectangle) => !stayed.has(described(rectangle)));
  return { drawn, gone, late, seen: seen.filter(canBeDrawn).filter(isShown) };
}

/** @param {{ name: string }} rectangle */
const isShown = ({ name }) => !state.hidden.includes(name);

/** @param {Area[]} areas */
function viewBox(areas) {
  const bounds = new Bounds();
  for (const area of areas) bounds.include(area);
  const { x, y, width, height } = areas.length > 0 ? bounds.area : { x: 0, y: 0, width: 0, height: 0 };
  const margin = Math.max(width, height) / 40 || 1;
  const top = state.yPointsDown ? y : -(y + height);
  return `${x - margin} ${top - margin} ${width + 2 * margin} ${height + 2 * margin}`;
}

/**
 * Hides the rectangles of a name, such as a shot that flies far off the stage, or shows them again.
 * @param {string} name
 */
function keyButton(name) {
  const others = state.hidden.filter((other) => other !== name);
  const onclick = () => update({ hidden: isShown({ name }) ? [...others, name] : others });
  const attributes = { type: "button", class: "link", "aria-pressed": String(isShown({ name })), onclick };
  return html("button", attributes, swatch(hue("rectangle", name)), name);
}

/** @typedef {Rectangle & { agent: string }} Owned */

/**
 * Those that can be drawn.
 * @param {Frame | undefined} frame
 * @returns {Owned[]}
 */
function rectanglesOf(frame) {
  const all = frame?.turns.flatMap(({ agent, rectangles }) => rectangles.map((rectangle) => ({ ...rectangle, agent })));
  return all?.filter(canBeDrawn) ?? [];
}

/** @param {Owned} rectangle */
const described = ({ name, agent, x, y, width, height }, relation = "of") =>
  `${name} ${relation} ${agentName(agent)}: ${x}, ${y}, ${width} × ${height}`;

/**
 * Each is filled in its name's colour, and outlined in its agent's.
 * @param {Owned[]} rectangles
 * @param {"abandoned" | "ghost"} [outline] The class of those that are only outlined.
 */
function shapes(rectangles, outline) {
  return rectangles.map((rectangle) => {
    const { name, agent, x, y, width, height } = rectangle;
    const area = {
      x: Math.min(x, x + width),
      y: Math.min(y, y + height),
      width: Math.abs(width) || HAIR,
      height: Math.abs(height) || HAIR,
    };
    const fill = ink(hue("rectangle", name));
    const style = `fill: ${fill}; stroke: ${agent ? ink(hue("agent", agent)) : fill}`;
    return html(
      "rect",
      { ...area, ...(outline ? { class: outline } : { style }) },
      html("title", {}, described(rectangle, outline === "ghost" ? "as seen by" : "of")),
    );
  });
}
