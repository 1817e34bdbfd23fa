/** Compiled scenarios are kept, since an experiment checks, plays and measures each of its variants in turn. */
import type { Complain, RuleSystem, Setup } from "../kernel/contract.js";
import { type FightPlan, planFight } from "../metrics/plan.js";
import type { Book } from "../metrics/scoreboard.js";
import { systemOf } from "../systems/registry.js";
import type { Scenario } from "./scenario.js";

/** A plan is far larger than its scenario, and a sweep may hold thousands. A batch is about 500 duels. */
const ENTRIES_IN_A_BATCH = 1_000;
const FEWEST_PLANS = 4;

/** The plans that checking has made. Each goes with its scenario, or when two more batches have been begun. */
let batch = { plans: new WeakMap<Scenario, FightPlan>(), count: 0, entries: 0 };
let earlier = batch.plans;
/** Any other is made in order to be played, and to keep it for long would cost more than to make it again. */
let recent: (readonly [Scenario, FightPlan])[] = [];

/** Variants mostly share one, so these are kept for as long as their scenarios are. */
const books = new WeakMap<Scenario, Book>();

function keepRecent(scenario: Scenario, plan: FightPlan): FightPlan {
  recent = [[scenario, plan], ...recent.slice(0, FEWEST_PLANS - 1)];
  return plan;
}

/** The plan must have drawn no complaint. */
export function keepPlan(scenario: Scenario, plan: FightPlan): void {
  keepRecent(scenario, plan);
  if (batch.entries >= ENTRIES_IN_A_BATCH && batch.count >= FEWEST_PLANS) {
    earlier = batch.plans;
    batch = { plans: new WeakMap(), count: 0, entries: 0 };
  }
  batch.plans.set(scenario, plan);
  batch.count++;
  batch.entries += plan.entries.length;
  books.set(scenario, plan.book);
}

/** Every key of a `Setup`, which is all that a plan is made from. */
const SETUP_KEYS = Object.keys({ rules: 0, field: 0, fights: 0, sides: 0, maxRounds: 0 } satisfies Record<
  keyof Setup,
  0
>);

/** Compiles a scenario, unless only such things as its seed or its trials set it apart from the latest. */
export function newPlan(system: RuleSystem, scenario: Scenario, complain?: Complain): FightPlan {
  const latest = recent.at(0)?.[1];
  const known = latest?.system.id === system.id ? latest : undefined;
  const isSame = (SETUP_KEYS as (keyof Setup)[]).every((key) => known?.setup[key] === scenario[key]);
  return known && isSame ? known : planFight(system, scenario, complain);
}

export function planOf(scenario: Scenario): FightPlan {
  const known = recent.find(([one]) => one === scenario)?.[1] ?? batch.plans.get(scenario) ?? earlier.get(scenario);
  return known ?? keepRecent(scenario, newPlan(systemOf(scenario), scenario));
}

/** What is counted in a scenario, which is all that measuring a tally needs. */
export function bookOf(scenario: Scenario): Book {
  const book = books.get(scenario) ?? planOf(scenario).book;
  books.set(scenario, book);
  return book;
}
