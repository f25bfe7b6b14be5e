// The rectangles, as a picture of the game.

/** @import { Child } from "./dom.js" */
/** @import { Area, Recording } from "./recording.js" */
/** @import { Frame, Rectangle } from "./unpack.js" */
import { faint, fragment, html, hue, ink, link, svg, swatch } from "./dom.js";
import { Bounds, canBeDrawn } from "./recording.js";
import { state, update } from "./state.js";
import { agentName } from "./words.js";

/** SVG draws nothing of a rectangle with no width or height, which a game means as a line. */
const HAIR = 0.001;

/**
 * @param {Recording} recording
 * @returns {Child[]}
 */
export function picturePanel(recording) {
  const title = recording.label ? `Recording ${recording.label}` : "Picture";
  if (recording.bounds.size === 0) {
    return [
      html("h2", {}, title),
      html("p", { class: "faint" }, html("code", {}, "record::rectangle"), " draws the game here."),
    ];
  }

  const all = rectanglesOf(recording.frame(state.frame));
  const drawn = all.filter(isShown);
  const stayed = new Set(drawn.map(described));
  const abandoned = rectanglesOf(recording.abandoned(state.frame).at(-1)?.frame).filter(isShown);
  const gone = abandoned.filter((rectangle) => !stayed.has(described(rectangle)));
  const ever = [...recording.bounds].map(([name, { area }]) => ({ name, ...area })).filter(isShown);
  const picture = svg(
    "svg",
    { viewBox: viewBox(state.fitsFrame ? [...drawn, ...gone] : ever) },
    svg(
      "g",
      { transform: `scale(1 ${state.yPointsDown ? 1 : -1})` },
      fragment([...shapes(gone, true), ...shapes(drawn, false)]),
    ),
  );

  const fit = link(state.fitsFrame ? "fits this frame" : "fits all", () => update({ fitsFrame: !state.fitsFrame }));
  const flip = link(`y ${state.yPointsDown ? "down" : "up"}`, () => update({ yPointsDown: !state.yPointsDown }));
  const names = new Set([...all.map(({ name }) => name), ...state.hidden]);
  return [
    html("h2", {}, title, html("span", { class: "aside" }, fit, faint(" · "), flip)),
    picture,
    html(
      "div",
      { class: "key" },
      gone.length > 0 && html("span", { class: "rollback" }, "dashed: rolled back"),
      fragment([...names].map(keyButton)),
      "\u00a0",
    ),
  ];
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
  const button = link(name, () => update({ hidden: isShown({ name }) ? [...others, name] : others }));
  button.ariaPressed = String(isShown({ name }));
  button.prepend(swatch(hue("rectangle", name)));
  return button;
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
const described = ({ name, agent, x, y, width, height }) =>
  `${name} of ${agentName(agent)}: ${x}, ${y}, ${width} × ${height}`;

/**
 * Each is filled in its name's colour, and outlined in its agent's.
 * @param {Owned[]} rectangles
 * @param {boolean} isAbandoned
 */
function shapes(rectangles, isAbandoned) {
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
    return svg(
      "rect",
      { ...area, ...(isAbandoned ? { class: "abandoned" } : { style }) },
      svg("title", {}, described(rectangle)),
    );
  });
}
