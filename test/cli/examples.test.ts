import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseArguments } from "../../src/cli/arguments.js";
import { COMMAND_NAMES, loadCommand } from "../../src/cli/commands.js";
import { SHARED_FLAGS } from "../../src/cli/shared-flags.js";
import { inProject } from "../support/cli.js";

const pages = readdirSync(inProject("docs")).filter((page) => page.endsWith(".md"));
const docs = pages.map((page) => readFileSync(inProject(`docs/${page}`), "utf8")).join();

test.each(COMMAND_NAMES)("%s accepts its own examples, and its flags are in the docs", async (name) => {
  const command = await loadCommand(name);
  expect(command.examples.length).toBeGreaterThan(0);
  for (const [line] of command.examples) {
    const [first, ...args] = line.replace(/ > \S+$/, "").match(/(?:[^\s'"]|'[^']*'|"[^"]*")+/g);
    expect(parseArguments(first, command, [first, ...args]).invocation.command).toBe(name);
  }
  const flags = Object.keys({ ...command.flags, ...SHARED_FLAGS });
  expect(flags.filter((flag) => !docs.includes(`--${flag}`))).toEqual([]);
});
