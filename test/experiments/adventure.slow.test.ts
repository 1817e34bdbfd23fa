import { describe, expect, test } from "vitest";
import { ask, BARROW, CELLAR, fight } from "./written-fights.js";

describe("experiments on several fights", () => {
  test("compare leads with who gets through, and the first fight at which that moves", async () => {
    const pair = Promise.all([fight(CELLAR), fight(CELLAR, "sides.cellar.Rat.reach=5")]);
    const { report, text } = await ask("compare", pair);
    expect(report.verdict).toMatch(
      /^The share of parties that get through falls .* get past the stairs falls from 9\d/,
    );
    expect(text).toContain("stairs, in B");
  });

  test("sweep shows which fight stops them at each value", async () => {
    const { report, text } = await ask("sweep", fight(CELLAR), { vary: "sides.cellar.Rat.reach=0,10" });
    expect(report.verdict).toContain("most get through at 0; most are stopped at 10.");
    expect(text).toContain("stairs Room 2 0 none none 10 all none");
  });

  test("tune gives the two counts between which the target lies", async () => {
    const typed = { vary: "sides.cellar.Rat.count=1..6", target: "win_rate.party=0.75" };
    const { report, result } = await ask("tune", fight(CELLAR), typed);
    expect(report.verdict).toMatch(/^The target of 75% ± 1 point lies between 2 and 3 for the Rat count: /);
    // With three rats, 0.8³ come unhurt, and half of the 3 × 0.2 × 0.8² who took one blow get through too.
    for (const [index, truth] of [0.8, 0.704].entries()) {
      expect(Math.abs(result.between[index].metrics["win_rate.party"].value - truth)).toBeLessThan(
        4 * Math.sqrt(0.25 / 4000),
      );
    }
  });

  test("a count that a list of hp fixes cannot vary, and the message says what to do", async () => {
    const typed = { vary: "sides.dungeon.Wolf.count=1..4" };
    await expect(ask("sweep", fight(BARROW), typed)).rejects.toThrow('--set "sides.dungeon.Wolf.hp=8"');
    const { result } = await ask("sweep", fight(BARROW, "sides.dungeon.Wolf.hp=8"), typed, { trials: 5 });
    expect(result.points).toHaveLength(4);
  });

  test("explain shares those who are stopped out among the enemies", async () => {
    const { result, report } = await ask("explain", fight(CELLAR), {}, { trials: 8000 });
    // Alone, the rats stop 4% and the troll none. The 16 points that they make together are halved.
    const truths = { "sides.party": 0.5, "sides.cellar.Rat": -0.12, "sides.cellar.Troll": -0.08 };
    expect(result.causes.map(({ path }) => path)).toEqual(Object.keys(truths));
    for (const { path, share } of result.causes) expect(Math.abs(share.value - truths[path])).toBeLessThan(0.015);
    expect(result.causes.reduce((sum, { share }) => sum + share.value, 0)).toBeCloseTo(result.lead.value, 10);
    expect(report.verdict).toMatch(/^With the rooms empty, .* points lost are the Rat -1\d, the Troll -\d\.$/);
  });
});
