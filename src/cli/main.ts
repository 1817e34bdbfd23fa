#!/usr/bin/env node
import { loadProgram } from "./bundle.js";

const [major, minor] = process.versions.node.split(".").map(Number);

if (major >= 23 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) {
  // The process ends by itself, so that no output is cut short.
  loadProgram()
    .main(process.argv.slice(2))
    .then((code) => {
      process.exitCode = code;
    });
} else {
  const needed = "fairfight needs Node.js 20.19 or a later 20, or 22.12 or later";
  console.error(`error: ${needed}, and this is ${process.versions.node}. Install a newer Node.js.`);
  process.exitCode = 2;
}
