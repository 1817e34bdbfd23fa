import { describe, expect, test } from "vitest";
import { BranchingChance } from "../../src/chance/branching.js";
import { gradeTable } from "../../src/chance/chance.js";
import { parseDice } from "../../src/chance/notation.js";
import { ScriptedChance } from "../../src/chance/scripted.js";
import { SeededChance } from "../../src/chance/seeded.js";

function opening(seed, trial) {
  const chance = new SeededChance(seed);
  chance.begin(trial);
  return Array.from({ length: 6 }, () => chance.die(1000)).join();
}

/** How many standard errors the counts are from even, by the chi-squared statistic. */
function unevenness(counts) {
  const expected = counts.reduce((a, b) => a + b) / counts.length;
  const chiSquared = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  return Math.abs(chiSquared - (counts.length - 1)) / Math.sqrt(2 * (counts.length - 1));
}

describe("the seeded generator", () => {
  test("a trial does not depend on those before it", () => {
    const chance = new SeededChance(1);
    chance.begin(70_000);
    chance.die(6);
    chance.begin(70_001);
    expect(Array.from({ length: 6 }, () => chance.die(1000)).join()).toBe(opening(1, 70_001));
  });

  test("no two pairs of seed and trial share their rolls, past 32 bits either", () => {
    const numbers = [...Array.from({ length: 150 }, (_, index) => index + 1), 2 ** 32 + 1, 2 ** 32 + 2];
    const openings = [0, ...numbers].flatMap((seed) => numbers.map((trial) => opening(seed, trial)));
    expect(new Set(openings).size).toBe(openings.length);
  });

  test.each([6, 20, 100, 1000])("a d%i is even, on the first roll of each trial", (faces) => {
    const chance = new SeededChance(1);
    const counts = new Array(faces).fill(0);
    for (let trial = 1; trial <= 300_000; trial++) {
      chance.begin(trial);
      counts[chance.die(faces) - 1]++;
    }
    expect(counts).toHaveLength(faces);
    expect(unevenness(counts)).toBeLessThan(4);
  });

  test("the first rolls of neighbouring seeds, and a trial's first two rolls, are independent", () => {
    const [one, two] = [new SeededChance(1), new SeededChance(2)];
    const counts = new Array(1000).fill(0);
    for (let trial = 1; trial <= 300_000; trial++) {
      one.begin(trial);
      two.begin(trial);
      counts[one.die(10) * 100 + one.die(10) * 10 + two.die(10) - 111]++;
    }
    expect(unevenness(counts)).toBeLessThan(4);
  });

  test("flips of 0 and 1 are certain", () => {
    const chance = new SeededChance(1);
    chance.begin(1);
    expect(Array.from({ length: 1000 }, () => chance.flip(1) && !chance.flip(0))).not.toContain(false);
  });
});

describe("the branching kind", () => {
  function walk(play) {
    const chance = new BranchingChance();
    const results = [];
    do results.push([play(chance), chance.probability]);
    while (chance.next());
    return results;
  }

  test("follows one of the totals that mean the same, for the next question alone", () => {
    const dice = parseDice("1d4");
    const results = walk((chance) => {
      chance.expect((total) => Math.min(total, 2));
      return `${chance.sum(dice)} ${chance.sum(dice)}`;
    });
    expect(results).toEqual(
      [1, 2].flatMap((first) => [1, 2, 3, 4].map((second) => [`${first} ${second}`, first === 1 ? 1 / 16 : 3 / 16])),
    );
  });

  test("follows grades, not faces", () => {
    const table = gradeTable(100, (face) => (face > 75 ? 3 : 0));
    expect(walk((chance) => chance.grade(table))).toEqual([
      [0, 0.75],
      [3, 0.25],
    ]);
  });

  test("asks later questions only on the branches that reach them", () => {
    const damage = parseDice("2d4+1");
    const results = walk((chance) => (chance.reaches(20, 16) ? chance.sum(damage) : 0));
    expect(results.map(([dealt]) => dealt)).toEqual([3, 4, 5, 6, 7, 8, 9, 0]);
    expect(results.reduce((mean, [dealt, probability]) => mean + dealt * probability, 0)).toBeCloseTo(1.5, 12);
  });

  test("what comes before a question is new in only the first of its branches", () => {
    const results = walk((chance) => [0, 1, 2].map((depth) => [chance.isRepeating, depth < 2 && chance.die(2)][0]));
    expect(results.map(([repeats]) => repeats)).toEqual([
      [false, false, false],
      [true, true, false],
      [true, false, false],
      [true, true, false],
    ]);
  });

  test("a flip and a merged sum can follow one another at one depth", () => {
    const dice = parseDice("1d4");
    const results = walk((chance) => {
      if (chance.die(3) !== 2) return Number(chance.flip(0.25));
      chance.expect((total) => Math.min(total, 3));
      return 10 * chance.sum(dice);
    });
    expect(results.map(([result]) => result)).toEqual([1, 0, 10, 20, 30, 1, 0]);
    expect(results.map(([, chance]) => Math.round(12 * chance))).toEqual([1, 3, 1, 1, 2, 1, 3]);
  });

  test("a certainty has one branch", () => {
    expect(walk((chance) => [chance.reaches(20, -3), chance.reaches(20, 21)])).toEqual([[[true, false], 1]]);
  });
});

test("a script refuses a roll that does not fit the die, and one too many", () => {
  expect(() => new ScriptedChance().script(7).die(6)).toThrow(/d6, but the script has 7/);
  expect(() => new ScriptedChance().flip(0.5)).toThrow(/has ended/);
});
