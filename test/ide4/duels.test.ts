import fc from "fast-check";
import { expect, it } from "vitest";
import { SeededChance } from "../../src/chance/seeded.js";
import { Progress } from "../../src/kernel/fight.js";
import { planFight } from "../../src/metrics/plan.js";
import { endingAfter } from "../../src/simulate/trials.js";
import { findSystem } from "../../src/systems/registry.js";
import { duels, scenarios } from "./generated.js";
import { read } from "./sampled.js";

/** The first of each side alone, under the generated rules, and tough enough to fight for many rounds. */
const oddDuels = scenarios.map((data) => {
  const alone = ([sheet]: typeof data.sides.a) => [{ ...sheet, count: 1, hp: 30, morale: undefined }];
  return { ...data, max_rounds: 40, sides: { a: alone(data.sides.a), b: alone(data.sides.b) } };
});

it("a duel played by rote ends and counts exactly as the same duel played in full", async () => {
  for (const data of fc.sample(fc.oneof(duels, oddDuels), { seed: 9, numRuns: 120 })) {
    const scenario = await read(data);
    const plan = planFight(findSystem("ide4"), scenario);
    // A watched fight is never played by rote.
    const [byRote, inFull] = [undefined, () => {}].map((observer) => {
      const [chance, counters] = [new SeededChance(scenario.seed), plan.newCounters()];
      const fight = plan.game.createFight(chance, counters, observer);
      const ends = Array.from({ length: 10 }, (_, trial) => {
        chance.begin(trial);
        fight.start();
        for (fight.round = 1; ; ) {
          const progress = fight.step();
          const ending = endingAfter(progress, fight, scenario.maxRounds);
          if (ending !== undefined) return [ending, fight.round, ...fight.members.map(({ hp }) => hp)].join();
          if (progress === Progress.RoundOver) fight.round++;
        }
      });
      return { ends, counted: plan.counted(counters), fired: [...counters.fired] };
    });
    expect(byRote, JSON.stringify(data)).toEqual(inFull);
  }
});
