// The pages are written for a git host. Under rustdoc each is a module, and no other file is served.
{
  const page = document.currentScript?.parentElement ?? document.body;
  /** @type {(tag: string, ...children: string[]) => HTMLElement} */
  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  /** @param {string} path */
  const whereIs = (path) => [" (", element("code", path), " in the repository)"];

  for (const link of page.querySelectorAll("a")) {
    const href = link.getAttribute("href") ?? "";
    const [, name, anchor] = href.match(/^([\w-]+)\.md(#.*|)$/) ?? [];
    if (name) {
      link.href = `../${name.replaceAll("-", "_")}/index.html${anchor}`;
    } else if (href.startsWith("../../")) {
      const path = href.slice("../../".length);
      link.replaceWith(...link.childNodes, ...(link.textContent === path ? [] : whereIs(path)));
    }
  }
  for (const picture of page.querySelectorAll("img")) {
    const path = `decision-tree/docs/${picture.getAttribute("src")}`;
    picture.replaceWith(element("em", `Picture: ${picture.alt}`), ...whereIs(path));
  }
}
