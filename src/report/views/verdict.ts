import type { RunResult } from "../../metrics/result.js";
import type { Scenario } from "../../scenario/scenario.js";
import { planOf } from "../../simulate/plan.js";
import type { KnownFigure } from "../../stats/figure.js";
import { formatCount, formatValue, plural } from "../figures.js";
import { isAdventure } from "../words.js";
import { adventureVerdict } from "./adventure.js";

/** The widest gap between two win rates that still makes a fight even. */
const EVEN_GAP = 0.06;
/** Shares of the fights that somebody won. */
const CLEAR_FAVOURITE = 0.6;
const ONE_SIDED = 0.95;
const MOST = 0.5;
const OFTEN = 0.25;
const WORTH_MENTIONING = 0.01;
/** Exact rates are sums of many small terms, so those of a mirror match differ in the last bits. */
const ROUNDING_DUST = 1e-9;

/** A share of all trials, which every result has. */
function rate(result: RunResult, metric: string): KnownFigure {
  return result.metrics[metric] as KnownFigure;
}

/** "27.2% of fights". What always or never happened in a sample is told as a count, not as a certainty. */
function fights(figure: KnownFigure, { trials }: RunResult): string {
  if (figure.value > 0 && figure.value < 1) return `${formatValue(figure, "share")} of fights`;
  if (trials === null) return figure.value === 0 ? "no fights" : "every fight";
  if (trials === 1) return figure.value === 0 ? "no fights" : "the one fight played";
  return `${figure.value === 0 ? "none of" : "all"} ${formatCount(trials)} fights`;
}

/** Each label is chosen by the end of the intervals that least favours it. */
function balance(lead: KnownFigure, trail: KnownFigure, { trials }: RunResult): string {
  const isEven = lead.high - trail.low <= EVEN_GAP;
  if (lead.low <= trail.high + ROUNDING_DUST) {
    return isEven ? "An even fight" : `Too close to call after ${plural(trials ?? 0, "trial")}`;
  }
  if (isEven) return "Nearly even";
  if (lead.low >= ONE_SIDED) return "A one-sided fight";
  return lead.low / (lead.low + trail.high) >= CLEAR_FAVOURITE ? "A clear favourite" : "One side has the edge";
}

function whoWins(result: RunResult): string {
  const [lead, trail] = result.sides
    .map((name) => ({ name, wins: rate(result, `win_rate.${name}`) }))
    .sort((a, b) => (Math.abs(b.wins.value - a.wins.value) > ROUNDING_DUST ? b.wins.value - a.wins.value : 0));
  if (lead.wins.value === 0) return "Neither side wins any.";
  const rates = `${lead.name} side wins ${fights(lead.wins, result)}, and the ${trail.name} side ${formatValue(trail.wins, "share")}.`;
  const mostlyDecided = lead.wins.value + trail.wins.value >= MOST;
  return mostlyDecided ? `${balance(lead.wins, trail.wins, result)}: the ${rates}` : `The ${rates}`;
}

function partyRisk(scenario: Scenario, result: RunResult): string[] {
  const { party } = planOf(scenario).game;
  if (party === undefined) return [];
  const side = result.sides[party];
  const members = result.combatants.filter((combatant) => combatant.side === side);
  const [anyDown, wipe] = ["any_down_rate", "wipe_rate"].map((family) => rate(result, `${family}.${side}`));
  if (members.length === 1 && members[0].count === 1) {
    return [`${members[0].name} goes down in ${fights(wipe, result)}.`];
  }
  if (anyDown.value === 0) return [`The ${side} side loses a member in ${fights(anyDown, result)}.`];
  return [
    `The ${side} side has at least one member down in ${fights(anyDown, result)}, and all of them down in ${formatValue(wipe, "share")}.`,
  ];
}

/** Without this, a chase that the quarry mostly escapes would read as a rout. */
function escapes(result: RunResult): string[] {
  const [keenest] = result.combatants
    .map(({ name, count }) => ({ name: count > 1 ? `Each ${name}` : name, fled: rate(result, `fled_rate.${name}`) }))
    .filter(({ fled }) => fled.value !== null)
    .sort((a, b) => b.fled.value - a.fled.value);
  if (!keenest || keenest.fled.low < OFTEN) return [];
  return [`${keenest.name} gets away ${formatValue(keenest.fled, "share")} of the time; fleeing wins no fight.`];
}

/** A party that neither wins nor loses a fight goes no further either. */
function unfinished(result: RunResult): string[] {
  return [
    { share: rate(result, "timeout_rate"), words: "Time runs out for" },
    { share: rate(result, "draw_rate"), words: "A draw stops" },
  ].flatMap(({ share, words }) =>
    share.value >= WORTH_MENTIONING ? `${words} ${formatValue(share, "share")} of them.` : [],
  );
}

/** The answer of a run in plain words: the party's risk if there is a party, who wins, and how else fights end. */
export function verdictOf(scenario: Scenario, result: RunResult): string {
  if (isAdventure(scenario)) return [adventureVerdict(scenario, result), ...unfinished(result)].join(" ");
  const undecided = [
    { share: rate(result, "timeout_rate"), words: `Time runs out after ${plural(scenario.maxRounds, "round")} in` },
    { share: rate(result, "draw_rate"), words: "It is a draw in" },
  ].filter(({ share }) => share.value >= WORTH_MENTIONING);
  const sentences = undecided.map(({ share, words }) => `${words} ${fights(share, result)}.`);
  const mostlyUndecided = undecided.reduce((total, { share }) => total + share.value, 0) > MOST;
  const outcome = mostlyUndecided ? [...sentences, whoWins(result)] : [whoWins(result), ...sentences];
  return [...partyRisk(scenario, result), ...outcome, ...escapes(result)].join(" ");
}
