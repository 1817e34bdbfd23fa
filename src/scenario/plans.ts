/** Compiled scenarios are kept, since an experiment checks, plays and measures each of its variants in turn. */
import type { Complain, RuleSystem, Setup } from "../kernel/contract.js";
import { type Book, type FightPlan, planFight } from "../metrics/plan.js";
import { systemOf } from "../systems/registry.js";
import type { Scenario } from "./scenario.js";

/** A plan is far larger than its scenario, and a sweep may hold thousands. A batch is about 500 duels. */
const ENTRIES_IN_A_BATCH = 1_000;
const FEWEST_PLANS = 4;

/** A plan goes with its scenario, or when two more batches have been begun. */
let batch = { plans: new WeakMap<Scenario, FightPlan>(), count: 0, entries: 0 };
let earlier = batch.plans;
let latest: FightPlan | undefined;

/** Variants mostly share one, so these are kept for as long as their scenarios are. */
const books = new WeakMap<Scenario, Book>();

/** The plan must have drawn no complaint. */
export function keepPlan(scenario: Scenario, plan: FightPlan): void {
  latest = plan;
  if (batch.plans.has(scenario)) return;
  if (batch.entries >= ENTRIES_IN_A_BATCH && batch.count >= FEWEST_PLANS) {
    earlier = batch.plans;
    batch = { plans: new WeakMap(), count: 0, entries: 0 };
  }
  batch.plans.set(scenario, plan);
  batch.count++;
  batch.entries += plan.entries.length;
  books.set(scenario, { metrics: plan.metrics, slots: plan.slots });
}

/** Every key of a `Setup`, which is all that a plan is made from. */
const SETUP_KEYS = Object.keys({ rules: 0, field: 0, fights: 0, sides: 0, maxRounds: 0 } satisfies Record<
  keyof Setup,
  0
>);

/** Compiles a scenario, unless only such things as its seed or its trials set it apart from the latest. */
export function newPlan(system: RuleSystem, scenario: Scenario, complain?: Complain): FightPlan {
  const known = latest?.system.id === system.id ? latest : undefined;
  const isSame = (SETUP_KEYS as (keyof Setup)[]).every((key) => known?.setup[key] === scenario[key]);
  return known && isSame ? known : planFight(system, scenario, complain);
}

export function planOf(scenario: Scenario): FightPlan {
  const plan = batch.plans.get(scenario) ?? earlier.get(scenario) ?? newPlan(systemOf(scenario), scenario);
  keepPlan(scenario, plan);
  return plan;
}

/** What is counted in a scenario, which is all that measuring a tally needs. */
export function bookOf(scenario: Scenario): Book {
  return books.get(scenario) ?? planOf(scenario);
}
