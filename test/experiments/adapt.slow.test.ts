import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { adapt } from "../../src/experiments/adapt.js";
import { VariantPlayer } from "../../src/experiments/variants.js";
import { compare, parseScenario, run, withSettings } from "../../src/index.js";
import { reference } from "./duels.js";

// A full search is needed: it is the sharpest answers to one list that are helpless against the next.
test("adapted play gives a duel about the same win rate under another seed", async () => {
  const text = readFileSync(new URL("../../scenarios/sword-vs-knife.yaml", import.meta.url), "utf8");
  const rates = [];
  for (const seed of [1, 3]) {
    const [{ subject }] = await adapt([await parseScenario(text, { seed })], new VariantPlayer({}), 100_000, {});
    rates.push((await run(subject, { trials: 20_000 })).metrics["win_rate.sword"].value);
  }
  expect(Math.abs(rates[0] - rates[1])).toBeLessThan(0.1);
  for (const rate of rates) expect(Math.abs(rate - 0.5)).toBeLessThan(0.4);
});

test("a list is not lent to a variant that lacks its action", async () => {
  const before = await reference("fighter-vs-orc", "trials=2000");
  const after = withSettings(before, [{ path: "rules.actions.smite", value: { do: "target.hp = 0" } }]);
  const { adapted, a, b } = await compare(before, after, { adapt: true, effort: 0.1 });
  const smites = ({ policies }) => JSON.stringify(policies).includes("smite");
  expect(adapted.map(smites)).toEqual([false, true]);
  expect([a.metrics["rounds.mean"].value > 2, b.metrics["rounds.mean"].value]).toEqual([true, 1]);
});
