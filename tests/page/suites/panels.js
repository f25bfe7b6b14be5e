// What the panels say of one frame.

import assert from "node:assert/strict";
import { attribute, boxOf, contents, frameOf, isInView, onPage, press, SHORT, text, texts, tipAt } from "../reader.js";

onPage("the tree shows the path in force, its odds, sources and counts", "golden#frame=109&agent=cpu", async (page) => {
  assert.deepEqual(await texts(page, ".tree h2"), ["cpu decided Feint on frame 104"]);
  assert.deepEqual(await texts(page, ".node.lit .name"), ["Range", "Attack", "Feint"]);
  assert.deepEqual(await texts(page, ".odds"), ["score 0", "score 5", "75%", "25%", "0%"]);
  assert.deepEqual(await texts(page, ".count"), ["1×", "1×", "1×", "never"]);
  assert.deepEqual(await texts(page, ".note"), ["rolled with the key [7, 104]"]);

  await page.click("summary");
  await press(page, "]");
  assert.deepEqual(await texts(page, "details[open] pre"), ['|s| best([("Approach", s.gap - 40), ("Attack", 5)])']);
  await press(page, "ArrowRight");
  await page.click(".tree h2 button");
  assert.equal(await frameOf(page), 112);
});

onPage("the frame shows its lanes, locals, stop, values and picture", "golden#frame=109&agent=cpu", async (page) => {
  assert.deepEqual(await texts(page, ".call"), [
    "fight yields Wait skirmish.rs:36",
    "play skirmish.rs:47",
    "combo hits = 2 landed = 2 skirmish.rs:68",
    "hold pad = Wait skirmish.rs:74",
  ]);
  assert.deepEqual(await texts(page, ".activity p"), ["hold starts", "hold is stopped by the limit 3"]);

  await press(page, "Home ArrowRight ArrowRight");
  assert.deepEqual(await texts(page, ".value code"), ["false", "50 (60)"]);
  assert.deepEqual(await contents(page, ".picture title"), [
    "hurtbox of foe: 100, 0, 20.5 × 60",
    "hurtbox of cpu: 30, 0, 20 × 60",
  ]);
});

onPage("a file's condition, a panic and a flood of events are shown", "golden#frame=116&agent=cpu", async (page) => {
  assert.match(await text(page, ".activity"), /This frame panicked/);
  await press(page, "ArrowDown End");
  assert.deepEqual(await texts(page, ".note"), ["if gap < 50: gap = 40"]);
  assert.match(await text(page, ".activity"), /and 3 more/);
});

onPage(
  "a plot is large and labelled, and the mouse reads it and goes there",
  "golden",
  async (page) => {
    assert.deepEqual(await texts(page, ".scale"), ["1 0", "60 40"]);
    assert.equal(await text(page, ".values .aside"), "frames 100 to 117");
    const { x, y, width, height } = await boxOf(page, ".value:last-child .plot");
    assert.ok(width > 200 && height > 40, `${width} by ${height}`);

    /** @type {(frame: number) => [number, number]} */
    const at = (frame) => [x + ((frame - 99.5) * width) / 18, y + 20];
    assert.equal(await tipAt(page, at(103)), "gap: 45 on frame 103");
    await page.mouse.down();
    assert.equal(await frameOf(page), 103);
    await page.mouse.move(...at(114));
    await page.mouse.up();
    await page.mouse.move(...at(101));
    assert.equal(await frameOf(page), 114);
  },
  SHORT,
);

onPage("the picture draws lines, and can leave out what flies far away", "busy#2", async (page) => {
  const drawing = async () => [
    (await attribute(page, ".picture svg", "viewBox"))?.split(" ")[2],
    (await page.$$("rect")).length,
  ];
  assert.ok(Number(await attribute(page, ".picture rect", "height")) > 0);
  assert.deepEqual(await drawing(), ["10405.5", 2]);
  await page.click(".key ::-p-text(shot)");
  assert.deepEqual(await drawing(), ["420", 1]);
  await page.click(".key ::-p-text(shot)");
  await page.click("::-p-text(fits all)");
  assert.deepEqual(await drawing(), ["420", 2]);
});

onPage(
  "it fits 1280x600, and a panel's heading stays as it scrolls",
  "crowd#frame=9&agent=npc+499",
  async (page) => {
    const size = await page.$eval("html", (root) => [root.scrollWidth, root.scrollHeight]);
    assert.deepEqual(size, [1280, 600]);
    assert.ok(await isInView(page, ".reached"));
    assert.ok((await page.$eval(".tree", (panel) => panel.scrollTop)) > 1000);
    assert.ok(await isInView(page, ".tree h2"));
    assert.ok(await isInView(page, ".node.heading"));
  },
  SHORT,
);

onPage(
  "the values and the activity keep their headings too",
  "duel#frame=202&agent=left",
  async (page) => {
    for (const panel of [".values", ".activity"]) {
      const scrolled = await page.$eval(panel, (one) => {
        one.scrollTop = 30;
        return one.scrollTop;
      });
      assert.equal(scrolled, 30);
      assert.ok(await isInView(page, `${panel} section:has(.call, .value) h2`), panel);
    }
  },
  SHORT,
);
