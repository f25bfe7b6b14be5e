// @ts-check
// Runs the wasm32 build that is named on the command line, and prints the report it leaves in memory.

import { readFileSync } from "node:fs";

const HEADER = "REPORT OF LENGTH ";
const DIGITS = 8;

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const { main, memory } =
  /** @type {{ main: (argc: number, argv: number) => number, memory: WebAssembly.Memory }} */ (instance.exports);
if (main(0, 0) !== 0) throw new Error("the program gave an error");

// The header by itself may linger in freed memory, so look for the one that a report follows.
const bytes = Buffer.from(memory.buffer);
const found = new RegExp(`${HEADER}(\\d{${DIGITS}})(?=key )`).exec(bytes.toString("latin1"));
if (!found) throw new Error("the program left no report");
const start = found.index + found[0].length;
process.stdout.write(bytes.subarray(start, start + Number(found[1])));
