import { isWithin } from "../diagnostics/data.js";
import { metricsOf } from "../experiments/focus.js";
import type { MetricInfo } from "../metrics/metric.js";
import type { Setting } from "../scenario/scenario.js";
import { isRoster, ownersOf, type Subject } from "../scenario/subject.js";
import { listValues } from "../scenario/values.js";
import { formatData, joinWords } from "./figures.js";

const WHOLE_FIGHT: ReadonlyMap<string, string> = new Map([
  ["draw_rate", "the share of draws"],
  ["timeout_rate", "the share of timeouts"],
  ["rounds.mean", "the mean number of rounds"],
  ["rounds.median", "the median number of rounds"],
  ["rounds.p10", "the length of a short fight"],
  ["rounds.p90", "the length of a long fight"],
  ["first_mover_win_rate", "the win rate of whoever acts first"],
  ["comeback_rate", "the share of comebacks"],
  ["spread", "the gap between the best and the worst build"],
  ["worst_matchup", "the most one-sided matchup"],
]);

const OF_A_SIDE: ReadonlyMap<string, (side: string) => string> = new Map([
  ["win_rate", (side: string) => `the win rate of ${side}`],
  ["any_down_rate", (side: string) => `the risk that anyone of ${side} goes down`],
  ["wipe_rate", (side: string) => `the risk that all of ${side} go down`],
]);

/** Each follows "the Spearman's". */
const OF_A_COMBATANT: ReadonlyMap<string, string> = new Map([
  ["down_rate", "risk of going down"],
  ["fled_rate", "chance of fleeing"],
  ["surrendered_rate", "chance of surrendering"],
  ["hit_rate", "hit rate"],
]);

function spaced(key: string): string {
  return key.replace(/[._]/g, " ");
}

function singular(noun: string): string {
  return spaced(noun)
    .replace(/ies$/, "y")
    .replace(/(?<!s)s$/, "");
}

/** "the Spearman's". A name that already starts with a title or an article takes none. */
export function possessive(name: string): string {
  return `${theName(name)}'s`;
}

export function theName(name: string): string {
  return /^(the|an?|sir|lady|lord)\s/i.test(name) ? name : `the ${name}`;
}

/** A metric as the subject of a sentence: "the win rate of spear". */
export function metricWords({ name, family, label, unit, side, combatant, action }: MetricInfo): string {
  const known = WHOLE_FIGHT.get(name) ?? (side === undefined ? undefined : OF_A_SIDE.get(family)?.(side));
  if (known !== undefined) return known;
  if (combatant === undefined) return `the count of “${label}”`;
  const own = label.slice(`${combatant}: `.length);
  const isRate = unit === "share" && action === undefined && family !== "score";
  return `${possessive(combatant)} ${OF_A_COMBATANT.get(family) ?? (isRate ? `“${own}” rate` : spaced(own))}`;
}

/** A key of a sheet: "melee skill" for `skills.melee`. */
export function keyWords(key: string): string {
  const [group, ...rest] = key.split(".");
  if (group === "count") return "numbers";
  if (group === "from") return "kind";
  return rest.length === 1 && singular(group) !== spaced(group) ? `${spaced(rest[0])} ${singular(group)}` : spaced(key);
}

function ruleWords(path: string): string {
  const [section, item, ...rest] = path.split(".");
  const isCatalogue = rest.length > 0 && singular(section) !== spaced(section);
  return isCatalogue
    ? `the ${spaced(item)} ${singular(section)}'s ${spaced(rest.join(" "))}`
    : `the “${spaced(path)}” rule`;
}

/** A path as the subject of a sentence: "the Spearman's melee skill". */
export function pathWords(subject: Subject, path: string): string {
  if (path.startsWith("rules.")) return ruleWords(path.slice("rules.".length));
  // Names may hold dots, so the longest that fits is the one meant.
  const [owner] = ownersOf(subject)
    .filter((each) => isWithin(path, each.path))
    .sort((a, b) => b.path.length - a.path.length);
  if (!owner) return path === "max_rounds" ? "the limit on rounds" : `the ${spaced(path)}`;
  const [{ name }, key] = [owner.sheet, path.slice(owner.path.length + 1)];
  if (key === "count") return `${theName(name)} count`;
  return key ? `${possessive(name)} ${keyWords(key)}` : theName(name);
}

/** A path or a metric's name in plain words, to stand inside a sentence. */
export function inWords(subject: Subject, name: string): string {
  const isPath = ["rules", isRoster(subject) ? "roster" : "sides"].some((root) => isWithin(name, root));
  const metric = isPath ? undefined : metricsOf(subject).find((each) => each.name === name);
  return metric ? metricWords(metric) : pathWords(subject, name);
}

/** "the Spearman's melee skill at 25 and the distance at close" */
export function settingsWords(subject: Subject, settings: readonly Setting[], most?: number): string {
  return joinWords(
    settings.map(({ path, value }) => `${pathWords(subject, path)} at ${formatData(value)}`),
    most,
  );
}

/** "the Spearman's melee skill from 20 to 25" */
export function changesWords(subject: Subject, settings: readonly Setting[], most?: number): string {
  const today = listValues(subject);
  const from = (path: string): string => (today.has(path) ? ` from ${formatData(today.get(path))}` : "");
  return joinWords(
    settings.map(({ path, value }) => `${pathWords(subject, path)}${from(path)} to ${formatData(value)}`),
    most,
  );
}
