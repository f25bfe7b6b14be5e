// Finding a leaf, behaviour or guard, and jumping between its frames.

/** @import { Findable } from "./recording.js" */
import { byId, faint, html, inputById } from "./dom.js";
import { countWhile } from "./lookup.js";
import { findables, goTo, state, update } from "./state.js";
import { counted } from "./words.js";

const MOST_MATCHES = 50;
const findBox = inputById("find");

/**
 * Marks the frames of `found`, and goes to the next.
 * @param {Findable} found
 */
export function choose(found) {
  findBox.value = found.own;
  findBox.blur();
  update({ found });
  jumpToHit(1);
}

/**
 * Past either end it starts again from the other.
 * @param {number} direction
 */
export function jumpToHit(direction) {
  const hits = state.found?.hits ?? [];
  const before = countWhile(hits, ({ frame }) => frame < state.frame);
  const through = countWhile(hits, ({ frame }) => frame <= state.frame);
  const hit = hits.at(direction < 0 ? before - 1 : through % hits.length);
  if (hit) goTo(hit.frame, { agent: hit.agent });
}

export function showHitCount() {
  const hits = state.found?.hits ?? [];
  byId("found").hidden = hits.length === 0;
  byId("hit-count").textContent =
    `${counted(countWhile(hits, ({ frame }) => frame <= state.frame))} of ${counted(hits.length)}`;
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
  const all = [...findables.values()].filter(({ name }) => name.toLowerCase().includes(wanted));
  return all.sort((a, b) => rank(b) - rank(a) || b.hits.length - a.hits.length).slice(0, MOST_MATCHES);
}

export function listenToFind() {
  const list = byId("matches");
  /** @type {Findable[]} */
  let matches = [];
  let current = 0;

  const show = () => {
    const rows = matches.map((match, index) => {
      const { own } = match;
      const row = html(
        "button",
        { type: "button", tabindex: -1, "aria-current": String(index === current) },
        html("span", { class: "kind" }, match.kind),
        html(
          "span",
          { class: "name" },
          own,
          own !== match.name && faint(` in ${match.name.slice(0, -own.length - 1)}`),
        ),
        faint(`${counted(match.hits.length)}×`),
      );
      row.addEventListener("click", () => choose(match));
      return row;
    });
    list.replaceChildren(...(rows.length ? rows : [faint("Nothing of that name happened in this recording.")]));
    list.hidden = false;
    rows[current]?.scrollIntoView({ block: "nearest" });
  };
  const search = () => {
    matches = matching(findBox.value);
    current = 0;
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
