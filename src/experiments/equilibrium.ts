import { type Constraint, type Solution, solve } from "yalps";
import { SeededChance } from "../chance/seeded.js";
import type { KnownFigure } from "../stats/figure.js";
import type { ScoreTable } from "./roster-table.js";

/** Row i, column j: what i gains against j, from -1 to 1. One's gain is the other's loss. */
type Payoffs = readonly (readonly number[])[];

/** Below this, a share or a gain is the solver's rounding. */
const DUST = 1e-7;
const RESAMPLES = 200;
/** At each end. Five would make 95% of the resamples, which covers the truth less often than that where builds tie. */
const TRIMMED = 1;

function sharesOf(solution: Solution<number>, size: number): number[] {
  const found = new Map(solution.variables);
  const weights = Array.from({ length: size }, (_, row) => found.get(row) ?? 0).map((x) => (x > DUST ? x : 0));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/** With every payoff made positive, the heaviest weights that give no reply more than 1 are an equilibrium. */
function anyEquilibrium(payoffs: Payoffs): number[] {
  const solution = solve<number, number | "weight">({
    direction: "maximize",
    objective: "weight",
    constraints: payoffs.map((_, reply) => [reply, { max: 1 }]),
    variables: payoffs.map((gains, row) => [row, [["weight", 1], ...gains.map((gain) => 2 - gain).entries()]]),
  });
  if (solution.status !== "optimal") throw new Error(`The equilibrium was not found: ${solution.status}.`);
  return sharesOf(solution, payoffs.length);
}

/** The equilibrium that picks one row most often. */
function favouring(favourite: number, payoffs: Payoffs): number[] | undefined {
  type Key = number | "total" | "favourite";
  const unbeaten = payoffs.map((_, reply): [Key, Constraint] => [reply, { min: 0 }]);
  const solution = solve<number, Key>({
    direction: "maximize",
    objective: "favourite",
    constraints: [["total", { equal: 1 }], ...unbeaten],
    variables: payoffs.map((gains, row) => [
      row,
      [["total", 1], ["favourite", row === favourite ? 1 : 0], ...gains.entries()],
    ]),
  });
  return solution.status === "optimal" && solution.result > DUST ? sharesOf(solution, payoffs.length) : undefined;
}

/**
 * How often to pick each row so that no reply gains against the mix. Where several mixes do that, it is a blend that
 * holds every row that any of them holds, so that the order of the listing leaves nobody out.
 */
export function equilibrium(payoffs: Payoffs): number[] {
  const first = anyEquilibrium(payoffs);
  const mixes = [first];
  for (const [row, gains] of payoffs.entries()) {
    const gain = gains.reduce((sum, each, column) => sum + each * first[column], 0);
    const other = first[row] === 0 && gain > -DUST ? favouring(row, payoffs) : undefined;
    if (other) mixes.push(other);
  }
  return first.map((_, row) => mixes.reduce((sum, mix) => sum + mix[row], 0) / mixes.length);
}

/** Twelve even draws add up to near enough a standard normal one, and to the same on every machine. */
function normalDraw(chance: SeededChance): number {
  let sum = 0;
  for (let draw = 0; draw < 12; draw++) sum += chance.die(1000);
  return (sum - 6006) / 1000;
}

/** Each share of a mix, with the range that it takes when the table is drawn again within its errors. */
export function mixIntervals(table: ScoreTable, mix: readonly number[]): KnownFigure[] {
  const chance = new SeededChance(0);
  const mixes = Array.from({ length: RESAMPLES }, (_, resample) => {
    chance.begin(resample + 1);
    const below = table.map((cells, row) =>
      cells
        .slice(0, row)
        .map(({ value, variance }) =>
          Math.max(-1, Math.min(1, 2 * (value + Math.sqrt(variance) * normalDraw(chance)) - 1)),
        ),
    );
    return anyEquilibrium(
      table.map((cells, row) =>
        cells.map((_, column) => (row === column ? 0 : (below[row][column] ?? -below[column][row]))),
      ),
    );
  });
  return mix.map((value, build) => {
    const shares = mixes.map((each) => each[build]).sort((a, b) => a - b);
    return { value, low: Math.min(value, shares[TRIMMED]), high: Math.max(value, shares[RESAMPLES - 1 - TRIMMED]) };
  });
}
