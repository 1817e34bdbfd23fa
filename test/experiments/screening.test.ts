import { expect, test } from "vitest";
import { pairsOf, scoresOf } from "../../src/experiments/roster-table.js";
import { firstTrials, isAlike, jobsOf } from "../../src/experiments/samples.js";
import { screeningJobs, sparing } from "../../src/experiments/tune/screening.js";
import { usageOf } from "../../src/experiments/usage.js";
import { withSettings } from "../../src/index.js";
import { memorySource } from "../../src/scenario/memory-source.js";
import { readRoster } from "../../src/scenario/roster.js";
import { playJob } from "../../src/simulate/trials.js";

const TEXT = `system: ide4
roster: [{ name: A, weapons: [sword] }, { name: B, weapons: [sword], armour: 1 }, { name: C, weapons: [axe] }]`;
const RANGE = firstTrials(41);
const read = () => readRoster("builds.yaml", memorySource({ "builds.yaml": TEXT }));

test("each pair plays all its trials in one job", async () => {
  const roster = await read();
  const jobs = screeningJobs(roster, RANGE);
  expect(jobs.map(({ count }) => count)).toEqual([41, 0, 0, 41, 41, 0]);
  expect(scoresOf(roster, pairsOf(roster), jobs.map(playJob))[0].map(({ trials }) => trials)).toEqual([0, 41, 41]);
});

test.each([
  ["rules.weapons.axe.damage", "3d6", 2],
  ["rules.weapons.sword.damage", "3d6", 0],
  ["roster.A.armour", 3, 0],
])("a change of %s spares only the fights that it leaves as they were", async (path, value, spared) => {
  const roster = await read();
  const { rulesByJob } = usageOf(roster, jobsOf(roster, RANGE).map(playJob));
  const [today, all] = [roster, withSettings(roster, [{ path, value }])].map((each) => screeningJobs(each, RANGE));
  const jobs = sparing(today, all, path, rulesByJob);
  expect(jobs.filter((job) => today.includes(job))).toHaveLength(spared);
  expect(isAlike(jobs.map(playJob), all.map(playJob))).toBe(true);
});
