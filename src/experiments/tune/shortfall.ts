import { isRoster, type Subject } from "../../scenario/subject.js";
import { Z_95 } from "../../stats/figure.js";
import { namesOf } from "../roster-table.js";
import { figuresOf, type Sample, scoreTableOf } from "../samples.js";
import { excess, figuresFor, type Goal } from "./targets.js";

/** The numbers from which a shortfall is worked out. Each moves smoothly with a lever, as a highest or a lowest does not. */
export type Readings = readonly number[];

/** The goals' own metrics; or a roster's scores, followed by its cells if a goal needs them. */
export function readingsOf(subject: Subject, sample: Sample, goals: readonly Goal[]): Readings | undefined {
  const figures = figuresOf(subject, sample);
  if (!isRoster(subject)) return figuresFor(goals, figures)?.map(({ value }) => value);
  const scores = namesOf(subject).map((name) => figures[`score.${name}`].value as number);
  if (goals.every(({ metric }) => metric !== "worst_matchup")) return scores;
  return [
    ...scores,
    ...scoreTableOf(subject, sample, Z_95).flatMap((cells, row) => cells.slice(0, row).map(({ value }) => value)),
  ];
}

/** Counts every value that is too high, and not only the highest, so that mending one of several is progress. */
function shortfallOfHighest({ min, max }: Goal, values: readonly number[]): number {
  const top = values.reduce((most, value) => Math.max(most, value), 0);
  return Math.max(0, min - top) + values.reduce((sum, value) => sum + Math.max(0, value - max), 0);
}

/** The highest score less the lowest, the second highest less the second lowest, and so on. */
function gapsOf(scores: Readings): number[] {
  const sorted = scores.toSorted((a, b) => b - a);
  return sorted.slice(0, sorted.length >> 1).map((score, place) => score - sorted[sorted.length - 1 - place]);
}

/** How far readings are from meeting the goals, on the scale of a share: 0 if they meet them all. */
export function shortfallOf(subject: Subject, goals: readonly Goal[], readings: Readings): number {
  const of = (goal: Goal, index: number): number => {
    if (!isRoster(subject)) return goal.weight * Math.abs(excess(goal, readings[index]));
    const builds = subject.combatants.length;
    if (goal.metric === "spread") return shortfallOfHighest(goal, gapsOf(readings.slice(0, builds)));
    if (goal.metric === "worst_matchup")
      return shortfallOfHighest(
        goal,
        readings.slice(builds).map((cell) => Math.max(cell, 1 - cell)),
      );
    return Math.abs(
      excess(goal, readings[subject.combatants.findIndex(({ name }) => goal.metric === `score.${name}`)]),
    );
  };
  return goals.reduce((sum, goal, index) => sum + of(goal, index), 0);
}
