import { availableParallelism } from "node:os";
import { afterAll, describe, expect, test } from "vitest";
import { createPool } from "../../dist/node/index.js";
import { parseScenario, run, solve, tactics } from "../../src/index.js";
import { render } from "../../src/report/render.js";
import { tacticsReport } from "../../src/report/views/tactics.js";
import { referenceFight } from "../support/reference.js";

const runner = createPool({ workers: availableParallelism() });
afterAll(() => runner.close());

const QUICK = { runner, effort: 0.02, trials: 20_000 };

/** The lists as the terminal prints them, in the form that `--set` takes. */
function printedLists(scenario, result) {
  const printed = render(tacticsReport(scenario, result), "text");
  return [...printed.matchAll(/^policy:\n((?: {2}- .*\n)+)/gm)].map(
    ([, lines]) => `[${lines.replaceAll("  - ", "").trim().replaceAll("\n", ", ")}]`,
  );
}

test("the Spearman gets past 52%, and the printed list keeps that promise on another seed", async () => {
  const scenario = await referenceFight("spear-vs-dagger");
  const result = await tactics(scenario, { side: "spear", runner });
  expect(result.before.value).toBeCloseTo(0.2716, 2);
  expect(result.after.low).toBeGreaterThan(0.52);

  const set = [`sides.spear.Spearman.policy=${printedLists(scenario, result)[0]}`];
  const pasted = await run(await referenceFight("spear-vs-dagger", { set, seed: 77 }), { runner });
  expect(Math.abs(pasted.metrics["win_rate.spear"].value - result.after.value)).toBeLessThan(
    4 * Math.sqrt(0.5 / 100_000),
  );
  expect(pasted.combatants[0].policy.length).toBeLessThanOrEqual(8);
  expect(pasted.combatants[0].policy.filter((line) => line.per_fight === 0)).toEqual([]);
}, 600_000);

describe("against a statue that is out of reach, with three rounds to fell it", () => {
  // Only a rush and an attack in every round can do it: two steps of closing in leave one attack.
  const text = (policy) => `
system: ide4
distance: far
max_rounds: 3
rules: { weapons: { pin: { damage: 6, comfortable: [close] } }, health: { multiplier: { partial: 1, success: 1, triumph: 1 } } }
sides:
  hero: [{ name: Hero, skills: { melee: 70 }, weapons: [pin], policy: ${policy} }]
  statue: [{ name: Statue, hp: 12, armour: 0, policy: [rest] }]`;

  test("it finds the planted optimum, and prices the actions", async () => {
    const best = (await solve(await parseScenario(text("[attack, rush]")))).metrics["win_rate.hero"].value;
    const result = await tactics(await parseScenario(text("[attack, close_in]")), {
      ...QUICK,
      side: "Hero",
      worth: true,
    });
    expect(result.before.value).toBe(0);
    expect(result.after.high + 0.01).toBeGreaterThan(best);
    expect([result.without.rush.value, result.without.attack.value]).toEqual([0, 0]);
    expect(result.worth.rush.value).toBe(result.after.value);
    expect(result.without.withdraw).toEqual(result.after);
    expect(result.worth.withdraw).toEqual({ value: 0, low: 0, high: 0 });
  });

  test("one thread finds the same lists as a pool", async () => {
    const scenario = await parseScenario(text("[attack, close_in]"));
    const options = { ...QUICK, side: "hero", effort: 0.01 };
    expect(await tactics(scenario, { ...options, runner: undefined })).toEqual(await tactics(scenario, options));
  });

  test("an unknown side is bad input", async () => {
    await expect(tactics(await parseScenario(text("[attack]")), { side: "her0" })).rejects.toThrow(
      /Did you mean "hero"/,
    );
  });
});

test("in BECMI, two sides that only wait both learn to attack, and then settle", async () => {
  const scenario = await parseScenario(`
system: becmi
max_rounds: 20
sides:
  "2": [{ name: B, hd: 1, ac: 6, attacks: [1d6], policy: [wait] }]
  "1": [{ name: A, hd: 1, ac: 6, attacks: [1d6], policy: [wait] }]`);
  const result = await tactics(scenario, { ...QUICK, side: "2", both: true });
  expect(result.answers[0]).toMatchObject({ side: "1", adopted: true });
  expect(result.settled).toBe(true);
  for (const name of ["A", "B"]) expect(result.policies[name].map((entry) => entry.do)).toContain("attack");
  expect(result.after.value).toBeGreaterThan(0.4);
  expect(result.after.value).toBeLessThan(0.6);
});
