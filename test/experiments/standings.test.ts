import fc from "fast-check";
import { expect, test } from "vitest";
import { equilibrium } from "../../src/experiments/equilibrium.js";
import { standingsOf } from "../../src/experiments/standings.js";

/** From the leads above the diagonal, row by row. */
function payoffs(upper: number[][]) {
  const builds = [...Array(upper.length + 1).keys()];
  return builds.map((i) => builds.map((j) => (i === j ? 0 : i < j ? upper[i][j - i - 1] : -upper[j][i - j - 1])));
}

function standings(upper: number[][], half = 0.001) {
  const leads = payoffs(upper).map((row) => row.map((value) => ({ value, low: value - half, high: value + half })));
  return standingsOf([..."ABCDE"].slice(0, leads.length), { usual: leads, joint: leads });
}

test("in a cycle of three, each is picked in proportion to the lead between the other two", () => {
  const { cycles, equilibrium: mix, dominated } = standings([[0.2, -0.3], [0.5]]);
  expect([cycles, dominated]).toEqual([[["A", "B", "C"]], []]);
  expect(mix).toEqual({ A: expect.closeTo(0.5), B: expect.closeTo(0.3), C: expect.closeTo(0.2) });
});

test("a cycle with a link inside the noise is not claimed", () => {
  expect(standings([[0.2, -0.3], [0.01]], 0.02).cycles).toEqual([]);
});

test("a cycle of four is found where there is none of three", () => {
  expect(standings([[0.2, 0, -0.2], [0.2, 0], [0.2]]).cycles).toEqual([["A", "B", "C", "D"]]);
});

test("losing to a build is not being dominated by it, if one does better against a third", () => {
  expect(standings([[0.2, 0.1], [0.6]]).dominated).toEqual([{ name: "C", by: ["A"] }]);
});

test("equal builds share their place in the mix", () => {
  expect(equilibrium(payoffs([[0, 0.4], [0.4]]))).toEqual([0.5, 0.5, 0]);
  expect(equilibrium(payoffs([[0, 0, 0], [0, 0], [0]]))).toEqual([0.25, 0.25, 0.25, 0.25]);
});

test("no reply gains against the mix, whatever the table", () => {
  const lead = fc.oneof(
    fc.constantFrom(-1, 0, 1),
    fc.integer({ min: -1000, max: 1000 }).map((n) => n / 1000),
  );
  const tables = fc
    .integer({ min: 1, max: 14 })
    .chain((rows) =>
      fc.tuple(...Array.from({ length: rows }, (_, i) => fc.array(lead, { minLength: rows - i, maxLength: rows - i }))),
    );
  fc.assert(
    fc.property(tables, (upper) => {
      const table = payoffs(upper);
      const mix = equilibrium(table);
      expect(mix.reduce((sum, share) => sum + share)).toBeCloseTo(1, 9);
      for (const reply of table) expect(reply.reduce((sum, gain, j) => sum + gain * mix[j], 0)).toBeLessThan(1e-6);
    }),
    { seed: 1, numRuns: 500 },
  );
});
