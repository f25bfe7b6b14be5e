// Describes elements, and brings the page into line with a description.
//
// An element that is still wanted is kept, and with it the focus, a click that has begun and what the
// reader has unfolded. A string is only ever a text node or an attribute, so no name can become markup.

/**
 * @typedef {Record<string, string | number | ((event: PointerEvent) => void)>} Attributes
 *   A function is a handler, such as `onclick`. An element is not kept for one of another `data-key`.
 * @typedef {{ tag: string, attributes: Attributes, children: Child[] }} Markup
 * @typedef {Markup | string | null | undefined | false} Child What is absent still holds its place.
 */

/** @type {(tag: string, attributes: Attributes, ...children: (Child | Child[])[]) => Markup} */
export const html = (tag, attributes, ...children) => ({ tag, attributes, children: children.flat() });

/** @type {WeakMap<Node, Markup>} */
const rendered = new WeakMap();

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, children) {
  let next = parent.firstChild;
  for (const child of children) {
    const [old, wanted] = [next, child || ""];
    next = old?.nextSibling ?? null;
    const node = typeof wanted === "string" ? textFor(wanted, old) : elementFor(wanted, old, parent);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  }
  while (next?.nextSibling) next.nextSibling.remove();
  next?.remove();
}

/**
 * @param {string} text
 * @param {Node | null} old
 */
function textFor(text, old) {
  if (!(old instanceof Text)) return new Text(text);
  if (old.data !== text) old.data = text;
  return old;
}

/**
 * @param {Markup} markup
 * @param {Node | null} old
 * @param {Element} parent
 */
function elementFor(markup, old, parent) {
  const { tag, attributes, children } = markup;
  const was = old && rendered.get(old);
  const isKept = was?.tag === tag && was.attributes["data-key"] === attributes["data-key"];
  const namespace = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = isKept ? /** @type {Element} */ (old) : document.createElementNS(namespace, tag);
  if (was === markup) return element;

  const before = isKept ? was.attributes : {};
  for (const name in before) {
    if (name in attributes) continue;
    if (typeof before[name] === "function") Object.assign(element, { [name]: null });
    else element.removeAttribute(name);
  }
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (value !== before[name]) element.setAttribute(name, String(value));
  }
  rendered.set(element, markup);
  render(element, children);
  return element;
}
