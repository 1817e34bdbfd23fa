import { expect, test } from "vitest";
import { compare, withSettings } from "../../src/index.js";
import { reference } from "./duels.js";

const OPTIONS = { adapt: true, effort: 0.1 };

test("a small change stays small once play adapts, under either of two seeds", async () => {
  const results = [];
  for (const seed of [1, 2]) {
    const before = await reference("sword-vs-knife", `seed=${seed}`, "trials=5000");
    const after = withSettings(before, [{ path: "rules.check.targets.4", value: 106 }]);
    results.push(await compare(before, after, OPTIONS));
  }
  const rates = results.map(({ a }) => a.metrics["win_rate.sword"].value);
  expect(Math.max(...rates) - Math.min(...rates)).toBeLessThan(0.1);
  for (const { differences } of results) expect(Math.abs(differences["win_rate.sword"].value)).toBeLessThan(0.05);
});

test("a list is not lent to a variant that lacks its action", async () => {
  const before = await reference("fighter-vs-orc", "trials=2000");
  const after = withSettings(before, [{ path: "rules.actions.smite", value: { do: "target.hp = 0" } }]);
  const { adapted, a, b } = await compare(before, after, OPTIONS);
  const smites = ({ policies }) => JSON.stringify(policies).includes("smite");
  expect(adapted.map(smites)).toEqual([false, true]);
  expect([a.metrics["rounds.mean"].value > 2, b.metrics["rounds.mean"].value]).toEqual([true, 1]);
});
