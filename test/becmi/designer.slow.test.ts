import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { isWithin, type Value } from "../../src/diagnostics/data.js";
import { parseScenario } from "../../src/scenario/read.js";
import type { Scenario } from "../../src/scenario/scenario.js";
import { withSettings } from "../../src/scenario/settings.js";
import { planOf } from "../../src/simulate/plan.js";
import { run } from "../../src/simulate/run.js";
import { playJob } from "../../src/simulate/trials.js";
import { findSystem } from "../../src/systems/registry.js";
import { scenarioOf } from "./table.js";

const becmi = findSystem("becmi");
const SHIPPED = ["goblin-corridor", "ghouls", "archers-vs-charge", "dragon"];
const shipped = (name: string) =>
  parseScenario(readFileSync(new URL(`../../scenarios/${name}.yaml`, import.meta.url), "utf8"));

describe("what a result rests on", () => {
  const tally = (scenario: Scenario) => JSON.stringify(playJob({ scenario, first: 1, count: 40, curves: false }));
  const other = (value: Value) =>
    typeof value === "boolean" ? [!value] : typeof value === "number" ? [value + 2] : [];

  it.each(SHIPPED)("leaves out no rule that changes %s", async (name) => {
    const scenario = { ...(await shipped(name)), trials: 40 };
    const [today, { rules_used }] = [tally(scenario), await run(scenario)];
    const catalogues = ["bestiary", "weapons", "spellbook"];
    const unused = becmi.rules.ledger.filter(
      ({ path, neighbours }) =>
        !rules_used.includes(path) && (neighbours || !catalogues.some((key) => isWithin(path, key))),
    );
    let tried = 0;
    for (const { path, value, neighbours } of unused) {
      for (const setting of neighbours?.slice(0, 1) ?? other(value)) {
        let changed: Scenario;
        try {
          changed = withSettings(scenario, [{ path: `rules.${path}`, value: setting }]);
        } catch {
          continue;
        }
        expect(tally(changed), path).toBe(today);
        tried++;
      }
    }
    expect(tried).toBeGreaterThan(50);
  });
});

describe("advice", () => {
  it.each(SHIPPED)("offers a search only moves, conditions and numbers that %s accepts", async (name) => {
    const scenario = await shipped(name);
    const today = JSON.stringify(playJob({ scenario, first: 1, count: 20, curves: false }));
    for (const [entry, { sheet, side }] of planOf(scenario).entries.entries()) {
      const at = `sides.${scenario.sides[side].name}.${sheet.name}`;
      const { moves, conditions } = becmi.repertoire(scenario, entry);
      const policy = [...moves, ...conditions.map((when) => ({ do: "wait", when }))];
      expect(() => withSettings(scenario, [{ path: `${at}.policy`, value: policy }])).not.toThrow();
      const restated = withSettings(
        scenario,
        becmi.sheetNumbers(scenario, entry).map(({ path, value }) => ({ path: `${at}.${path}`, value })),
      );
      expect(JSON.stringify(playJob({ scenario: restated, first: 1, count: 20, curves: false }))).toBe(today);
    }
  });
});

it("plays a thousand combatants", async () => {
  const host = (name: string) => [
    { name: `${name} orc`, from: "orc", count: 400 },
    { name: `${name} archer`, from: "orc", count: 100, weapons: ["short_bow"], behind: 20 },
  ];
  const { metrics } = await run(
    await scenarioOf(host("Red"), host("Blue"), { distance: 200, frontage: 100, trials: 2 }),
  );
  expect(metrics.timeout_rate.value).toBe(0);
});
