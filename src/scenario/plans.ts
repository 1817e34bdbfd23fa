/** Compiled scenarios are kept, since an experiment checks, plays and measures each of its variants in turn. */
import { type Book, type FightPlan, planFight } from "../metrics/plan.js";
import { systemOf } from "../systems/registry.js";
import type { Scenario } from "./scenario.js";

/** A plan is far larger than its scenario, and a sweep may hold thousands. This is room for about 250 duels. */
const MOST_ENTRIES = 500;
const FEWEST_PLANS = 8;

const recent = new Map<Scenario, FightPlan>();
let entries = 0;

/** Variants mostly share one, so these are kept for as long as their scenarios are. */
const books = new WeakMap<Scenario, Book>();

export function keepPlan(scenario: Scenario, plan: FightPlan): void {
  if (!recent.delete(scenario)) entries += plan.entries.length;
  recent.set(scenario, plan);
  books.set(scenario, { metrics: plan.metrics, slots: plan.slots });
  for (const [oldest, { entries: own }] of recent) {
    if (entries <= MOST_ENTRIES || recent.size <= FEWEST_PLANS) break;
    recent.delete(oldest);
    entries -= own.length;
  }
}

export function planOf(scenario: Scenario): FightPlan {
  const plan = recent.get(scenario) ?? planFight(systemOf(scenario), scenario);
  keepPlan(scenario, plan);
  return plan;
}

/** What is counted in a scenario, which is all that measuring a tally needs. */
export function bookOf(scenario: Scenario): Book {
  return books.get(scenario) ?? planOf(scenario);
}
