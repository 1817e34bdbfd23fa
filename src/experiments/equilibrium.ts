import { type Constraint, type Solution, solve } from "yalps";

/** Row i, column j: what i gains against j, from -1 to 1. One's gain is the other's loss. */
type Payoffs = readonly (readonly number[])[];

/** Below this, a share or a gain is the solver's rounding. */
const DUST = 1e-7;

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
