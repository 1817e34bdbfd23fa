/** Whole numbers in decimal text, since sums of squares can pass 2^53. */
export type Sums = readonly string[];

/** The trials that ended one way in one round, and the lowest number among them. */
export type EndingCell = readonly [round: number, ending: number, trials: number, firstTrial: number];

/** One round of one curve. Bin b counts the values from b × width up to the next bin's. */
export interface CurveRow {
  readonly sum: string;
  readonly bins: readonly number[];
}

export interface CurveTally {
  readonly width: number;
  readonly rows: readonly CurveRow[];
}

/**
 * All that is kept of a range of trials. It holds whole numbers only, so tallies merge exactly in any order,
 * and its size does not grow with the trials. It is safe as JSON. A key that is missing stands for zeros.
 */
export interface Tally {
  readonly trials: number;
  /** By slot name: Σx, Σx², Σxy with the slot's bottom y, and the trials in which x was not 0. */
  readonly counters: Readonly<Record<string, Sums>>;
  /** In order of round, then of ending. */
  readonly endings: readonly EndingCell[];
  /** By `<curve>.<combatant>`. */
  readonly curves: Readonly<Record<string, CurveTally>>;
  /** How often each policy line was taken, entry by entry. */
  readonly fired: readonly number[];
  /** In a paired job: the base's own tally, and by metric the `CrossSums` between the two. */
  readonly base?: Tally;
  readonly pairs?: Readonly<Record<string, Sums>>;
}

export const EMPTY_TALLY: Tally = { trials: 0, counters: {}, endings: [], curves: {}, fired: [] };

/** The actions that everyone took, over all its trials. */
export function actionsIn({ counters }: Tally): number {
  return Object.entries(counters).reduce(
    (sum, [name, [total]]) => sum + (name.startsWith("actions.") ? Number(total) : 0),
    0,
  );
}

/** Without a prototype it takes any key, and the engine makes no hidden classes for each fight's names. */
export function newRecord<T>(): Record<string, T> {
  return Object.create(null);
}

type Join<T> = (a: T, b: T) => T;

function joinEither<T>(a: T | undefined, b: T | undefined, join: Join<T>): T | undefined {
  return a === undefined ? b : b === undefined ? a : join(a, b);
}

function joinLists<T>(a: readonly T[], b: readonly T[], join: Join<T>): T[] {
  const [longer, shorter] = a.length >= b.length ? [a, b] : [b, a];
  return longer.map((item, index) => (index < shorter.length ? join(item, shorter[index]) : item));
}

/** Keys come out sorted, so that a merged tally is the same in every order. */
function joinRecords<T>(
  a: Readonly<Record<string, T>>,
  b: Readonly<Record<string, T>>,
  join: Join<T>,
): Record<string, T> {
  const keys = Object.keys(a);
  for (const key of Object.keys(b)) if (!Object.hasOwn(a, key)) keys.push(key);
  const own = (record: typeof a, key: string): T | undefined => (Object.hasOwn(record, key) ? record[key] : undefined);
  const joined = newRecord<T>();
  for (const key of keys.sort()) joined[key] = joinEither(own(a, key), own(b, key), join) as T;
  return joined;
}

const addNumbers: Join<number> = (a, b) => a + b;
const addText: Join<string> = (a, b) =>
  String(a.length < 16 && b.length < 16 ? Number(a) + Number(b) : BigInt(a) + BigInt(b));
const addSums: Join<Sums> = (a, b) => joinLists(a, b, addText);
const addRows: Join<CurveRow> = (a, b) => ({ sum: addText(a.sum, b.sum), bins: joinLists(a.bins, b.bins, addNumbers) });
const addCurves: Join<CurveTally> = (a, b) => ({ width: a.width, rows: joinLists(a.rows, b.rows, addRows) });

function addEndings(a: readonly EndingCell[], b: readonly EndingCell[]): EndingCell[] {
  const cells: EndingCell[] = [];
  for (const cell of [...a, ...b].sort((x, y) => x[0] - y[0] || x[1] - y[1])) {
    const last = cells.at(-1);
    if (last?.[0] !== cell[0] || last[1] !== cell[1]) cells.push(cell);
    else cells[cells.length - 1] = [cell[0], cell[1], last[2] + cell[2], Math.min(last[3], cell[3])];
  }
  return cells;
}

/** Joins tallies of different trials of one job. */
export function mergeTallies(a: Tally, b: Tally): Tally {
  const base = joinEither(a.base, b.base, mergeTallies);
  return {
    trials: a.trials + b.trials,
    counters: joinRecords(a.counters, b.counters, addSums),
    endings: addEndings(a.endings, b.endings),
    curves: joinRecords(a.curves, b.curves, addCurves),
    fired: joinLists(a.fired, b.fired, addNumbers),
    ...(base && { base, pairs: joinRecords(a.pairs ?? {}, b.pairs ?? {}, addSums) }),
  };
}
