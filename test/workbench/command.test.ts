import { expect, test } from "vitest";
import type { Change, Offered } from "../../src/report/workbench-page.js";
import { parseScenario } from "../../src/scenario/read.js";
import { findSystem, SYSTEMS } from "../../src/systems/registry.js";
import { listControls } from "../../src/workbench/engine/controls.js";
import { readDraft } from "../../src/workbench/engine/reading.js";
import { inProject, workspace } from "../support/cli.js";
import { DUEL } from "./browser.js";

function offeredIn(html: string): Offered[] {
  return JSON.parse(/type="application\/json">(.*?)<\/script>/s.exec(html)?.[1] ?? "");
}

test("the page holds the files that a scenario names, and none of this machine's folders", async () => {
  const folder = workspace({ "a/house.yaml": "stamina: { rest: 3 }", "b/house.yaml": "stamina: { base: 4 }" });
  const schemaLine = `# yaml-language-server: $schema=${inProject("schema/scenario.schema.json")}`;
  folder.write("duel.yaml", `${schemaLine}\n${DUEL}rules: ${folder.path("a/house.yaml")}\n`);
  const { code, stderr } = await folder.run(
    "workbench",
    folder.path("duel.yaml"),
    "--rules",
    folder.path("b/house.yaml"),
  );
  expect([code, stderr]).toEqual([0, "Wrote reports/duel.workbench.html\n"]);
  const html = folder.read("reports/duel.workbench.html");
  for (const path of [folder.dir, inProject("")]) expect(html.includes(path)).toBe(false);
  expect(Buffer.byteLength(html)).toBeLessThan(3e6);
  const { scenario } = await readDraft(offeredIn(html)[0].draft);
  expect(scenario?.rules).toMatchObject({ stamina: { rest: 3, base: 4 } });
});

test("bad input writes no page", async () => {
  const folder = workspace({ "duel.yaml": DUEL });
  const { code, stderr } = await folder.run("workbench", "duel.yaml", "--set", "distnce=long");
  expect(code).toBe(2);
  expect(stderr).toContain('Did you mean "distance"?');
  expect(folder.exists("reports")).toBe(false);
});

test("every example opens, and each of its controls takes the value that it shows", async () => {
  const folder = workspace();
  await folder.run("workbench");
  const systems = new Set();
  for (const { draft } of offeredIn(folder.read("reports/workbench.html"))) {
    const { written, problems } = await readDraft(draft);
    if (!written) throw new Error(JSON.stringify(problems));
    const rulesUsed = systems.has(written.system)
      ? []
      : findSystem(written.system).rules.ledger.map(({ path }) => path);
    systems.add(written.system);
    const { fight, rules } = listControls({ written, changes: [], rulesUsed });
    const all = [...fight, ...rules].flatMap(({ controls, more }) => [...controls, ...more]);
    const changes = all.filter(({ value }) => value !== "null").map(({ path, value }) => ({ path, value }));
    expect((await readDraft({ ...draft, changes })).problems, written.name).toEqual([]);
  }
  expect(systems.size).toBe(SYSTEMS.length);
});

test("using a control moves none, so the focus stays where it is", async () => {
  const written = await parseScenario(DUEL);
  const places = (changes: Change[]) =>
    listControls({ written, changes, rulesUsed: [] }).fight.map(({ controls, more }) =>
      [controls, more].map((some) => some.map(({ path, label, step }) => [path, label, step])),
    );
  const changes = [
    { path: "sides.spear.Spearman.skills.stealth", value: "1" },
    { path: "max_rounds", value: "7" },
  ];
  expect(places(changes)).toEqual(places([]));
});
