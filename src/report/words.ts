import { isWithin, valueAt } from "../diagnostics/data.js";
import { metricsOf } from "../experiments/focus.js";
import { joinWords } from "../kernel/words.js";
import type { MetricInfo } from "../metrics/metric.js";
import type { Scenario, Setting } from "../scenario/scenario.js";
import { isRoster, ownersOf, type Subject } from "../scenario/subject.js";
import { listValues } from "../scenario/values.js";
import { formatData } from "./figures.js";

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

/** Of several fights in a row, by the family of a metric that belongs to one of them. */
const OF_A_FIGHT: ReadonlyMap<string, (fight: string) => string> = new Map([
  ["reached_rate", (fight: string) => `the share of parties that reach ${fight}`],
  ["cleared_rate", (fight: string) => `the share of parties that get past ${fight}`],
]);

/** "the crypt", but "Room 3" and "old mill 2" as they are. */
export function fightName(name: string): string {
  return /^\p{Ll}\D*$/u.test(name) ? theName(name) : name;
}

/** Whether it is several fights in a row, which the first side must get through. */
export function isAdventure(subject: Subject): subject is Scenario & Required<Pick<Scenario, "fights">> {
  return !isRoster(subject) && subject.fights !== undefined;
}

/** What a metric means when there are several fights, if that is not what it means in one. */
function adventureWords(subject: Subject, { name, family, side, fight, combatant }: MetricInfo): string | undefined {
  if (!isAdventure(subject)) return undefined;
  if (family === "win_rate")
    return `the share of parties that ${side === subject.sides[0].name ? "get through" : "are beaten"}`;
  if (name === "rounds.mean") return "the mean number of rounds in all fights together";
  if (fight === undefined) return undefined;
  if (combatant === undefined) return OF_A_FIGHT.get(family)?.(fightName(fight));
  if (family === "fell_rate") return `${possessive(combatant)} risk of going down at ${fightName(fight)}`;
  return `${possessive(combatant)} ${supplyOf(family)} on reaching ${fightName(fight)}`;
}

/** "hp" for `hp_before`. */
export function supplyOf(family: string): string {
  return spaced(family.replace(/_before$/, ""));
}

/** A metric as the subject of a sentence: "the win rate of spear". */
export function metricWords(subject: Subject, metric: MetricInfo): string {
  const { name, family, label, unit, side, combatant, action } = metric;
  const known =
    adventureWords(subject, metric) ??
    WHOLE_FIGHT.get(name) ??
    (side === undefined ? undefined : OF_A_SIDE.get(family)?.(side));
  if (known !== undefined) return known;
  const trait = name.slice("rule.".length);
  if (family === "rule" && valueAt(subject.rules, ["traits", trait]))
    return `how often the ${spaced(trait)} trait acts`;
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
  if (key === "arrives") return "round of arrival";
  if (key === "fight") return "fights";
  return rest.length === 1 && singular(group) !== spaced(group) ? `${spaced(rest[0])} ${singular(group)}` : spaced(key);
}

function ruleWords(subject: Subject, path: string): string {
  const [section, item, ...rest] = path.split(".");
  if (section === "default_target" && item) {
    const side = item === "first_side" ? 0 : 1;
    return `the default target of ${isRoster(subject) ? `the ${spaced(item)}` : subject.sides[side].name}`;
  }
  if (section === "numbers" && item) return `the number “${spaced(item)}”`;
  if (section === "stats" && item) return `the default ${spaced(item)}`;
  if (section === "tables" && rest.length > 0) return `the ${spaced(item)} table at ${rest.join(".")}`;
  if (/^(tables|counters|traits|actions|presets)$/.test(section) && item) {
    const [key, stat] = rest;
    const part = /^on_|^do$/.test(key)
      ? `steps ${key === "do" ? "" : spaced(key)}`.trim()
      : key === "stats"
        ? stat
        : key;
    const named = `the ${spaced(item)} ${singular(section)}`;
    return part ? `${named}'s ${part === "when" ? "condition" : spaced(part)}` : named;
  }
  const isCatalogue = rest.length > 0 && singular(section) !== spaced(section);
  return isCatalogue
    ? `the ${spaced(item)} ${singular(section)}'s ${spaced(rest.join(" "))}`
    : `the “${spaced(path)}” rule`;
}

/** A path as the subject of a sentence: "the Spearman's melee skill". */
export function pathWords(subject: Subject, path: string): string {
  if (path.startsWith("rules.")) return ruleWords(subject, path.slice("rules.".length));
  // Names may hold dots, so the longest that fits is the one meant.
  const [fight] = (subject.fights ?? [])
    .map(({ name }) => name)
    .filter((name) => isWithin(path, `fights.${name}`))
    .sort((a, b) => b.length - a.length);
  if (fight !== undefined) {
    const key = path.slice(`fights.${fight}.`.length);
    if (isWithin(key, "rest")) return `the rest before ${fightName(fight)}`;
    return key ? `${pathWords(subject, key)} at ${fightName(fight)}` : fightName(fight);
  }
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
  const isPath = ["rules", "fights", isRoster(subject) ? "roster" : "sides"].some((root) => isWithin(name, root));
  const metric = isPath ? undefined : metricsOf(subject).find((each) => each.name === name);
  return metric ? metricWords(subject, metric) : pathWords(subject, name);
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
