import type { Value } from "../diagnostics/data.js";
import type { Figure } from "../stats/figure.js";

const LEAST_DECIMALS = 4;
const MOST_DECIMALS = 15;
/** The last decimal kept is at most this share of the interval's width. */
const FINEST_STEP = 1 / 20;

/** One scenario as it stood when its balance was agreed. */
export interface BaselineEntry {
  readonly file: string;
  readonly name: string;
  readonly system: string;
  /** The release that played it. The first, 0.1.0, did not say. */
  readonly fairfight?: string;
  readonly seed: number;
  readonly trials: number;
  /** Every rule and sheet value by its path, defaults included. */
  readonly values: ReadonlyMap<string, Value>;
  /** The paths that its files set, by which a later release tells their changes from its own. */
  readonly own?: readonly string[];
  /** With intervals of four standard errors, as `storedFigure` rounds them. */
  readonly metrics: ReadonlyMap<string, Figure>;
}

export type Baseline = readonly BaselineEntry[];

/** What tells one scenario from another. */
type Identity = Pick<BaselineEntry, "file" | "name">;

export interface BaselineChange extends Pick<BaselineEntry, "file" | "trials"> {
  /** A kept entry is one whose file was not played. */
  readonly change: "added" | "updated" | "unchanged" | "kept" | "removed";
}

/** Drops the digits that are only noise. The ends move outwards, and a rare event keeps a digit of its own. */
export function storedFigure(figure: Figure): Figure {
  if (figure.value === null) return figure;
  const { value, low, high } = figure;
  const needed = high > low ? Math.ceil(-Math.log10((high - low) * FINEST_STEP)) : LEAST_DECIMALS;
  const scale = 10 ** Math.min(MOST_DECIMALS, Math.max(LEAST_DECIMALS, needed));
  const near = Math.round(value * scale) / scale || Number(value.toPrecision(1));
  if (high === low) return { value: near, low: near, high: near };
  return {
    value: near,
    low: Math.min(near, Math.floor(low * scale) / scale),
    high: Math.max(near, Math.ceil(high * scale) / scale),
  };
}

function onlyNamed<T extends Identity>(name: string, among: readonly T[]): T | undefined {
  const named = among.filter((item) => item.name === name);
  return named.length === 1 ? named[0] : undefined;
}

/**
 * The entry of each scenario, by the scenario's file. An entry belongs to its own file; failing that, to the one
 * scenario of its name, so that a file which was moved or copied is still checked.
 */
export function matchEntries(baseline: Baseline, scenarios: readonly Identity[]): Map<string, BaselineEntry> {
  const files = new Set(scenarios.map(({ file }) => file));
  const matches = new Map(baseline.filter(({ file }) => files.has(file)).map((entry) => [entry.file, entry]));
  const freeEntries = baseline.filter(({ file }) => !files.has(file));
  const freeScenarios = scenarios.filter(({ file }) => !matches.has(file));
  for (const { file, name } of freeScenarios) {
    const entry = onlyNamed(name, freeEntries);
    if (entry && onlyNamed(name, freeScenarios)) matches.set(file, entry);
  }
  return matches;
}

function sameEntry(a: BaselineEntry, b: BaselineEntry): boolean {
  const text = ({ name, system, fairfight, seed, trials, values, metrics }: BaselineEntry): string =>
    JSON.stringify([name, system, fairfight, seed, trials, [...values].sort(), [...metrics]]);
  return text(a) === text(b);
}

/** Lays fresh entries over a baseline. Of its other entries, those of the `remaining` files stay and the rest go. */
export function updateBaseline(
  old: Baseline,
  fresh: Baseline,
  remaining: ReadonlySet<string> = new Set(old.map(({ file }) => file)),
): { baseline: Baseline; changes: BaselineChange[] } {
  const others = new Map(old.map((entry) => [entry.file, entry]));
  const changes = fresh.map((entry): BaselineChange => {
    const before = others.get(entry.file);
    others.delete(entry.file);
    const change = before === undefined ? "added" : sameEntry(before, entry) ? "unchanged" : "updated";
    return { file: entry.file, trials: entry.trials, change };
  });
  for (const { file, trials } of others.values()) {
    changes.push({ file, trials, change: remaining.has(file) ? "kept" : "removed" });
  }
  return { baseline: [...fresh, ...[...others.values()].filter(({ file }) => remaining.has(file))], changes };
}
