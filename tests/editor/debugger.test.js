// The fixture under gdb.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

test("a breakpoint stays on its line, and stops each time that line runs", () => {
  const lines = readFileSync(new URL("fixture/src/main.rs", import.meta.url), "utf8").split("\n");
  const expected = lines.flatMap((line, index) => {
    const stops = line.match(/ stops (\d+)( or more)?/);
    return stops ? [{ line: index + 2, stops: Number(stops[1]), orMore: Boolean(stops[2]) }] : [];
  });
  assert.notEqual(expected.length, 0);

  const breaks = expected.flatMap(({ line }) => [`break src/main.rs:${line}`, "ignore $bpnum 1000"]);
  const commands = [...breaks, "run", "info breakpoints"].flatMap((command) => ["-ex", command]);
  const output = execFileSync(
    "gdb",
    ["-nx", "-batch", "-iex", "set auto-load off", ...commands, `${process.env.FIXTURE}`],
    { encoding: "utf8" },
  );
  assert.match(output, /exited normally/);

  const breakpoints = output.split(/^\d+ +breakpoint /m).slice(1);
  assert.equal(breakpoints.length, expected.length, output);
  for (const [index, { line, stops, orMore }] of expected.entries()) {
    const report = breakpoints[index];
    assert.equal(Number(report.match(/main\.rs:(\d+)/)?.[1]), line, "the breakpoint has slid");
    const hits = Number(report.match(/already hit (\d+) time/)?.[1] ?? 0);
    assert(orMore ? hits >= stops : hits === stops, `line ${line} stopped ${hits} times`);
  }
});
