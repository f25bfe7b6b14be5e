// Finding an agent, leaf, behaviour or guard, and going through its uses.

/** @import { Findable, Track } from "./recording.js" */
import { byId, faint, inputById } from "./dom.js";
import { countWhile } from "./lookup.js";
import { jumpTo } from "./places.js";
import { html, render } from "./render.js";
import { agents, findables, recordings, state, update } from "./state.js";
import { agentName, counted } from "./words.js";

const MOST_MATCHES = 50;
const findBox = inputById("find");

/** @type {Findable[]} */
const findableAgents = agents.map((name) => ({ kind: "agent", name, own: name, hits: [] }));

/**
 * Goes to an agent, or marks the uses of anything else and goes to the next.
 * @param {Findable} found
 */
function choose(found) {
  findBox.value = found.own;
  findBox.blur();
  if (found !== state.found) update({ found, hit: -1 });
  if (found.kind === "agent") jumpTo(state.frame, { agent: found.name });
  else jumpToHit(1);
}

/**
 * Marks one agent's uses, and goes to the first after this frame.
 * @param {Findable} findable
 * @param {Track} track
 */
export function findNextUse(findable, track) {
  const hits = findable.hits.filter((hit) => hit.track === track);
  findBox.value = findable.own;
  update({ found: { ...findable, hits }, hit: -1 });
  goToHit(countWhile(hits, ({ frame }) => frame <= state.frame));
}

/** Whether the reader is still on the use that was last gone to. */
const isOnHit = () => state.found?.hits[state.hit]?.frame === state.frame;

/**
 * Goes to the next use or the previous. From anywhere but a use, one on this frame is the first.
 * @param {number} direction
 */
export function jumpToHit(direction) {
  const hits = state.found?.hits ?? [];
  if (isOnHit()) goToHit(state.hit + direction);
  else if (direction > 0) goToHit(countWhile(hits, ({ frame }) => frame < state.frame));
  else goToHit(countWhile(hits, ({ frame }) => frame <= state.frame) - 1);
}

/** @param {number} place Past either end it starts again from the other. */
function goToHit(place) {
  const hits = state.found?.hits ?? [];
  const hit = (place + hits.length) % hits.length;
  if (hits[hit]) jumpTo(hits[hit].frame, { agent: hits[hit].agent, hit });
}

export function showHitCount() {
  const hits = state.found?.hits ?? [];
  const place = isOnHit() ? state.hit + 1 : countWhile(hits, ({ frame }) => frame < state.frame);
  const { track, agent } = isOnHit() ? hits[state.hit] : {};
  const side = recordings.find(({ tracks }) => track && tracks.get(agent ?? "") === track)?.label;
  byId("found").hidden = hits.length === 0;
  render(byId("hit-count"), [`${counted(place)} of ${counted(hits.length)}`, side && `, in ${side}`]);
}

/**
 * Those whose own name is the query come first, then those whose own name holds it.
 * @param {string} query
 */
function matching(query) {
  const wanted = query.trim().toLowerCase();
  /** @param {Findable} findable */
  const rank = (findable) => {
    const own = findable.own.toLowerCase();
    return Number(own === wanted) + Number(own.includes(wanted));
  };
  const all = [...findables.values(), ...findableAgents].filter(({ name }) => name.toLowerCase().includes(wanted));
  return all.sort((a, b) => rank(b) - rank(a) || b.hits.length - a.hits.length).slice(0, MOST_MATCHES);
}

/**
 * @param {Findable} match
 * @param {boolean} isCurrent
 */
function matchRow(match, isCurrent) {
  const { kind, name, own, hits } = match;
  return html(
    "button",
    { type: "button", tabindex: -1, "aria-current": String(isCurrent), onclick: () => choose(match) },
    html("span", { class: "kind" }, kind),
    html("span", { class: "name" }, agentName(own), own !== name && faint(` in ${name.slice(0, -own.length - 1)}`)),
    hits.length > 0 && faint(`${counted(hits.length)}×`),
  );
}

export function listenToFind() {
  const list = byId("matches");
  /** @type {Findable[]} */
  let matches = [];
  let current = 0;

  const show = () => {
    const rows = matches.map((match, index) => matchRow(match, index === current));
    render(list, rows.length > 0 ? rows : [faint("Nothing of that name happened in this recording.")]);
    list.hidden = false;
    list.children[current]?.scrollIntoView({ block: "nearest" });
  };
  const search = () => {
    matches = matching(findBox.value);
    current = Math.max(0, state.found ? matches.indexOf(state.found) : 0);
    show();
  };

  findBox.addEventListener("focus", search);
  findBox.addEventListener("input", () => {
    update({ found: null });
    search();
  });
  findBox.addEventListener("blur", () => {
    list.hidden = true;
  });
  // Or the box would lose the focus, and the list be gone before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  findBox.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && matches[current]) choose(matches[current]);
    if (event.key === "Escape") findBox.blur();
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      current = Math.max(0, Math.min(current + (event.key === "ArrowUp" ? -1 : 1), matches.length - 1));
      show();
    }
  });
}
