import type { Value } from "../diagnostics/data.js";
import { LIMITS } from "../diagnostics/limits.js";
import { InputError } from "../diagnostics/problem.js";
import type { Setting } from "../scenario/scenario.js";
import { formatSetting, withSettings } from "../scenario/settings.js";
import { ownersOf, type Subject } from "../scenario/subject.js";
import { listValues } from "../scenario/values.js";
import type { Variation } from "../scenario/vary.js";

/** Each path with its setting. */
export type Values = Readonly<Record<string, Value>>;

export function valuesOf(settings: readonly Setting[]): Values {
  return Object.fromEntries(settings.map(({ path, value }) => [path, value]));
}

export function settingsOf(values: Values): Setting[] {
  return Object.entries(values).map(([path, value]) => ({ path, value }));
}

/** The scenario's own value on each axis, or null where it has none. */
export function todayOf(scenario: Subject, axes: readonly { readonly path: string }[]): Values {
  const values = listValues(scenario);
  return valuesOf(axes.map(({ path }) => ({ path, value: values.get(path) ?? null })));
}

export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function isNumeric(values: readonly Value[]): values is readonly number[] {
  return values.every((value) => typeof value === "number");
}

/** With numbers in rising order and anything else as listed. */
function tidy({ path, values }: Variation): Variation {
  if (path === "trials") throw new InputError("--vary cannot move trials: every point plays as many. Use --trials.");
  if (values.length === 0) throw new InputError(`--vary ${path} has no values.`);
  return { path, values: isNumeric(values) ? values.toSorted((a, b) => a - b) : values };
}

/** The axes of a command, tidied. Throws unless there are from `least` to `most`, each for a path of its own. */
export function checkAxes(command: string, axes: readonly Variation[], least: number, most: number): Variation[] {
  if (axes.length < least)
    throw new InputError(`${command} needs --vary PATH=VALUES, such as PATH=1..4 or PATH=a,b,c.`);
  if (axes.length > most)
    throw new InputError(`${command} takes at most ${most} --vary, and was given ${axes.length}.`);
  const twice = axes.find(({ path }, index) => axes.findIndex((other) => other.path === path) < index);
  if (twice)
    throw new InputError(`--vary names ${twice.path} twice. Give all its values at once, with commas between.`);
  return axes.map(tidy);
}

/** A list of hp fixes the count, so all but one point of such an axis would be refused. */
export function checkCounts(subject: Subject, axes: readonly Variation[]): void {
  const isVaried = (path: string): boolean => axes.some((axis) => axis.path === path);
  for (const { sheet, path } of ownersOf(subject)) {
    if (!Array.isArray(sheet.hp) || !isVaried(`${path}.count`) || isVaried(`${path}.hp`)) continue;
    const mean = Math.round(sheet.hp.reduce((sum, hp) => sum + hp) / sheet.hp.length);
    throw new InputError(
      `${sheet.name} has one member for each number in its hp, so its count cannot vary. Add --set "${path}.hp=${mean}" to give each the same, or hp=null for its usual hp.`,
    );
  }
}

export function countCombinations(axes: readonly Variation[]): number {
  return axes.reduce((product, { values }) => product * values.length, 1);
}

export function checkPoints(command: string, points: number, advice: string): void {
  if (points <= LIMITS.experimentPoints) return;
  const [asked, limit] = [points, LIMITS.experimentPoints].map((count) => count.toLocaleString("en"));
  throw new InputError(
    `This ${command} has ${asked} points, and the limit is ${limit} points an experiment. ${advice}`,
  );
}

/** Every way to take one value from each axis. The last axis changes fastest. */
export function combinations(axes: readonly Variation[]): Setting[][] {
  return axes.reduce<Setting[][]>(
    (starts, { path, values }) => starts.flatMap((start) => values.map((value) => [...start, { path, value }])),
    [[]],
  );
}

/** The same problems, each saying under which settings it came up. */
export function blamed(settings: readonly Setting[], error: InputError): InputError {
  const where = settings.length > 0 ? `With ${settings.map(formatSetting).join(" and ")}: ` : "";
  return new InputError(error.problems.map((problem) => ({ ...problem, message: where + problem.message })));
}

/** The subject under some settings, or else what is wrong with them. */
export function tryVariant<T extends Subject>(subject: T, settings: readonly Setting[]): T | InputError {
  try {
    return withSettings(subject, settings);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** If the settings make it invalid, the error says which settings those were. */
export function variantOf<T extends Subject>(subject: T, settings: readonly Setting[]): T {
  const variant = tryVariant(subject, settings);
  if (variant instanceof InputError) throw blamed(settings, variant);
  return variant;
}
