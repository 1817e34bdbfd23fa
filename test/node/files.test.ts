import { existsSync, symlinkSync } from "node:fs";
import { relative } from "node:path";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/diagnostics/limits.js";
import { fileSource, loadScenario, loadScenarios } from "../../src/node/index.js";
import { DUEL, ROSTER, SPEAR } from "../cli/fights.js";
import { workspace } from "../support/cli.js";

describe("a file", () => {
  test("with a BOM, CRLF and a Cyrillic path is the same as a clean one", async () => {
    const { path } = workspace({ "a.yaml": DUEL, "бои/дуэль.YAML": `\ufeff${DUEL.replaceAll("\n", "\r\n")}` });
    expect(await loadScenario(path("бои/дуэль.YAML"))).toEqual(await loadScenario(path("a.yaml")));
  });

  test.each([
    ["UTF-16", Buffer.from(`\ufeff${DUEL}`, "utf16le")],
    ["Latin-1", Buffer.from(`# é\n${DUEL}`, "latin1")],
  ])("in %s is refused by name", async (_, bytes) => {
    await expect(loadScenario(workspace({ "a.yaml": bytes }).path("a.yaml"))).rejects.toThrow(/a.yaml.* not UTF-8/);
  });

  test("may be as large as the limit, and no larger", async () => {
    const { path } = workspace({ fits: "#".repeat(LIMITS.fileBytes), over: "#".repeat(LIMITS.fileBytes + 1) });
    expect(await fileSource.read(path("fits"))).toHaveLength(LIMITS.fileBytes);
    await expect(fileSource.read(path("over"))).rejects.toThrow(/limit of 2 MB/);
  });

  test.runIf(existsSync("/dev/zero"))("that never ends is refused", async () => {
    await expect(fileSource.read("/dev/zero")).rejects.toThrow(/limit of 2 MB/);
  });

  test("finds the files that it names beside itself, with either slash", async () => {
    const { path } = workspace({
      "fights/a.yaml": `${SPEAR}rules: ..\\house\\rush.yaml\n`,
      "house/rush.yaml": "stamina: { cost: { rush: 5 } }",
    });
    expect((await loadScenario(path("fights/a.yaml"))).ownRules).toEqual(["stamina.cost.rush"]);
  });
});

describe("a folder", () => {
  test("gives its scenarios in order and once each, and leaves all else alone", async () => {
    const { dir, path } = workspace({
      "b.yaml": DUEL,
      "B/deep.yml": DUEL,
      "a.yaml": DUEL,
      "roster.yaml": ROSTER,
      "house.yaml": "stamina: { cost: { rush: 5 } }",
      "notes.txt": DUEL,
      "._a.yaml": "\0",
      "node_modules/x/a.yaml": DUEL,
    });
    symlinkSync(dir, path("loop"));
    const loaded = await loadScenarios([dir, path("a.yaml")], { seed: 8 });
    expect(loaded.map(({ file, scenario }) => [relative(dir, file), scenario.seed])).toEqual([
      ["B/deep.yml", 8],
      ["a.yaml", 8],
      ["b.yaml", 8],
    ]);
  });

  test("never passes over a broken file, and names them all at once", async () => {
    const broken = {
      "encoding.yaml": Buffer.from(DUEL, "utf16le"),
      "key.yaml": DUEL.replace("sides:", "sdies:"),
      "syntax.yaml": "a: [1",
      "value.yaml": DUEL.replace("ac: 6", "ac: x"),
    };
    const { dir, path } = workspace({ "good.yaml": DUEL, ...broken });
    const { message } = await loadScenarios([dir, path("gone.yaml")]).catch((error) => error);
    for (const name of [...Object.keys(broken), "gone.yaml"]) expect(message).toContain(name);
    expect(message).not.toContain("good.yaml");
  });

  test("with no scenario is an error", async () => {
    await expect(loadScenarios([workspace({ "roster.yaml": ROSTER }).dir])).rejects.toThrow(/no scenario in/);
  });
});
