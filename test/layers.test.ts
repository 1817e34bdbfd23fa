import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const ORDER =
  "diagnostics stats chance language kernel systems metrics scenario simulate experiments report records index node cli workbench".split(
    " ",
  );
const layerOf = (file) => ORDER.indexOf(file.split(/[/.]/)[0]);

const imports = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => file.replaceAll("\\", "/"))
  .flatMap((file) =>
    Array.from(readFileSync(`src/${file}`, "utf8").matchAll(/(?:from |import\()"([^"]+)"/g), ([, name]) => ({
      file,
      local: name.startsWith("."),
      target: name.startsWith(".") ? posix.join(posix.dirname(file), name) : name,
    })),
  );

test("a folder imports only from those above it", () => {
  expect(imports.filter(({ file }) => layerOf(file) < 0)).toEqual([]);
  expect(imports.filter(({ file, local, target }) => local && layerOf(target) > layerOf(file))).toEqual([]);
});

test("all above node/ is free of Node", () => {
  const portable = imports.filter(({ file }) => layerOf(file) < layerOf("node"));
  expect(portable.filter(({ target }) => /^(node:|piscina|yargs)/.test(target))).toEqual([]);
});

test("only the registry reaches into a game", () => {
  const gameOf = (file) => /^systems\/([^/]+)\//.exec(file)?.[1];
  const intruders = imports.filter(({ file, target }) => gameOf(target) && gameOf(target) !== gameOf(file));
  expect([...new Set(intruders.map(({ file }) => file))]).toEqual(["systems/registry.ts"]);
});

test("the command line calls the library and nothing beneath it", () => {
  // The workbench command packs a page, which is no part of the library.
  const commands = imports.filter(({ file, local }) => local && file.startsWith("cli/") && !file.includes("workbench"));
  const outside = commands.map(({ target }) => target).filter((target) => !target.startsWith("cli/"));
  expect([...new Set(outside)].sort()).toEqual(["index.js", "node/index.js"]);
});

test("no files import one another in a circle", () => {
  const local = imports.filter((one) => one.local).map(({ file, target }) => [file, target.replace(/\.js$/, ".ts")]);
  let left = local;
  for (let size = Infinity; left.length < size; ) {
    size = left.length;
    const [importers, imported] = [0, 1].map((end) => new Set(left.map((link) => link[end])));
    left = left.filter(([file, target]) => importers.has(target) && imported.has(file));
  }
  expect(left).toEqual([]);
});
