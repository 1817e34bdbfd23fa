#!/usr/bin/env node
import { loadProgram } from "./bundle.js";

const [major, minor] = process.versions.node.split(".").map(Number);

if (major >= 23 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) {
  loadProgram()
    .main(process.argv.slice(2))
    .then(async (code) => {
      // Left to end by itself, the process would first take its heap apart. No output may be cut short.
      for (const stream of [process.stdout, process.stderr]) await new Promise((done) => stream.write("", done));
      process.exit(code);
    });
} else {
  const needed = "fairfight needs Node.js 20.19 or a later 20, or 22.12 or later";
  console.error(`error: ${needed}, and this is ${process.versions.node}. Install a newer Node.js.`);
  process.exitCode = 2;
}
