// The rectangles, as a picture of the game.

/** @import { Child } from "./dom.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Frame, Rectangle } from "./unpack.js" */
import { faint, fragment, html, hue, ink, link, svg, swatch } from "./dom.js";
import { state, update } from "./state.js";
import { agentName } from "./words.js";

/**
 * @param {Recording} recording
 * @returns {Child[]}
 */
export function picturePanel(recording) {
  const title = recording.label ? `Recording ${recording.label}` : "Picture";
  const { left, right, low, high } = recording.bounds;
  if (left > right) {
    return [
      html("h2", {}, title),
      html("p", { class: "faint" }, html("code", {}, "record::rectangle"), " draws the game here."),
    ];
  }

  const drawn = rectanglesOf(recording.frame(state.frame));
  const stayed = new Set(drawn.map(described));
  const abandoned = rectanglesOf(recording.abandoned(state.frame).at(-1)?.frame);
  const gone = abandoned.filter((rectangle) => !stayed.has(described(rectangle)));
  const margin = Math.max(right - left, high - low) / 40 || 1;
  const top = state.yPointsDown ? low : -high;
  const picture = svg(
    "svg",
    { viewBox: `${left - margin} ${top - margin} ${right - left + 2 * margin} ${high - low + 2 * margin}` },
    svg(
      "g",
      { transform: `scale(1 ${state.yPointsDown ? 1 : -1})` },
      fragment([...shapes(gone, true), ...shapes(drawn, false)]),
    ),
  );

  const flip = link(`y points ${state.yPointsDown ? "down" : "up"}`, () => update({ yPointsDown: !state.yPointsDown }));
  flip.classList.add("aside");
  const names = new Set(drawn.map(({ name }) => name));
  const key = [...names].map((name) => html("span", {}, swatch(hue("rectangle", name)), name));
  return [
    html("h2", {}, title, gone.length > 0 && faint("dashed: rolled back"), flip),
    picture,
    html("div", { class: "key" }, fragment(key), "\u00a0"),
  ];
}

/** @typedef {Rectangle & { agent: string }} Owned */

/**
 * Those that can be drawn.
 * @param {Frame | undefined} frame
 * @returns {Owned[]}
 */
function rectanglesOf(frame) {
  const all = frame?.turns.flatMap(({ agent, rectangles }) => rectangles.map((rectangle) => ({ ...rectangle, agent })));
  return all?.filter(({ x, y, width, height }) => Number.isFinite(x + y + width + height)) ?? [];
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
      width: Math.abs(width),
      height: Math.abs(height),
    };
    const style = `fill: ${ink(hue("rectangle", name))}; stroke: ${agent ? ink(hue("agent", agent)) : "none"}`;
    return svg(
      "rect",
      { ...area, ...(isAbandoned ? { class: "abandoned" } : { style }) },
      svg("title", {}, described(rectangle)),
    );
  });
}
