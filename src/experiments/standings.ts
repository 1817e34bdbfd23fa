import type { KnownFigure } from "../stats/figure.js";
import { equilibrium } from "./equilibrium.js";
import type { Square } from "./roster-table.js";

/** Each build's win rate minus its loss rate against each other. */
export interface Leads {
  /** With 95% intervals. */
  readonly usual: Square<KnownFigure>;
  /** With intervals so wide that all of them hold together: who beats whom is read from these. */
  readonly joint: Square<KnownFigure>;
}

export interface Ranked {
  readonly name: string;
  /** Its mean share of wins against the others, with a draw or a timeout as half a win. */
  readonly score: KnownFigure;
  /** The same against the equilibrium mix. At one half, it is as good a pick as any. */
  readonly against_mix: KnownFigure;
  /** Those against whom it surely wins more often than it loses. */
  readonly beats: readonly string[];
}

export interface Standings {
  /** Best first. */
  readonly ranking: readonly Ranked[];
  /** Each of `by` beats it, and does no worse against anyone else. */
  readonly dominated: readonly { readonly name: string; readonly by: readonly string[] }[];
  /** Each build beats the next, and the last beats the first. The clearest come first. */
  readonly cycles: readonly (readonly string[])[];
  /** How often to pick each build so that no other pick gains against you. */
  readonly equilibrium: Readonly<Record<string, number>>;
}

/** In lead, so half of it in score: a build that may be behind by no more than this counts as no worse. */
const NO_WORSE = 0.02;
const MOST_CYCLES = 100;

/** The interval is the mean of the intervals, which holds however the figures hang together through shared dice. */
export function blend(figures: readonly KnownFigure[], weights = figures.map(() => 1)): KnownFigure {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const mean = (end: keyof KnownFigure): number =>
    figures.reduce((sum, figure, index) => sum + figure[end] * weights[index], 0) / total;
  return { value: mean("value"), low: mean("low"), high: mean("high") };
}

/** A lead from -1 to 1 as a score from 0 to 1. */
export function asScore({ value, low, high }: KnownFigure): KnownFigure {
  return { value: (1 + value) / 2, low: (1 + low) / 2, high: (1 + high) / 2 };
}

function dominates(better: number, worse: number, { usual, joint }: Leads): boolean {
  const noWorse = (a: KnownFigure, b: KnownFigure): boolean =>
    a.value - b.value - Math.hypot(a.value - a.low, b.high - b.value) >= -NO_WORSE;
  return (
    joint[better][worse].low > 0 &&
    usual[better].every((lead, other) => other === better || other === worse || noWorse(lead, usual[worse][other]))
  );
}

function triangles(beaten: Square<number>): number[][] {
  return beaten.flatMap((seconds, first) =>
    seconds.flatMap((second) =>
      beaten[second]
        .filter((third) => second > first && third > first && beaten[third].includes(first))
        .map((third) => [first, second, third]),
    ),
  );
}

function shortestCycleThrough(start: number, beaten: Square<number>): number[] | undefined {
  const routes = new Map([[start, [start]]]);
  for (const [build, route] of routes) {
    if (beaten[build].includes(start)) return route;
    for (const next of beaten[build]) if (!routes.has(next)) routes.set(next, [...route, next]);
  }
  return undefined;
}

/** All cycles of three, and a longer one for each build that is in no other. */
function cyclesOf(beaten: Square<number>, leads: Square<KnownFigure>): number[][] {
  const cycles = triangles(beaten);
  const covered = new Set(cycles.flat());
  for (const build of beaten.keys()) {
    const cycle = covered.has(build) ? undefined : shortestCycleThrough(build, beaten);
    if (cycle) cycles.push(cycle);
    for (const member of cycle ?? []) covered.add(member);
  }
  const weakestLink = (cycle: readonly number[]): number =>
    Math.min(...cycle.map((build, place) => leads[build][cycle[(place + 1) % cycle.length]].value));
  return cycles.sort((a, b) => weakestLink(b) - weakestLink(a)).slice(0, MOST_CYCLES);
}

/** What a table of leads says about a roster. It claims nothing that the intervals leave in doubt. */
export function standingsOf(names: readonly string[], leads: Leads): Standings {
  const builds = [...names.keys()];
  const named = (chosen: readonly number[]): string[] => chosen.map((build) => names[build]);
  const beaten = leads.joint.map((row) => builds.filter((other) => row[other].low > 0));
  const mix = equilibrium(leads.usual.map((row) => row.map(({ value }) => value)));
  const ranking = leads.usual.map((row, build) => ({
    name: names[build],
    score: asScore(blend(row.toSpliced(build, 1))),
    against_mix: asScore(blend(row, mix)),
    beats: named(beaten[build]),
  }));
  return {
    ranking: ranking.sort((a, b) => b.score.value - a.score.value),
    dominated: names
      .map((name, build) => ({ name, by: named(builds.filter((other) => dominates(other, build, leads))) }))
      .filter(({ by }) => by.length > 0),
    cycles: cyclesOf(beaten, leads.usual).map(named),
    equilibrium: Object.fromEntries(names.map((name, build) => [name, mix[build]])),
  };
}
