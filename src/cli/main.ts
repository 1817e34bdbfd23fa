#!/usr/bin/env node
// An old Node must be able to read this file, and so it imports nothing until the version is known to be right.
const [major, minor] = process.versions.node.split(".").map(Number);

if (major >= 23 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) {
  import("./program.js");
} else {
  const needed = "fairfight needs Node.js 20.19 or a later 20, or 22.12 or later";
  console.error(`error: ${needed}, and this is ${process.versions.node}. Install a newer Node.js.`);
  process.exitCode = 2;
}
