import { expect, test } from "vitest";
import { matrix } from "../../src/experiments/matrix.js";
import { matrixReport } from "../../src/report/views/matrix.js";
import { memorySource } from "../../src/scenario/memory-source.js";
import { pairing, readRoster } from "../../src/scenario/roster.js";
import { exact } from "./duels.js";

/** The damage formula plants a cycle: each of three attributes does extra harm to the holder of the next. */
const CYCLE = `
system: ide4
distance: close
rules:
  health:
    damage: 1 + 3 * strength * target.valour + valour * target.perception + perception * target.strength
roster:
  - &rock { name: Rock, attributes: { strength: 1, valour: 0, perception: 0, gross_motor: 60 }, hp: 4, weapons: [sword], policy: [attack] }
  - { <<: *rock, name: Paper, attributes: { strength: 0, valour: 0, perception: 1, gross_motor: 60 } }
  - { <<: *rock, name: Scissors, attributes: { strength: 0, valour: 1, perception: 0, gross_motor: 60 } }
  - { <<: *rock, name: Pebble, hp: 1 }
`;

test("a planted cycle, a dominated build, and the exact table and equilibrium", async () => {
  const builds = await readRoster("builds.yaml", memorySource({ "builds.yaml": CYCLE }));
  const result = await matrix(builds, { trials: 10_000 });
  expect(result.names).toEqual(["Rock", "Paper", "Scissors", "Pebble"]);
  expect(result.cycles).toEqual([["Rock", "Scissors", "Paper"]]);
  expect(result.dominated.find(({ name }) => name === "Pebble")?.by).toContain("Rock");
  expect(result.ranking.at(-1)?.name).toBe("Pebble");

  const wins = (row: number, column: number) => exact(pairing(builds, row, column), "win_rate.row");
  for (const [row, cells] of result.win_rate.entries()) {
    for (const [column, figure] of cells.entries()) {
      expect(Math.abs(figure.value - (await wins(row, column)))).toBeLessThan(4 * Math.sqrt(0.25 / 10_000));
    }
  }
  const leads = [2 * (await wins(2, 1)) - 1, 2 * (await wins(0, 2)) - 1, 2 * (await wins(1, 0)) - 1];
  const [Rock, Paper, Scissors] = leads.map((lead) => expect.closeTo(lead / (leads[0] + leads[1] + leads[2]), 1.7));
  expect(result.equilibrium).toEqual({ Rock, Paper, Scissors, Pebble: 0 });
  expect(matrixReport(builds, result).verdict).toMatch(/3 of the 4 builds are worth picking.*Pebble is dominated/);
});
