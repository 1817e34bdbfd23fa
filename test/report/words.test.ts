import { expect, test } from "vitest";
import {
  choicesOf,
  EXPERIMENTS,
  inWords,
  loadExperiment,
  optionsFor,
  parseScenario,
  perform,
  renderReport,
} from "../../src/index.js";
import { combatantsTable } from "../../src/report/views/combatants.js";
import { listMetrics } from "../../src/simulate/plan.js";
import { rosterOf } from "../experiments/builds.js";

const duel = (policy = "") =>
  parseScenario(`
system: ide4
trials: 300
sides:
  spear: [{ name: Spearman, hp: 2, weapons: [spear] ${policy} }]
  dagger: [{ name: Sir A. B., hp: 30, weapons: [sword] ${policy} }]`);

test.each([
  ["sides.spear.Spearman.skills.melee", "the Spearman's melee skill"],
  ["sides.dagger.Sir A. B..armour", "Sir A. B.'s armour"],
  ["rules.weapons.dagger.damage", "the dagger weapon's damage"],
  ["rules.stamina.cost.rush", "the “stamina cost rush” rule"],
  ["distance", "the distance"],
  ["win_rate.spear", "the win rate of spear"],
  ["wipe_rate.spear", "the risk that all of spear go down"],
  ["down_rate.Spearman", "the Spearman's risk of going down"],
  ["action_share.Spearman.close_in", "the Spearman's share of close in"],
  ["rounds.mean", "the mean number of rounds"],
])("%s is %s", async (name, words) => {
  expect(inWords(await duel(), name)).toBe(words);
});

test("a verdict that rests on a preset says so in every format, with the command that tests it", async () => {
  const invocation = { command: "run", operands: ["my duel.yaml"], flags: ["--trials", "9", "--set", "distance=far"] };
  const reportOf = async (policy: string) =>
    (await perform(await loadExperiment("run"), await duel(policy), {}, { invocation })).report;
  const report = await reportOf("");
  for (const format of ["text", "markdown", "html"] as const) {
    expect(await renderReport(report, format)).toContain(
      "fairfight tactics 'my duel.yaml' --side spear --set distance=far",
    );
  }
  expect(report.warnings.join()).not.toContain("preset");
  expect(await renderReport(await reportOf(", policy: [attack, close_in]"), "text")).not.toContain("tactics");
});

test("the terminal gives each round a line with its share, and says what a range is", async () => {
  const { report } = await perform(await loadExperiment("run"), await duel());
  const text = await renderReport(report, "text");
  const shares = Array.from(text.matchAll(/^ {2}(?:Round \S+|timeout) +([\d.]+)%/gm), ([, share]) => Number(share));
  expect(shares.length).toBeLessThanOrEqual(14);
  expect(Math.abs(shares.reduce((sum, share) => sum + share) - 100)).toBeLessThan(shares.length / 2);
  expect(text).toContain("A range in brackets is where the true figure lies");
});

test("those who surrendered have a column whenever the result counts them", async () => {
  const scenario = await duel();
  const { result } = await perform(await loadExperiment("run"), scenario);
  const name = "surrendered_rate.Spearman";
  const metric = {
    name,
    family: "surrendered_rate",
    label: "Spearman: surrendered",
    unit: "share",
    combatant: "Spearman",
  };
  const counted = { ...result, metrics: { ...result.metrics, [name]: { value: 0, low: 0, high: 0.01 } } };
  expect(combatantsTable(scenario, counted, [...listMetrics(scenario), metric], 9)[0].columns).toContainEqual({
    numeric: "Surrendered",
  });
});

test("every record has what a form needs", async () => {
  const [fight, roster] = [await duel(), await rosterOf({ A: {}, B: {} })];
  for (const name of EXPERIMENTS) {
    const record = await loadExperiment(name);
    expect(record.name).toBe(name);
    expect(Object.values(record.options).filter(({ label, description }) => !label || !description)).toEqual([]);
  }
  const record = await loadExperiment("tactics");
  expect([fight, roster].map((subject) => Object.keys(optionsFor(record, subject))[0])).toEqual(["side", "build"]);
  expect(choicesOf(record.options.build, roster).map(({ value }) => value)).toEqual(["A", "B"]);
  expect(choicesOf((await loadExperiment("tune")).options.target, roster)).toContainEqual({
    value: "score.A",
    label: "the A's mean score",
  });
});
