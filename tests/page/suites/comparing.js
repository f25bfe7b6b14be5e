// Rollbacks, and two recordings. "online", "peers" and "desync" were recorded by two ggrs peers.

/** @import { Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import {
  boxOf,
  contents,
  drawn,
  frameOf,
  framesAfter,
  isInView,
  onPage,
  press,
  SHORT,
  text,
  texts,
} from "../reader.js";

/**
 * Each row's cells, with what is marked in brackets.
 * @param {Page} page
 */
const changesOf = (page) =>
  page.$$eval("section > .versions tbody tr", (rows) =>
    rows.map(({ cells }) =>
      [...cells]
        .map((cell) =>
          [...cell.childNodes]
            .map((part) => (part.nodeName === "MARK" ? `[${part.textContent}]` : part.textContent))
            .join(""),
        )
        .join(" | "),
    ),
  );

onPage("a rollback lines up what was played with what replaced it", "golden#frame=100&agent=cpu", async (page) => {
  assert.deepEqual(await framesAfter(page, "r"), [110]);
  assert.equal(await text(page, ".activity h2"), "Rollback from frame 112 to 110");
  const changes = await changesOf(page);
  assert.ok(changes.includes("running | fight › [play › combo › hold] | fight"), changes.join("\n"));
  assert.ok(changes.includes("play | – | [is stopped by the guard cx.stunned]"));
  assert.ok(changes.includes("stunned | [false] | [true]"));
  assert.deepEqual(await contents(page, "details .versions tr > *"), ["fight", "yields Wait", "yields Wait"]);
});

onPage("a rollback compares whole paths", "rerouted", async (page) => {
  assert.deepEqual(await changesOf(page), ["cpu", "decides | Range › [Near › Jab] | Range › [Far › Jab]"]);
});

onPage("a peer's rollback shows the input that it guessed wrong", "online#frame=100&agent=right", async (page) => {
  assert.deepEqual(await framesAfter(page, "r"), [102]);
  const changes = await changesOf(page);
  assert.ok(changes.slice(changes.indexOf("left")).includes("input | [6] | [2C]"), changes.join("\n"));
});

onPage("peers that agree are said to, though one rolled back", "peers#102", async (page) => {
  assert.equal(await text(page, "#difference"), "The recordings agree on every frame that both hold.");
  assert.deepEqual(await page.$$eval(".activity", (all) => all.map((one) => one.textContent.includes("Rollback"))), [
    false,
    true,
  ]);
  assert.equal((await page.$$(".differs")).length, 0);
});

onPage(
  "peers that do not agree open at their first difference, with both leaves in view",
  "desync",
  async (page) => {
    const [, frame] = (await text(page, "#difference")).match(/^First difference on frame (\d+), for right/) ?? [];
    assert.equal(await frameOf(page), Number(frame));
    const [a, b] = await texts(page, ".reached .name");
    assert.ok(a && b && a !== b, `${a} and ${b}`);
    for (const leaf of [".tree .reached", ".tree + .tree .reached"]) assert.ok(await isInView(page, leaf));
    assert.deepEqual(await framesAfter(page, "End d"), [899, Number(frame)]);
  },
  SHORT,
);

onPage(
  "two recordings' panels scroll and unfold in step",
  "desync",
  async (page) => {
    await drawn(page);
    for (const [moved, top] of /** @type {const} */ ([
      [".tree", 11],
      [".tree + .tree", 23],
      [".activity", 17],
    ])) {
      await page.$eval(moved, (panel, top) => panel.scrollTo(0, top), top);
      await drawn(page);
      assert.deepEqual(await page.$$eval(moved.split(" ")[0], (panels) => panels.map(({ scrollTop }) => scrollTop)), [
        top,
        top,
      ]);
    }
    await page.focus(".tree summary");
    await press(page, "Enter");
    await page.waitForSelector(".tree + .tree details[open]");
  },
  SHORT,
);

onPage(
  "the value that differs is marked and in view, with both lines on one scale",
  "drift",
  async (page) => {
    assert.equal(await frameOf(page), 50);
    assert.deepEqual(await texts(page, ".differs"), ["health A 80 B 30 100 30"]);
    assert.deepEqual(await texts(page, ".value mark"), ["80", "30"]);
    assert.ok(await isInView(page, ".differs .plot"));
    const [a, b] = [await boxOf(page, ".differs path.side-0"), await boxOf(page, ".differs path.side-1")];
    assert.ok(Math.abs(a.top - b.top) < 5 && b.bottom - a.bottom > 20, "both fall from 100, and B further");

    await page.$eval(".values", (panel) => panel.scrollTo(0, 400));
    await press(page, "Home d");
    assert.ok(await isInView(page, ".differs .plot"));
  },
  SHORT,
);

onPage("values that differ are given in full", "shifted#11", async (page) => {
  assert.deepEqual(await texts(page, ".value mark"), [String(11 / 7), String(1 / 7)]);
  assert.deepEqual(await texts(page, ".value .name"), ["speed", "round"]);
});

onPage("recordings with no frame in common do not agree", "apart#4000000099", async (page) => {
  assert.equal(await text(page, "#difference"), "The recordings have no frame in common.");
  assert.ok(await page.$eval("#frame", (box) => box.scrollWidth <= box.clientWidth), "ten digits fit");
});
