import { type Dice, isPlain, MOST_EXPLOSIONS, type Pool, scale, scoreOf } from "./dice.js";

/** The chance of each value that can come up. */
export type Distribution = ReadonlyMap<number, number>;

/** Hears of a number of multiplications before they are done, and may throw to prevent them. */
export type Spend = (work: number) => void;

/** An entry of a Map costs about this many multiplications. */
const WORK_PER_ENTRY = 20;

export function certain(value: number): Distribution {
  return new Map([[value, 1]]);
}

/** A function of two independent values. */
export function combine(
  left: Distribution,
  right: Distribution,
  join: (a: number, b: number) => number,
  spend: Spend,
): Distribution {
  spend(left.size * right.size * WORK_PER_ENTRY);
  const joined = new Map<number, number>();
  for (const [a, p] of left) {
    for (const [b, q] of right) {
      const value = join(a, b);
      joined.set(value, (joined.get(value) ?? 0) + p * q);
    }
  }
  return joined;
}

/** What one die can show, from the lowest. */
function facesOf({ faces, explodes }: Pool): [shown: number, chance: number][] {
  const rolls = explodes ? MOST_EXPLOSIONS : 1;
  const shown: [number, number][] = [];
  for (let roll = 0, chance = 1 / faces; roll < rolls; roll++, chance /= faces) {
    const highest = roll === rolls - 1 ? faces : faces - 1;
    for (let face = 1; face <= highest; face++) shown.push([roll * faces + face, chance]);
  }
  return shown;
}

function addInto(into: Float64Array, from: Float64Array, shift: number, weight: number): void {
  for (let total = 0; total < from.length; total++) into[total + shift] += from[total] * weight;
}

function sumOfAll(pool: Pool, spend: Spend): Float64Array {
  const scores = new Map<number, number>();
  for (const [shown, chance] of facesOf(pool)) {
    scores.set(scoreOf(pool, shown), (scores.get(scoreOf(pool, shown)) ?? 0) + chance);
  }
  const top = Math.max(...scores.keys());
  spend((pool.count * pool.count * top * scores.size) / 2);
  let totals = Float64Array.of(1);
  for (let die = 0; die < pool.count; die++) {
    const next = new Float64Array(totals.length + top);
    for (const [score, chance] of scores) addInto(next, totals, score, chance);
    totals = next;
  }
  return totals;
}

/** For each number of dice, the chance that 0, 1, 2 … of them succeed. The last column is `most` or more. */
function binomials(dice: number, chance: number, most: number): Float64Array[] {
  const rows = [new Float64Array(most + 1).with(0, 1)];
  for (let die = 0; die < dice; die++) {
    const last = rows[die];
    rows.push(last.map((p, wins) => p * (wins < most ? 1 - chance : 1) + (wins > 0 ? last[wins - 1] * chance : 0)));
  }
  return rows;
}

/** Goes through the faces from the best, and asks how many of the dice that are no better show each. */
function sumOfKept(pool: Pool, spend: Spend): Float64Array {
  const kept = Math.abs(pool.keep);
  const faces = pool.keep > 0 ? facesOf(pool) : facesOf(pool).reverse();
  const top = faces.reduce((most, [shown]) => Math.max(most, scoreOf(pool, shown)), 0);
  spend(faces.length * kept * ((kept * kept * top) / 6 + pool.count * WORK_PER_ENTRY));
  const blank = (): Float64Array[] => Array.from({ length: kept }, (_, taken) => new Float64Array(taken * top + 1));
  const totals = new Float64Array(kept * top + 1);
  let sum = 0;
  const noBetter = faces.map(([, chance]) => (sum += chance));
  // By the number of dice that are kept so far, the chance of each total.
  let open = blank();
  open[0][0] = 1;
  for (let face = faces.length - 1; face >= 0; face--) {
    const score = scoreOf(pool, faces[face][0]);
    const rows = binomials(pool.count, faces[face][1] / noBetter[face], kept);
    const next = blank();
    for (const [taken, from] of open.entries()) {
      const row = rows[pool.count - taken];
      const room = kept - taken;
      for (let more = 0; more < room; more++) addInto(next[taken + more], from, more * score, row[more]);
      const fills = row.subarray(room).reduce((total, chance) => total + chance);
      addInto(totals, from, room * score, fills);
    }
    open = next;
  }
  return totals;
}

export function poolDistribution(pool: Pool, spend: Spend): Distribution {
  const totals = pool.keep === 0 ? sumOfAll(pool, spend) : sumOfKept(pool, spend);
  return new Map([...totals.entries()].filter(([, chance]) => chance > 0));
}

export function distributionOf({ terms, bonus }: Dice, spend: Spend = () => {}): Distribution {
  return terms.reduce((sum, term) => {
    if (!("dice" in term)) return combine(sum, poolDistribution(term, spend), (a, b) => a + term.sign * b, spend);
    return combine(sum, distributionOf(term.dice, spend), (a, b) => a + term.sign * scale(b, term), spend);
  }, certain(bonus));
}

/** Past this much work a mean is only estimated. It ranks weapons and spells, and is never shown. */
const MOST_WORK_FOR_A_MEAN = 1e7;
const means = new WeakMap<Dice, number>();

export function meanOf(dice: Dice): number {
  const middle = (dice.min + dice.max) / 2;
  if (dice.terms.every(isPlain)) return middle;
  if (!means.has(dice)) {
    try {
      const chances = distributionOf(dice, (work) => {
        if (work > MOST_WORK_FOR_A_MEAN) throw new RangeError();
      });
      means.set(
        dice,
        [...chances].reduce((mean, [value, chance]) => mean + value * chance, 0),
      );
    } catch {
      means.set(dice, middle);
    }
  }
  return means.get(dice) as number;
}
