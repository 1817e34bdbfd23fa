import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { invariantSuite } from "../support/invariants.js";
import { expectAgreement, read } from "./fights.js";
import { mutated, scenariosOf, small } from "./programs.js";

const RUNS = 60;
/** What a sound program may still run into. */
const STOPPED = /^(trial \d+|in some trials): (in )?(the (trait|action)|turn\.actions)|too large to solve/;

describe.each(["custom", "ide4", "becmi"])("in %s", (system) => {
  const programs = scenariosOf(system);

  it.each([
    ["generated", programs.map(small), 0.5],
    ["damaged", mutated(programs.map(small)), 0],
  ])(
    "a %s program gives an error with its place, or a fight whose sampled and exact results agree",
    async (_, scenarios, leastShare) => {
      let agreed = 0;
      await fc.assert(
        fc.asyncProperty(scenarios, async (data) => {
          const refusal = await read(data).then(
            () => undefined,
            (error) => error,
          );
          if (refusal) {
            expect(refusal.name, refusal.stack).toBe("InputError");
            for (const { position, message } of refusal.problems) expect(position, message).toBeDefined();
            return;
          }
          try {
            await expectAgreement(data, 2000);
            agreed++;
          } catch (error) {
            if (error.name !== "InputError" || !STOPPED.test(error.message)) throw error;
          }
        }),
        { seed: 1, numRuns: RUNS },
      );
      expect(agreed).toBeGreaterThan(leastShare * RUNS);
    },
    900_000,
  );

  // A division may stop the run, which is not what these are about.
  const scenarios = programs.map((data) => JSON.parse(JSON.stringify(data).replaceAll(" / ", " - ")));
  invariantSuite({ name: `written rules in ${system}`, scenarios, referee: () => () => {}, runs: RUNS });
});
