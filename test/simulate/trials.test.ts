import { describe, expect, test } from "vitest";
import { parseScenario, replay, run, withSettings } from "../../src/index.js";
import { mergeTallies } from "../../src/metrics/tally.js";
import { tallySchema } from "../../src/metrics/tally-schema.js";
import { measure, measureDifferences, summarise } from "../../src/simulate/results.js";
import { playJob } from "../../src/simulate/trials.js";
import { referenceFight } from "../support/reference.js";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const trials = (count) => Array.from({ length: count }, (_, index) => index + 1);

describe.each(["spear-vs-dagger", "party-vs-orcs"])("%s", (name) => {
  test("cut anywhere and merged in any order, its trials give the same bytes", async () => {
    const scenario = await referenceFight(name);
    const play = (first, count) => playJob({ scenario, first, count, curves: true });
    const stored = (tally) => tallySchema.parse(JSON.parse(JSON.stringify(tally)));
    const pieces = [play(702, 299), play(1, 700), play(701, 1)].map(stored);
    const [whole, merged] = [play(1, 1000), pieces.reduce(mergeTallies)];
    expect(JSON.stringify(summarise(scenario, merged))).toBe(JSON.stringify(summarise(scenario, whole)));
  });

  test("its metrics and curves are what its replays add up to", async () => {
    const scenario = await referenceFight(name, { trials: 300 });
    const { metrics, curves, notable_trials: notable } = await run(scenario);
    const fights = trials(300).map((trial) => replay(scenario, trial, { pictures: true }));
    const [side, entry] = [scenario.sides[0].name, scenario.sides[0].combatants[0].name];
    const ours = (members) => members.filter((member) => member.side === side);
    const down = (fight) => ours(fight.members).map(({ status }) => Number(status === "down"));
    const events = (type) =>
      fights
        .flatMap(({ steps }) => steps.flatMap((step) => step.events))
        .filter((event) => event.type === type && event.actor.startsWith(entry));
    const endOfRound = (fight, round) => fight.steps.findLast((step) => step.round <= round).picture.members;
    const hpShare = (members) => mean(members.map(({ hp }) => hp)) / mean(members.map(({ max_hp }) => max_hp));
    const wasBehind = (fight) =>
      trials(fight.rounds - 1).some((round) => {
        const [winners, losers] = [true, false].map((won) =>
          endOfRound(fight, round).filter((member) => (member.side === fight.winner) === won),
        );
        return hpShare(losers) - hpShare(winners) >= 0.25 - 1e-12;
      });
    const expected = {
      [`win_rate.${side}`]: mean(fights.map(({ winner }) => Number(winner === side))),
      "rounds.mean": mean(fights.map(({ rounds }) => rounds)),
      "rounds.median": fights.map(({ rounds }) => rounds).sort((a, b) => a - b)[149],
      comeback_rate: mean(fights.filter(({ winner }) => winner).map((fight) => Number(wasBehind(fight)))),
      [`down_rate.${entry}`]: mean(fights.flatMap(down)),
      [`any_down_rate.${side}`]: mean(fights.map((fight) => Math.max(...down(fight)))),
      [`wipe_rate.${side}`]: mean(fights.map((fight) => Math.min(...down(fight)))),
      [`hp_left.${entry}`]: mean(fights.flatMap(({ members }) => ours(members).map(({ hp }) => hp))),
      [`damage_dealt.${entry}`]: mean(
        fights.map(
          ({ members }) =>
            members.reduce((lost, each) => lost + (each.side === side ? 0 : each.max_hp - each.hp), 0) /
            ours(members).length,
        ),
      ),
      [`hit_rate.${entry}`]: mean(events("attack").map(({ facts }) => Number(facts.hit))),
      [`action_share.${entry}.attack`]: mean(events("action").map(({ facts }) => Number(facts.action === "attack"))),
    };
    for (const [metric, value] of Object.entries(expected))
      expect(metrics[metric].value, metric).toBeCloseTo(value, 10);

    const inRound5 = fights.filter(({ rounds }) => rounds >= 5).flatMap((fight) => ours(endOfRound(fight, 5)));
    const hp = inRound5.filter(({ status }) => status === "fighting").map((member) => member.hp);
    expect(curves.hp[entry][5]).toMatchObject({ n: hp.length, mean: expect.closeTo(mean(hp), 10) });
    expect(fights[notable.longest - 1].rounds).toBe(Math.max(...fights.map(({ rounds }) => rounds)));
    expect(fights[notable.shortest - 1].rounds).toBe(Math.min(...fights.map(({ rounds }) => rounds)));
    expect(notable.typical_wins.map((trial) => fights[trial - 1].winner)).toEqual(
      scenario.sides.map((each) => each.name),
    );
  });
});

test("the first mover's win rate counts the fights of whoever took the first turn", async () => {
  const scenario = await referenceFight("spear-vs-dagger", { trials: 300 });
  const won = trials(300).map((trial) => {
    const { steps, members, winner } = replay(scenario, trial);
    const { actor } = steps.flatMap((step) => step.events).find(({ type }) => type === "action");
    return Number(members.find(({ name }) => name === actor).side === winner);
  });
  expect((await run(scenario)).metrics.first_mover_win_rate.value).toBeCloseTo(mean(won), 10);
});

test("a paired difference is that of the two runs, and surer than either", async () => {
  const base = await referenceFight("spear-vs-dagger");
  const scenario = withSettings(base, [{ path: "sides.spear.Spearman.hp", value: 17 }]);
  const tally = playJob({ scenario, base, first: 1, count: 5000, curves: false });
  const [a, b] = [base, scenario].map((each) =>
    measure(each, playJob({ scenario: each, first: 1, count: 5000, curves: false })),
  );
  const differences = measureDifferences(base, scenario, tally);
  for (const metric of ["win_rate.spear", "rounds.mean", "hit_rate.Spearman", "action_share.Spearman.rest"]) {
    expect(differences[metric].value).toBeCloseTo(b[metric].value - a[metric].value, 12);
    expect(differences[metric].high - differences[metric].low).toBeLessThan(a[metric].high - a[metric].low);
  }
});

describe("precision", () => {
  test("stops at the first checkpoint that has it, with the very result of that many trials", async () => {
    const scenario = await referenceFight("spear-vs-dagger");
    const result = await run(scenario, { precision: 0.01 });
    const { low, high } = result.metrics["win_rate.spear"];
    expect((high - low) / 2).toBeLessThanOrEqual(0.01);
    expect(result.trials).toBe(9000);
    expect(result).toEqual(await run({ ...scenario, trials: 9000 }));
  });

  test.each([0, -1, Number.NaN, 1e-9])("of %d is refused", async (precision) => {
    await expect(run(await referenceFight("spear-vs-dagger"), { precision })).rejects.toThrow(/out of reach/);
  });
});

test("a run stops when its signal is aborted", async () => {
  const stop = new AbortController();
  const scenario = await referenceFight("spear-vs-dagger", { trials: 1e11 });
  await expect(
    run(scenario, { signal: stop.signal, onProgress: () => stop.abort(new Error("enough")) }),
  ).rejects.toThrow("enough");
});

describe("a fight that nobody can win, between giants", () => {
  const stalemate = () =>
    parseScenario(`
system: ide4
trials: 3
max_rounds: 10000
sides:
  a: [{ name: A, count: 20, hp: 1000000, weapons: [sword], policy: [rest, attack] }]
  b: [{ name: B, hp: 999999, weapons: [sword], policy: [rest] }]
`).then(run);

  test("has timeouts, nulls, exact means, short curves and warnings", async () => {
    const { metrics, curves, warnings } = await stalemate();
    expect(metrics.timeout_rate.value).toBe(1);
    expect(metrics["rounds.p10"].value).toBe(10_000);
    expect([metrics.comeback_rate.value, metrics["hit_rate.A"].value]).toEqual([null, null]);
    expect(metrics["hp_left.A"]).toEqual({ value: 1e6, low: 1e6, high: 1e6 });
    expect(curves.hp.B).toHaveLength(101);
    expect(curves.hp.B[100]).toEqual({ mean: 999_999, p10: 999_999, p90: 999_999, n: 3 });
    expect(warnings.map(({ kind, combatant }) => [kind, combatant])).toEqual([
      ["timeouts", undefined],
      ["never_attacked", "A"],
      ["never_fired", "A"],
      ["never_attacked", "B"],
    ]);
  });
});
