import fc from "fast-check";
import { expect, it } from "vitest";
import { invariantSuite } from "../support/invariants.js";
import { duels, scenarios } from "./generated.js";
import { referee } from "./referee.js";
import { play, read } from "./sampled.js";

const mixed = fc.oneof({ arbitrary: scenarios, weight: 3 }, { arbitrary: duels, weight: 1 });

invariantSuite({ name: "IDE4", scenarios: mixed, referee, runs: 50 });

it("the generated scenarios reach every action and every counted rule", async () => {
  const seen = new Map<string, boolean>();
  for (const data of fc.sample(scenarios, { seed: 8, numRuns: 80 })) {
    for (const [metric, { value }] of Object.entries(play(await read(data), 20).metrics)) {
      const name = /^(?:rule|action_share\.\w+)\.(\w+)$/.exec(metric)?.[1];
      if (name) seen.set(name, seen.get(name) || Number(value) > 0);
    }
  }
  expect([...seen].filter(([, reached]) => !reached)).toEqual([]);
  expect(seen.size).toBeGreaterThan(40);
});
