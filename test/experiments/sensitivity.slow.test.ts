import { beforeAll, describe, expect, test } from "vitest";
import { type SensitivityResult, sensitivity } from "../../src/experiments/sensitivity.js";
import { render } from "../../src/report/render.js";
import { sensitivityReport } from "../../src/report/views/sensitivity.js";
import { parseScenario } from "../../src/scenario/read.js";
import { errorsFrom, exact, reference, twins } from "./duels.js";

function paths({ effects, stuck, invalid }: SensitivityResult) {
  return [...effects, ...stuck, ...invalid].map(({ path }) => path);
}

describe("spear against dagger", () => {
  let result: SensitivityResult;
  beforeAll(async () => {
    result = await sensitivity(await reference("spear-vs-dagger"), { trials: 400 });
  });

  test("moves guesses that the fight uses, and neither the book's rules nor idle ones", () => {
    expect(paths(result)).toEqual(expect.arrayContaining(["rules.rush.steps", "rules.weapons.dagger.damage"]));
    for (const path of ["stamina.cost.rush", "weapons.bow.damage", "subdue.lethal_risk", "surrounded.enemies"]) {
      expect(paths(result)).not.toContain(`rules.${path}`);
    }
    expect(result.invalid).toEqual([]);
    expect(result.unmovable.length).toBeGreaterThan(0);
  });

  test("puts the largest effect first", () => {
    const sizes = result.effects.map(({ difference }) => Math.abs(difference.value ?? 0));
    expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
    expect(sizes[0]).toBeGreaterThan(0.1);
  });

  test("shows a Spearman who holds for ever as stuck, and not as the rule's effect", async () => {
    const path = "rules.hold.ends_turn";
    expect(result.stuck).toContainEqual(expect.objectContaining({ path, combatant: "Spearman", action: "hold" }));
    expect(result.effects.map((effect) => effect.path)).not.toContain(path);
    expect(render(sensitivityReport(await reference("spear-vs-dagger"), result), "text")).toContain("get stuck");
  });
});

const duel = (hp: number, ...set: string[]) =>
  parseScenario(
    `
system: ide4
distance: close
sides:
  sword: [{ name: Sword, hp: ${hp}, armour: 4, weapons: [sword], skills: { melee: 32 }, policy: [attack] }]
  dagger: [{ name: Dagger, hp: 5, armour: 4, weapons: [dagger], skills: { melee: 35 }, policy: [attack] }]
`,
    { set },
  );

test("the largest effects are the exact differences, and the verdict falls where the exact one does", async () => {
  const scenario = await duel(5);
  const result = await sensitivity(scenario, { trials: 2000 });
  const today = await exact(scenario, "win_rate.sword");
  for (const effect of result.effects.slice(0, 5)) {
    expect(errorsFrom((await exact(scenario, "win_rate.sword", [effect])) - today, effect.difference)).toBeLessThan(4);
  }
  expect([today > 0.5, result.base.favoured, result.holds]).toEqual([true, "sword", false]);
  expect(result.overturned_by.length).toBeGreaterThan(0);
  for (const setting of result.overturned_by)
    expect(await exact(scenario, "win_rate.sword", [setting])).toBeLessThan(0.5);
  expect(sensitivityReport(scenario, result).verdict).toContain("does not hold");
});

test("a lopsided verdict holds, and a rule that the designer has set is no guess", async () => {
  const scenario = await duel(60, "rules.weapons.sword.damage=1d8+3");
  const result = await sensitivity(scenario, { trials: 200 });
  expect([result.holds, result.overturned_by, result.own_rules]).toEqual([true, [], ["rules.weapons.sword.damage"]]);
  expect(paths(result)).not.toContain("rules.weapons.sword.damage");
  expect(sensitivityReport(scenario, result).verdict).toContain("The verdict holds: the fight favours sword");
});

test("sheet moves each number a step either way, on the metric asked for", async () => {
  const scenario = await twins();
  const result = await sensitivity(scenario, { trials: 3000, sheet: true, metric: "rounds.mean" });
  const armour = result.effects.filter(({ path }) => path === "sides.blue.Blue.ac");
  expect(armour.map(({ value }) => value).sort()).toEqual([4, 6]);
  expect(paths(result).every((path) => path.startsWith("sides."))).toBe(true);
  const today = await exact(scenario, "rounds.mean");
  for (const effect of armour) {
    expect(errorsFrom((await exact(scenario, "rounds.mean", [effect])) - today, effect.difference)).toBeLessThan(4);
  }
  expect(result.holds).toBeNull();
});
