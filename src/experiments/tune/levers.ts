import { makeDice } from "../../chance/dice.js";
import { formatDice, hasFormula, parseDice } from "../../chance/notation.js";
import { isWithin, type Value, valueAt } from "../../diagnostics/data.js";
import { LIMITS } from "../../diagnostics/limits.js";
import { foldKeyword } from "../../diagnostics/names.js";
import { InputError } from "../../diagnostics/problem.js";
import { when } from "../../kernel/words.js";
import { isRoster, ownersOf, type Subject } from "../../scenario/subject.js";
import { describePath, listValues } from "../../scenario/values.js";
import { systemOf } from "../../systems/registry.js";
import { checkPoints } from "../axes.js";
import { countFights } from "../samples.js";
import { sheetNumbersOf } from "../usage.js";

/** A value that can be moved by whole notches. Today's is notch 0. */
export interface Lever {
  readonly path: string;
  /** Notches in one natural step: 5 for a skill, 1 for armour. */
  readonly step: number;
  readonly least: number;
  readonly most: number;
  /** A rule changes every fight of the game, so it counts as a larger change than a sheet does. */
  readonly weight: number;
  valueAt(notch: number): Value;
}

export interface Bounds {
  /** Paths, or starts of paths, outside which nothing is changed. */
  readonly only?: readonly string[];
  /** Paths, or starts of paths, that stay as they are. */
  readonly keep?: readonly string[];
}

/** A lever goes this many natural steps either way, or as far again as its value. */
const MOST_STEPS = 10;
/** A number with no natural step takes a fifth of its size, up to this. */
const LARGEST_STEP = 5;
const MOST_NOTCHES = 200;
const MOST_DICE_BONUS = 5;
const RULE_WEIGHT = 2;

/** Many keys take any number, but a whole one is mostly counted or added to dice, where a fraction means nothing. */
function takesFractions(subject: Subject, path: string, value: number): boolean {
  const rule = systemOf(subject).rules.ledger.find((entry) => `rules.${entry.path}` === path);
  return [value, rule?.value, ...(rule?.neighbours ?? [])].some((one) => typeof one === "number" && one % 1 !== 0);
}

function leverAt(subject: Subject, path: string, naturalStep?: number): Lever | undefined {
  const { kind, value, min = -LIMITS.amount, max = LIMITS.amount } = describePath(subject, path);
  const weight = isWithin(path, "rules") ? RULE_WEIGHT : 1;
  if (kind === "dice" && typeof value === "string" && !hasFormula(value)) {
    const { terms, bonus } = parseDice(value);
    const valueAt = (notch: number): Value => formatDice(makeDice(terms, bonus + notch));
    // Dice that are more than a sum, such as multiplied ones, cannot be moved by a bonus.
    if (valueAt(0) === value) return { path, step: 1, least: -MOST_DICE_BONUS, most: MOST_DICE_BONUS, weight, valueAt };
  }
  if (typeof value !== "number" || (kind !== "number" && kind !== "dice")) return undefined;
  const size = Math.abs(value);
  const fine = size === 0 ? 0.05 : 10 ** (Math.floor(Math.log10(size)) - 1);
  const unit = takesFractions(subject, path, value) ? fine : Math.ceil(size / MOST_NOTCHES) || 1;
  const step = Math.max(1, Math.round((naturalStep ?? Math.min(LARGEST_STEP, size / 5)) / unit));
  const reach = Math.max(MOST_STEPS * step, Math.floor(size / unit));
  // A number that is above 0 today is likely to mean nothing below it.
  const floor = Math.max(min, value > 0 ? 0 : min);
  const [least, most] = [
    Math.max(-reach, Math.ceil((floor - value) / unit)),
    Math.min(reach, Math.floor((max - value) / unit)),
  ];
  return { path, step, least, most, weight, valueAt: (notch) => Number((value + notch * unit).toPrecision(12)) };
}

/** The paths that a bound names: itself, or all that start with it. */
function pathsNamed(subject: Subject, flag: string, typed: string, known: readonly string[]): string[] {
  const within = known.filter((path) => isWithin(foldKeyword(path), foldKeyword(typed).replace(/\.\*?$/, "")));
  try {
    return within.length > 0 ? within : [describePath(subject, typed).path];
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${flag} ${error.message}`) : error;
  }
}

/** The fights that a look at each lever, both ways, takes. A build's lever changes only its own. */
function fightsToTry(subject: Subject, levers: readonly Lever[]): number {
  const fightsOf = ({ path }: Lever): number =>
    isRoster(subject) && isWithin(path, "roster") ? subject.combatants.length - 1 : countFights(subject);
  return levers.reduce((sum, lever) => sum + 2 * fightsOf(lever), 0);
}

/** The numbers and dice on the sheets, the sizes of groups, and the numbers and dice among the rules that are in use. */
export function findLevers(
  subject: Subject,
  rulesUsed: ReadonlySet<string>,
  { only = [], keep = [] }: Bounds,
): { levers: Lever[]; fights: number } {
  const values = listValues(subject);
  const usual = new Map<string, number | undefined>([
    ...sheetNumbersOf(subject).map(({ path, step }) => [path, step] as const),
    ...ownersOf(subject).flatMap(({ sheet, path }) => {
      const isGroup = Number(sheet.count) > 1 && !Array.isArray(sheet.hp);
      const texts = Object.keys(sheet).filter((key) => typeof valueAt(sheet, [key]) === "string");
      const rolled = texts.filter((key) => describePath(subject, `${path}.${key}`).kind === "dice");
      return [...when(isGroup, "count"), ...rolled].map((key) => [`${path}.${key}`, 1] as const);
    }),
    ...[...rulesUsed, ...subject.ownRules]
      .map((path) => [`rules.${path}`, undefined] as const)
      .filter(([path]) => values.has(path)),
  ]);
  const known = [...new Set([...values.keys(), ...usual.keys()])];
  const kept = new Set(keep.flatMap((typed) => pathsNamed(subject, "--keep", typed, known)));
  // A bound that names none of the usual levers, such as a lone monster's count, is taken at its word.
  const allowed = only.flatMap((typed) => {
    const named = pathsNamed(subject, "--only", typed, known);
    return named.some((path) => usual.has(path)) || named.length > 1 ? named.filter((path) => usual.has(path)) : named;
  });
  const paths = [...new Set(only.length > 0 ? allowed : usual.keys())].filter((path) => !kept.has(path));
  const all = paths.flatMap((path) => leverAt(subject, path, usual.get(path)) ?? []);
  if (all.length === 0) {
    throw new InputError(
      "tune has no number left to move: none that this fight uses is within --only and outside --keep. For words or lists, give --vary.",
    );
  }
  const sheets = all.filter(({ path }) => !isWithin(path, "rules"));
  const levers = fightsToTry(subject, all) > LIMITS.experimentPoints && sheets.length > 0 ? sheets : all;
  const fights = fightsToTry(subject, levers);
  checkPoints("tune", fights, "Each fight with one number moved is a point: narrow the search with --only.");
  return { levers, fights };
}
