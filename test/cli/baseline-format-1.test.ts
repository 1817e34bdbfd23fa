import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parseBaseline } from "../../src/experiments/baseline-format.js";
import { inProject, workspace } from "../support/cli.js";

// Teams have committed files like this one. It is never rewritten: a new format gets a fixture of its own.
const FOLDER = inProject("test/fixtures/baseline-format-1");
const FILE = `${FOLDER}/written-by-0.1.baseline`;

it("reads a baseline of format 1", () => {
  const [duel, houseRule] = parseBaseline(readFileSync(FILE, "utf8"), FILE);
  expect(duel).toMatchObject({ file: "duel.yaml", name: "Duel", system: "ide4", seed: 1, trials: 2000 });
  expect(duel.metrics.get("hit_rate.Blue")).toEqual({ value: null, low: null, high: null });
  expect(houseRule.name).toBe("Копейщик");
  expect(houseRule.metrics.get("win_rate.red")).toEqual({ value: 0.502, low: 0.4574, high: 0.5466 });
  expect([duel, houseRule].map(({ values }) => values.get("rules.stamina.cost.rush"))).toEqual([2, 3]);
});

it("still passes the scenarios that it was written from", async () => {
  const { scenarios } = await workspace().json("check", FOLDER, "--baseline", FILE);
  expect(scenarios.map(({ standing }: { standing: string }) => standing)).toEqual(["compared", "compared"]);
});
