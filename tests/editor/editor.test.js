// The macros as rust-analyzer shows them.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { CURSOR, start, stop, type } from "./analyzer.js";

before(start);
after(stop);

/** A body with a saved local, after a neighbour in the same macro. @param {string} body */
const inBehavior = (body) => `behavior!(
    fn neighbour(_: &World) -> Yields<Pad> { yield Pad::Idle; }
    fn typing(cx: &mut World, reach: u32) -> Yields<Pad> {
        let saved: Legs = Legs { stride: reach };
        yield Pad::Idle;
        ${body}
    }
);`;

/** @param {string} entry */
const inTree = (entry) => `fn typing() -> DecisionTree<World, Pad> {
    tree! { <World, Pad>
        node("Root", |s| if s.gap > 1 { "A" } else { "B" }) {
            leaf("A", |_| Pad::Idle),
            ${entry}
        }
    }
}`;

/**
 * A test for each piece of code, that `check` is given with what is expected of it.
 * @template T
 * @param {string} title
 * @param {(code: string) => string} around
 * @param {[string, T][]} cases
 * @param {(editor: Awaited<ReturnType<typeof type>>, expected: T) => Promise<void>} check
 */
function each(title, around, cases, check) {
  for (const [code, expected] of cases) {
    test(`${title}: ${code}`, async () => check(await type(around(code)), expected));
  }
}

/** @type {(editor: Awaited<ReturnType<typeof type>>, names: string) => Promise<void>} */
async function offers(editor, names) {
  const offered = await editor.completions();
  const missing = names.split(" ").filter((name) => !offered.includes(name));
  assert.deepEqual(missing, [], `offered ${offered.slice(0, 30)}`);
}

each(
  "a body completes",
  inBehavior,
  [
    ["cx.‸", "gap legs"],
    ["cx.g‸", "gap"],
    ["cx.legs.‸ yield Pad::Idle;", "stride"],
    ["let n = cx.‸;", "gap"],
    ["let n: u32 = cx.‸ let m = 1;", "gap"],
    ["if cx.‸", "gap"],
    ["while cx.‸ { yield Pad::Idle; }", "gap"],
    ["match cx.‸", "gap"],
    ["for n in 0..cx.‸ { yield Pad::Idle; }", "gap"],
    ["for n in each!(cx.‸) { yield Pad::Idle; }", "gap"],
    ["yield Pad::Walk(cx.‸);", "gap"],
    ["yield Pad::‸", "Idle"],
    ["yield ‸;", "cx reach saved"],
    ["let n = ‸", "cx reach saved"],
    ["sa‸", "saved"],
    ["saved.‸", "stride"],
    ["for turn in 0..3 { yield Pad::Idle; ‸ }", "turn saved"],
    ["let broken = ; if true { cx.‸ }", "gap"],
    ["let untyped = &cx.legs; yield Pad::Idle; untyped.‸", "stride"],
    ["defer! { cx.‸ }", "gap"],
    ['println!("{}", saved.‸);', "stride"],
    ["cut().‸", "until limit with map_yield"],
    ["cut().await.‸", "then_some"],
    ["cut().until(|| cx.‸).await;", "gap"],
    ["step().with(|part| &mut part.‸)", "legs"],
    ["race!(cut(), cut().until(|| cx.‸)).await;", "gap"],
  ],
  offers,
);

each(
  "a tree completes",
  inTree,
  [
    ['leaf("B", |s| s.‸)', "gap legs"],
    ['leaf("B", |s| Pad::‸),', "Idle"],
    ['leaf("B", |s| { s.legs.‸ Pad::Idle })', "stride"],
    ['node("B", |s| s.‸)', "gap"],
    ['node("B", |s| if s.‸)', "gap"],
    ['node("B", |s| if s.‸ { "C" } else { "D" }) { leaf("C", |_| Pad::Idle) }', "gap"],
    ['node("B", |s| if s.gap > 0 { "C" } else { chance([s.‸], [("C", 1)]) }) {}', "gap"],
    ['node("B", |s| if) { leaf("C", |s| s.‸) }', "gap"],
    ["le‸", "leaf node subtree"],
  ],
  offers,
);

/** @type {(editor: Awaited<ReturnType<typeof type>>, target: string) => Promise<void>} */
async function leadsTo(editor, target) {
  const targets = await editor.definitions();
  assert.equal(targets.length, 1, targets.join("\n"));
  assert(targets[0].includes(target), targets[0]);
}

each(
  "a body leads to one definition",
  inBehavior,
  [
    ["c‸ut().await;", "cut(_: &World)"],
    ["c‸ut().limit(3).until(|| cx.gap > 1).await;", "cut(_: &World)"],
    ["for pad in c‸ut() { yield pad; }", "cut(_: &World)"],
    ["for (pad, _) in race!(c‸ut(), neighbour()) { yield pad; }", "cut(_: &World)"],
    ["neigh‸bour().await;", "neighbour(_: &World)"],
    ["yield Pad::Walk(sa‸ved.stride);", "saved: Legs"],
    ["yield Pad::Walk(re‸ach);", "reach: u32"],
    ["c‸ut().await; cx.", "cut(_: &World)"],
    ["let n = ; yield Pad::Walk(cx.g‸ap)", "gap: u32"],
  ],
  leadsTo,
);

each(
  "a tree leads to one definition",
  inTree,
  [
    ['leaf("B", |s| Pad::Walk(s.g‸ap + s.))', "gap: u32"],
    ['node("B", |s| cha‸nce([1], [("C", 1)])) { leaf("C", |_| Pad::Idle) }', "chance.rs"],
  ],
  leadsTo,
);

each(
  "a body knows the type",
  inBehavior,
  [
    ["let ‸it = cut().await;", "bool"],
    ["let ‸it = cut().limit(1).until(|| true).await;", "Option<bool>"],
    ["let mut child: Cut = cut(); let ‸it = (&mut child).await;", "bool"],
    ["let ‸it = join!(cut(), neighbour()).map_yield(|_| Pad::Idle).await;", "(bool, ())"],
    ["for ‸it in race!(cut(), step().with(|cx| &mut cx.legs)) { yield it.0; }", "(Pad, u32)"],
    ["for ‸it in [Pad::Idle].iter().enumerate() { yield *it.1; }", "(usize, &Pad)"],
  ],
  async (editor, expected) => assert.equal((await editor.hover()).match(/it: (.*)/)?.[1], expected),
);

// Each `NAME` is one variable, and `name` is another of the same spelling.
const renamings = {
  "a saved local": `behavior!(fn counting(cx: &World) -> Yields<Pad, u32> {
      let mut NAME: u32 = cx.gap;
      defer! { println!("{NAME} {}", NAME); }
      while NAME > 0 { yield Pad::Walk(NAME); NAME -= 1; }
      { let name: u32 = NAME; yield Pad::Idle; yield Pad::Walk(name); }
      cut().until(|| NAME > 2).await;
      NAME
  });`,
  "a parameter": `behavior!(fn walking(_: &World, mut NAME: u32) -> Yields<Pad> {
      NAME += 1;
      for _ in 0..NAME { yield Pad::Walk(NAME); }
      let name: u32 = NAME + 1;
      yield Pad::Walk(name);
  });`,
  "the context": `behavior!(fn looking(NAME: &World) -> Yields<Pad> {
      cut().await;
      yield Pad::Walk(NAME.gap);
  });`,
  "a loop's variable": `behavior!(fn looping(_: &World) -> Yields<Pad> {
      for NAME in 0..3 { yield Pad::Walk(NAME); yield Pad::Walk(NAME); }
  });`,
  "a pattern's variable": `behavior!(fn matching(cx: &World) -> Yields<Pad> {
      if let Some(ref mut NAME) = Some(cx.gap) { yield Pad::Walk(*NAME); }
  });`,
  "a tree's state": inTree('leaf("B", |NAME| Pad::Walk(NAME.gap + NAME.legs.stride))'),
};

for (const [what, code] of Object.entries(renamings)) {
  test(`renaming ${what} changes every use, from any of them`, async () => {
    for (const { index } of code.matchAll(/NAME/g)) {
      const marked = code.slice(0, index) + CURSOR + code.slice(index);
      const editor = await type(marked.replaceAll("NAME", "name"));
      assert.equal(await editor.renamed("other"), code.replaceAll("NAME", "other"), marked);
    }
  });
}

test("nothing is underlined in correct code", async () => {
  const editor = await type(`behavior!(
    fn generic<'a, T: Copy + Into<u32>, const N: usize>(cx: &mut &'a World, (a, _): (T, u8)) -> Yields<Pad, Option<u32>> {
        #![allow(clippy::all)]
        let a: T = a;
        defer! { let _ = cx.gap; }
        let _ = async { async { 1 }.await };
        for n in each!(match N { 0 => 0..1, _ => 0..2 }) { yield Pad::Walk(n) }
        let hit: bool = cut().with(|cx| *cx).limit(2).await?;
        match hit { true => yield Pad::Idle, false => return None }
        Some(a.into())
    }
  );
  fn namesake() -> DecisionTree<World> {
      fn best(world: &World) -> &Legs { &world.legs }
      tree! { <World> node("Root", |s| { let _: &Legs = best(s); "A" }) { leaf("A", |_| ()) } }
  }`);
  assert.deepEqual(await editor.problems(), []);
});

/** @type {(editor: Awaited<ReturnType<typeof type>>, problem: RegExp) => Promise<void>} */
const underlines = async (editor, problem) => assert.match((await editor.problems()).join("\n"), problem);

each(
  "a body's mistake is underlined",
  inBehavior,
  [
    ["yield true;", /^true: expected Pad, found bool$/],
    ["let n = 1; yield Pad::Idle; yield Pad::Walk(n);", /^n: `n` is kept across a suspension/],
  ],
  underlines,
);

each("a tree's mistake is underlined", inTree, [['leaf("C", |_| Pad::Idle)', /no child named "B"/]], underlines);
