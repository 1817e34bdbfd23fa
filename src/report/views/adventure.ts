/** Several fights in a row: how far parties get, and what they have left on the way. */

import { fightsOf, mostMembers } from "../../kernel/setup.js";
import { joinWords } from "../../kernel/words.js";
import type { MetricInfo } from "../../metrics/metric.js";
import type { RunResult } from "../../metrics/result.js";
import type { Scenario } from "../../scenario/scenario.js";
import { listMetrics } from "../../simulate/plan.js";
import { type Figure, type KnownFigure, UNDEFINED, Z_95 } from "../../stats/figure.js";
import { wilson } from "../../stats/intervals.js";
import { barChart } from "../charts/bars.js";
import {
  type Block,
  type Chart,
  details,
  grid,
  paragraph,
  plainText,
  section,
  type Text,
  type Tile,
  table,
} from "../document.js";
import { capitalised, formatCount, formatValue, isSeen, plural } from "../figures.js";
import { fightName, supplyOf } from "../words.js";
import { entryName, leftOut, shareTile } from "./parts.js";

const MOST_DOORS_TOLD = 6;
const MOST_MEMBERS = 12;
const MOST_UNFOLDED = 8;
const MOST_NAMED = 6;
const SUPPLY_DECIMALS = 2;

type Measured = Pick<RunResult, "metrics" | "trials">;

/** How far parties got in one fight. All but `passed` are shares of all that set out. */
export interface Progress {
  readonly name: string;
  readonly reached: KnownFigure;
  readonly cleared: KnownFigure;
  readonly stopped: KnownFigure;
  /** Of those that reached it. */
  readonly passed: Figure;
}

export function progressOf({ fights = [] }: Pick<Scenario, "fights">, { metrics, trials }: Measured): Progress[] {
  const shareOf = (part: number, whole: number): KnownFigure => {
    if (trials !== null) return wilson(Math.round(part * trials), Math.round(whole * trials), Z_95);
    const value = Math.min(1, Math.max(0, part / whole));
    return { value, low: value, high: value };
  };
  return fights.map(({ name }) => {
    const [reached, cleared] = ["reached", "cleared"].map((family) => metrics[`${family}_rate.${name}`] as KnownFigure);
    // Exact figures are long sums, whose difference is not quite 0 where nobody is stopped.
    const lost = isSeen(reached.value - cleared.value) ? reached.value - cleared.value : 0;
    const passed = reached.value > 0 ? shareOf(reached.value - lost, reached.value) : UNDEFINED;
    return { name, reached, cleared, stopped: shareOf(lost, 1), passed };
  });
}

/** The fight that stops most parties, with any that the trials cannot tell from it. None, if all get through. */
function worstOf(progress: readonly Progress[]): Progress[] {
  const ranked = progress.filter(({ stopped }) => stopped.value > 0).sort((a, b) => b.stopped.value - a.stopped.value);
  return ranked.filter(({ stopped }) => stopped.high >= ranked[0].stopped.low);
}

/** What the first side has at each door. */
class Doors {
  /** Such as `hp_before`. */
  readonly families: readonly string[];
  /** The entries that the totals leave out, since how many of them reach a door is not counted. */
  readonly rolled: readonly string[];
  private readonly metrics: readonly MetricInfo[];

  constructor(
    private readonly scenario: Scenario,
    private readonly result: Measured,
  ) {
    this.metrics = listMetrics(scenario).filter(
      ({ fight, combatant }) => fight !== undefined && combatant !== undefined,
    );
    const held = this.metrics.filter(({ name, unit }) => unit === "amount" && result.metrics[name]?.value);
    this.families = [...new Set(held.map(({ family }) => family))];
    this.rolled = scenario.sides[0].combatants.flatMap(({ name, count }) => (typeof count === "string" ? name : []));
  }

  /** Of one member. It is undefined for one who has no such thing, or is not in that fight. */
  of(family: string, fight: string, combatant: string): Figure | undefined {
    return this.result.metrics[`${family}.${fight}.${combatant}`];
  }

  /** Of the whole side. The members' intervals are added, which holds however their fates hang together. */
  total(family: string, fight: string): Figure {
    const parts = this.scenario.sides[0].combatants.flatMap((sheet) => {
      const figure = this.rolled.includes(sheet.name) ? undefined : this.of(family, fight, sheet.name);
      return figure && figure.value !== null ? { figure, count: mostMembers(sheet) } : [];
    });
    const sum = (end: keyof KnownFigure): number =>
      parts.reduce((all, { figure, count }) => all + figure[end] * count, 0);
    return parts.length > 0 ? { value: sum("value"), low: sum("low"), high: sum("high") } : UNDEFINED;
  }

  get totalled(): string[] {
    const fights = this.scenario.fights ?? [];
    return this.families.filter((family) => fights.some(({ name }) => this.total(family, name).value !== null));
  }

  get without(): string {
    return this.rolled.length > 0 ? `, not counting ${joinWords(this.rolled, MOST_NAMED)}` : "";
  }
}

function throughText({ sides, fights = [] }: Scenario, { metrics, trials }: Measured): string {
  const through = metrics[`win_rate.${sides[0].name}`] as KnownFigure;
  const what =
    fights.length > 2 ? `all ${fights.length} fights` : fights.length > 1 ? "both fights" : fightName(fights[0].name);
  if (through.value > 0 && through.value < 1) return `${formatValue(through, "share")} of parties get through ${what}.`;
  if (trials === null) return `${through.value === 0 ? "No" : "Every"} party gets through ${what}.`;
  return `Of ${plural(trials, "party", "parties")}, ${through.value === 0 ? "none" : "all"} got through ${what}.`;
}

function stopsText(progress: readonly Progress[]): string[] {
  const worst = worstOf(progress);
  if (worst.length === 0 || progress.length === 1) return [];
  const names = capitalised(
    joinWords(
      worst.map(({ name }) => fightName(name)),
      MOST_NAMED,
    ),
  );
  const shares = joinWords(
    worst.map(({ stopped }) => formatValue(stopped, "share")),
    MOST_NAMED,
  );
  return [`${names} ${worst.length > 1 ? "stop" : "stops"} the most: ${shares} of those that set out.`];
}

function doorsText(doors: Doors, progress: readonly Progress[]): string[] {
  const known = progress.filter(({ name }) => doors.total("hp_before", name).value !== null);
  if (known.length < 2) return [];
  const told = known.length > MOST_DOORS_TOLD ? [known[0], known[known.length - 1]] : known;
  const parts = told.map(({ name }, index) => {
    const hp = formatCount(doors.total("hp_before", name).value as number);
    return index === 0 ? `${fightName(name)} with ${hp} hp in all` : `${fightName(name)} with ${hp}`;
  });
  return [`On average they come to ${joinWords(parts)}${doors.without}.`];
}

/** The share of parties that get through, the fight that stops most of them, and their hp at each door. */
export function adventureVerdict(scenario: Scenario, result: Measured): string {
  const progress = progressOf(scenario, result);
  const doors = new Doors(scenario, result);
  return [throughText(scenario, result), ...stopsText(progress), ...doorsText(doors, progress)].join(" ");
}

export function adventureTiles(scenario: Scenario, result: Measured): Tile[] {
  const [worst] = worstOf(progressOf(scenario, result));
  const { name } = scenario.sides[0];
  return [
    shareTile(`${name}: gets through`, 0, result.metrics[`win_rate.${name}`]),
    ...(worst ? [shareTile(`Stopped at ${fightName(worst.name)}`, 1, worst.stopped)] : []),
  ];
}

function amountCell(figure: Figure | undefined): string {
  return figure && figure.value !== null ? formatValue(figure, "amount", SUPPLY_DECIMALS) : "";
}

function supplyColumns(families: readonly string[]): { numeric: string }[] {
  return families.map((family) => ({ numeric: capitalised(supplyOf(family)) }));
}

/** A row for each fight: how many parties come to it, how many it stops, and what they bring. */
export function doorsTable(scenario: Scenario, result: Measured): Block[] {
  const doors = new Doors(scenario, result);
  const { totalled } = doors;
  const rows = progressOf(scenario, result).map(({ name, reached, stopped }): Text[] => [
    name,
    ...[reached, stopped].map((share) => formatValue(share, "share")),
    ...totalled.map((family) => amountCell(doors.total(family, name))),
  ]);
  const supplies = joinWords(totalled.map(supplyOf));
  const key =
    supplies &&
    ` ${capitalised(supplies)}: the whole side's mean at the door, after any healing and rest${doors.without}.`;
  return [
    table(["Fight", { numeric: "Reach it" }, { numeric: "Stopped there" }, ...supplyColumns(totalled)], rows),
    paragraph({ muted: `Shares are of all parties that set out.${key}` }),
  ];
}

export function progressChart(scenario: Scenario, result: Measured): Chart {
  return barChart({
    title: "Share of parties that get past each fight",
    caption: result.trials === null ? undefined : "The short stroke at the end of a bar is its 95% interval.",
    bars: progressOf(scenario, result).map(({ name, cleared }) => ({ label: name, figure: cleared, paint: 0 })),
    unit: "share",
    domain: [0, 1],
    headings: ["Fight", "Get past it"],
    trials: result.trials,
  });
}

export function doorCharts(scenario: Scenario, result: Measured): Block {
  const doors = new Doors(scenario, result);
  const charts = doors.totalled.map((family) =>
    barChart({
      title: `${capitalised(supplyOf(family))} at each door`,
      bars: (scenario.fights ?? []).map(({ name }) => ({ label: name, figure: doors.total(family, name), paint: 0 })),
      unit: "amount",
      headings: ["Fight", "The whole side's mean"],
    }),
  );
  return grid(...charts);
}

function membersTable(scenario: Scenario, doors: Doors, fight: string): Block[] {
  const members = scenario.sides[0].combatants.filter(({ name }) => doors.of("fell_rate", fight, name));
  const rows = members
    .slice(0, MOST_MEMBERS)
    .map((sheet): Text[] => [
      entryName(sheet, 0),
      formatValue(doors.of("fell_rate", fight, sheet.name) as Figure, "share"),
      ...doors.families.map((family) => amountCell(doors.of(family, fight, sheet.name))),
    ]);
  return [
    table(["At the door", { numeric: "Falls here" }, ...supplyColumns(doors.families)], rows),
    ...leftOut(rows.length, members.length, "combatants"),
  ];
}

/** Each fight under its own heading: whom it holds, how many get through, who falls there and what each has left. */
export function fightSections(scenario: Scenario, result: Measured, folds: boolean): Block[] {
  const doors = new Doors(scenario, result);
  const progress = progressOf(scenario, result);
  const sections = progress.map(({ name, passed }, index) => {
    const enemies = scenario.sides[1].combatants.filter((sheet) => fightsOf(sheet, scenario).includes(index));
    const names = joinWords(
      enemies.map((sheet) => plainText(entryName(sheet, 1))),
      MOST_NAMED,
    );
    const outcome =
      passed.value === null
        ? "No party came this far."
        : `Of the parties that reach it, ${formatValue(passed, "share")} get through.`;
    return (folds && progress.length > MOST_UNFOLDED ? details : section)(
      `${index + 1}. ${name}`,
      paragraph(`Against ${names}. ${outcome}`),
      ...(passed.value === null ? [] : membersTable(scenario, doors, name)),
    );
  });
  const muted =
    "These are means for one member of a party that comes to that fight. One who is already down counts as 0.";
  return [...sections, paragraph({ muted })];
}
