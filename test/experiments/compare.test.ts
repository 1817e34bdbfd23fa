import { describe, expect, it } from "vitest";
import { compare } from "../../src/experiments/compare.js";
import { render } from "../../src/report/render.js";
import { compareReport } from "../../src/report/views/compare.js";
import { parseScenario } from "../../src/scenario/read.js";
import type { Scenario } from "../../src/scenario/scenario.js";
import { solve } from "../../src/simulate/exact.js";
import { run } from "../../src/simulate/run.js";
import type { KnownFigure } from "../../src/stats/figure.js";
import { quickDuel } from "../support/quick-duel.js";

const duel = (...set: string[]) => parseScenario(quickDuel("trials: 4000"), { set });
const width = (figure: unknown) => (figure as KnownFigure).high - (figure as KnownFigure).low;

async function reportOf(a: Scenario, b: Scenario) {
  return compareReport({ pair: [a, b], comparison: await compare(a, b) });
}

describe("compare", () => {
  it("measures B minus A, more sharply than two separate runs could", async () => {
    const [a, b] = [await duel(), await duel("sides.red.Red.skills.melee=25")];
    const comparison = await compare(a, b);
    const [before, after] = [await solve(a), await solve(b)].map(({ metrics }) => metrics["win_rate.red"].value ?? 0);
    const difference = comparison.differences["win_rate.red"];
    expect(after - before).toBeGreaterThan(0.02);
    expect(Math.abs((difference.value ?? 0) - (after - before))).toBeLessThan(width(difference));
    expect(width(difference)).toBeLessThan(width(comparison.a.metrics["win_rate.red"]));
    expect(comparison.inputs).toEqual([{ path: "sides.red.Red.skills.melee", before: 20, after: 25 }]);
    expect([comparison.a, comparison.b]).toEqual([await run(a), await run(b)]);
  });

  it("lists real changes first, then those that only clear a 95% interval", async () => {
    const { differences, real, possible } = await compare(await duel(), await duel("sides.red.Red.skills.melee=21"));
    const errors = (name: string) => Math.abs(differences[name].value ?? 0) / (width(differences[name]) / 2 / 1.96);
    expect(Object.keys(differences).slice(0, real.length + possible.length)).toEqual([...real, ...possible]);
    expect(Math.min(real.length, possible.length)).toBeGreaterThan(0);
    for (const name of real) expect(errors(name)).toBeGreaterThan(4);
    for (const name of possible) expect(errors(name)).toBeGreaterThan(1.96);
  });

  it("finds nothing between a fight and itself, whatever seed and trials B asks for", async () => {
    const [a, b] = [await duel(), await duel("seed=9", "trials=10")];
    const comparison = await compare(a, b);
    expect(comparison).toMatchObject({ seed: 1, trials: 4000, inputs: [], real: [], possible: [] });
    expect(comparison.differences["win_rate.red"]).toEqual({ value: 0, low: 0, high: 0 });
    const { verdict, warnings } = await reportOf(a, b);
    expect(verdict).toContain("same rules and sheets");
    expect(warnings?.[0]).toContain("not with B's seed (9) and trials (10)");
  });

  it("says so when a change never shows", async () => {
    const { verdict } = await reportOf(await duel(), await duel("rules.stamina.cost.rush=3"));
    expect(verdict).toBe("The change did not show: no metric differed in any of 4,000 trials.");
  });

  it("warns of each change that nobody used, alone or beside one that is", async () => {
    const idle = /^Nobody used the change to the “stamina cost rush” rule \(rules.stamina.cost.rush\): it made/;
    for (const others of [[], ["sides.red.Red.hp=9"]]) {
      expect((await reportOf(await duel(), await duel("rules.stamina.cost.rush=3", ...others))).warnings).toEqual([
        expect.stringMatching(idle),
      ]);
    }
  });

  it("calls nothing real on the strength of a trial or two", async () => {
    const a = await duel("trials=2");
    expect((await compare(a, await duel("sides.red.Red.skills.melee=60"))).real).toEqual([]);
  });

  it("matches sides by name, and lists what only one has", async () => {
    const a = await duel();
    const [red, blue] = a.sides;
    const swapped = await compare(a, {
      ...(await duel("sides.red.Red.hp=30")),
      sides: [blue, (await duel("sides.red.Red.hp=30")).sides[0]],
    });
    expect(swapped.differences["win_rate.red"].low).toBeGreaterThan(0.3);

    const b: Scenario = {
      ...a,
      sides: [red, { name: "green", combatants: [{ ...blue.combatants[0], name: "Green" }] }],
    };
    const { only_a, only_b, differences } = await compare(a, b);
    expect(only_a).toContain("win_rate.blue");
    expect(only_b).toContain("down_rate.Green");
    expect(differences).not.toHaveProperty(["win_rate.blue"]);
    const text = render(await reportOf(a, b), "text");
    expect(text).toMatch(/sides\.blue\.Blue +present +absent/);
    expect(text).not.toContain("sides.blue.Blue.hp");
  });
});
