import { expect, test } from "vitest";
import { advance, race } from "../../src/experiments/race.js";
import { figuresOf, firstTrials, jobsOf } from "../../src/experiments/samples.js";
import { usualTrials, VariantPlayer } from "../../src/experiments/variants.js";
import { withSettings } from "../../src/scenario/settings.js";
import { reference, twins } from "./duels.js";

async function field(hps: number[]) {
  const base = await twins();
  return hps.map((hp) => ({
    candidate: { name: hp, scenario: withSettings(base, [{ path: "sides.red.Red.hp", value: hp }]) },
  }));
}

function course(player = new VariantPlayer({})) {
  return {
    player,
    firstTrial: 501,
    jobs: ({ scenario }, range) => jobsOf(scenario, range),
    merit: ({ scenario }, sample, z) => figuresOf(scenario, sample, z)["win_rate.red"],
  };
}

test("a race finds the planted best, and spends little on the hopeless", async () => {
  const player = new VariantPlayer({});
  const heats = [{ trials: 200 }, { trials: 2000 }, { trials: 20_000 }];
  const left = await race(await field([1, 2, 10, 3, 9, 4]), heats, course(player));
  expect(left.map(({ candidate }) => candidate.name)).toEqual([10]);
  expect(player.played).toBeLessThanOrEqual(6 * 200 + 2 * 20_000);
});

test("equals stay in their given order, up to the number of places", async () => {
  const [entrant] = await field([6]);
  const entrants = ["a", "b", "c"].map((name) => ({ candidate: { ...entrant.candidate, name } }));
  const left = await race(entrants, [{ trials: 100 }, { trials: 300, places: 2 }], course());
  expect(left.map(({ candidate }) => candidate.name)).toEqual(["a", "b"]);
});

test("playing on in stages gives the tally of the same trials played at once", async () => {
  const entrants = await field([7]);
  const [staged] = await advance(await advance(entrants, 100, course()), 400, course());
  const [whole] = await new VariantPlayer({}).play([entrants[0].candidate.scenario], { first: 501, count: 400 });
  expect(staged.sample).toEqual(whole);
});

test("progress runs on from one stage to the next", async () => {
  const seen: number[][] = [];
  const player = new VariantPlayer({ onProgress: (...counts) => seen.push(counts) }, 150);
  await player.play([await twins()], firstTrials(100));
  await player.play([await twins()], firstTrials(100));
  expect(seen).toEqual([
    [100, 150],
    [200, 200],
  ]);
});

test("the usual trials shrink with the variants and the crowd, and never exceed the scenario's", async () => {
  const duel = await twins();
  expect([1, 65, 10_000].map((variants) => usualTrials(duel, variants))).toEqual([100_000, 30_000, 1000]);
  expect(usualTrials(await reference("party-vs-orcs"), 65)).toBe(10_000);
  expect(usualTrials({ ...duel, trials: 50 }, 10_000)).toBe(50);
});
