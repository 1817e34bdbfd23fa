import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packDraft } from "../../src/cli/workbench-draft.js";
import { planSweep, sweepJobs } from "../../src/experiments/sweep.js";
import { fileKind } from "../../src/scenario/read.js";
import { parseVary } from "../../src/scenario/vary.js";
import { formatValue } from "../../src/scenario/write.js";
import { systemOf } from "../../src/systems/registry.js";
import { applyEdit } from "../../src/workbench/edits/apply.js";
import { suggestValues } from "../../src/workbench/engine/sweeping.js";
import { allControls, controlsOf, set } from "./fights.js";

const EXAMPLES = readdirSync("scenarios")
  .map((name) => `scenarios/${name}`)
  .filter((file) => file.endsWith(".yaml") && fileKind(readFileSync(file, "utf8")) === "scenario");
const systems = new Set<string>();
/** Most controls show a default, and come again with each combatant. Each is tried once for each value that it has. */
const tried = new Set<string>();
/** No other class can cast a cleric's spells, so no second value plays and nothing is suggested. */
const WITH_ONE_VALUE = new Map([["scenarios/dungeon.yaml", ["sides.party.Cleric.class=cleric"]]]);

test.each(EXAMPLES)("in %s, each control suggests a sweep that plays, and can be set", async (file) => {
  const { scenario, draft } = await packDraft(file, {});
  const { files } = draft;
  const rules = systems.has(scenario.system) ? [] : systemOf(scenario).rules.ledger.map(({ path }) => path);
  systems.add(scenario.system);
  const controls = allControls(await controlsOf(files, rules)).filter(({ canSweep }) => canSweep);
  const lacking: string[] = [];
  for (const control of controls) {
    const { path } = control;
    const kind = JSON.stringify([scenario.system, path.replace(/^sides\.[^.]+\.[^.]+\./, ""), control.value]);
    if (tried.has(kind)) continue;
    tried.add(kind);
    const values = suggestValues({ subject: scenario, control });
    if (values === "") lacking.push(`${path}=${control.value}`);
    else {
      const axis = parseVary(`${path}=${values}`, scenario);
      expect(sweepJobs(planSweep(scenario, [axis])).length, path).toBeGreaterThan(1);
      const value = formatValue(axis.values.at(-1) ?? null);
      const { files: after } = await applyEdit({ files, edit: set(path, value) });
      for (const comment of files[0].text.match(/# .*/g) ?? []) expect(after[0].text, path).toContain(comment);
    }
  }
  expect(lacking).toEqual(WITH_ONE_VALUE.get(file) ?? []);
});
