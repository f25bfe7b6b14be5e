// What the CPU saw, what it asked, and what it pressed.

import assert from "node:assert/strict";
import { afterEach, contents, isInView, onPage, press, SHORT, text, texts, timelineOf, tipAt } from "../reader.js";

onPage("a decision shows what it saw, set against the truth", "late#frame=5&agent=cpu", async (page) => {
  assert.equal(await text(page, ".reached .name"), "Wait");
  assert.equal(await text(page, ".saw"), "Saw (view 3 frames late): gap = 60 (really 30) armed = true");
  assert.deepEqual(await texts(page, ".value code"), ["30", "saw 60"]);
  await press(page, "Home");
  assert.equal(await text(page, ".saw"), "Saw (view 3 frames late): gap = 80 armed = true");
  assert.deepEqual(await texts(page, ".value code"), ["80"]);
});

onPage("the picture outlines the chosen agent's late view", "late#frame=5&agent=cpu", async (page) => {
  assert.equal(await text(page, ".picture h2 small"), "outline: seen 3 frames late");
  assert.deepEqual(await contents(page, "rect"), [
    "body of foe: 30, 0, 20 × 60",
    "body as seen by cpu: 60, 0, 20 × 60",
  ]);
  assert.equal(await page.$eval(".ghost", (ghost) => getComputedStyle(ghost).fill), "none");
  await press(page, "ArrowUp");
  assert.deepEqual(await contents(page, "rect"), ["body of foe: 30, 0, 20 × 60"]);
});

onPage("inputs are as a player writes them, and a limit has its number", "late#frame=0&agent=cpu", async (page) => {
  const inputs = async () => (await texts(page, ".inputs li")).reverse().join(" ");
  assert.deepEqual(await afterEach(page, "ArrowRight ArrowRight", inputs), ["2×2", "2×2 3"]);
  assert.equal(await text(page, ".activity .stop"), "press is stopped by the limit *cx + 2 = 2");
  assert.deepEqual(await afterEach(page, "ArrowRight", inputs), ["2×2 3 6P"]);
  assert.equal(await text(page, ".activity .stop"), "press is stopped by the limit 1");
  const at = await timelineOf(page, [0, 8]);
  assert.equal(await tipAt(page, at(5, 5)), "input 6P, frames 3 to 7");
});

onPage("with no input of its own, an agent's is what it yields", "golden#frame=105&agent=cpu", async (page) => {
  assert.deepEqual(await texts(page, ".inputs li"), ["Wait", "Jab", "Forward×4"]);
});

onPage(
  "a large tree is folded off its path, and what was seen stays in view",
  "duel#frame=75&agent=left",
  async (page) => {
    assert.deepEqual(await texts(page, ".folded"), ["Defend", "Mix-up"]);
    await page.click(".tree .aside button");
    assert.deepEqual(await texts(page, ".folded"), []);
    assert.ok((await texts(page, ".node .name")).includes("Parry"));
    for (const part of [".saw", ".reached"]) assert.ok(await isInView(page, part), part);
  },
  SHORT,
);

onPage(
  "a character shows every row with what it read, and a learnt node's situation and odds",
  "character",
  async (page) => {
    assert.equal(await text(page, ".saw"), "Saw: foe = 'Idle' gap = 120 reach = 50");
    assert.deepEqual(await texts(page, ".node:not(.heading)"), [
      "Turn",
      "Guard if foe == 'Attacking' foe = 'Idle' skipped 3×",
      "Mood if gap >= reach gap = 120 reach = 50",
      "Neutral weight 2 * reach = 100 reach = 50 100% situation: foe is Idle, gap 100 up",
      "Fireball 75% 1×",
      "Guard 25% never",
      "Throw if gap < 30 gap = 120 skipped never",
      "Guard weight 0 0% never",
      "Guard not asked 3×",
    ]);
    assert.deepEqual(await texts(page, ".guard.false"), ["if foe == 'Attacking'", "if gap < 30"]);
  },
);

onPage("of two rows with one child, only the one that was taken is lit", "character#5", async (page) => {
  assert.deepEqual(await texts(page, ".node.lit"), ["Turn", "Guard if foe == 'Attacking' foe = 'Attacking' 3×"]);
  assert.deepEqual(await texts(page, ".unasked .name"), ["Mood", "Guard"]);
  assert.deepEqual(await texts(page, ".inputs li"), ["1×3", "6P", "3", "2"]);
  assert.equal(await text(page, ".activity .stop"), "Guard is stopped by the limit reach / 25 = 2");
});

onPage(
  "each of the fighter's decisions has its facts, leaf and late view on the screen",
  "fighter",
  async (page) => {
    for (let decision = 0; decision < 5; decision++) {
      assert.match(await text(page, ".saw"), /^Saw \(view \d+ frames late\): \w+ = /);
      for (const part of [".saw", ".reached .name"]) assert.ok(await isInView(page, part), part);
      assert.ok(await page.$(".ghost"));
      await press(page, "]");
    }
  },
  SHORT,
);

onPage("what a character's step decided is in force until that step ends", "character#1", async (page) => {
  const leaves = () => texts(page, ".tree h2 .decision");
  assert.deepEqual(await afterEach(page, "ArrowRight ArrowRight", leaves), [["Punch", "Fireball"], ["Guard"]]);
});
