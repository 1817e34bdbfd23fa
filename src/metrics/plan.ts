import {
  type Combatant,
  type Complain,
  type Game,
  type Listed,
  listEntries,
  type RuleSystem,
  type Setup,
} from "../kernel/contract.js";
import { Counts } from "../kernel/counts.js";
import { type Book, type FateSlots, MetricBook, type SlotInfo } from "./scoreboard.js";

/** A compiled fight, with all that will be counted in it. */
export interface FightPlan {
  readonly system: RuleSystem;
  readonly setup: Setup;
  readonly game: Game;
  readonly entries: readonly Listed<Combatant>[];
  readonly book: Book;
  readonly slots: readonly SlotInfo[];
  readonly fates: readonly FateSlots[];
  /** For each entry, the `Counts.fire` index of its policy's first line. */
  readonly firstLines: readonly number[];
  newCounts(rows?: number): Counts;
  /** What a fight has counted so far, by slot name: `rule.rush_tried`, `hit_rate.Orc` (hits), `tries.hit_rate.Orc`. */
  counted(counters: Counts): Record<string, number>;
}

const refuse: Complain = (path, message) => {
  throw new Error(`${path.join(".")}: ${message}`);
};

/** Without `complain`, the setup must have been validated already, and a complaint is thrown. */
export function planFight(anyRules: RuleSystem, setup: Setup, complain: Complain = refuse): FightPlan {
  const system = anyRules.withRules(setup.rules);
  const entries = listEntries(setup);
  const scoreboard = new MetricBook(system, setup, entries);
  const game = system.compile(setup, scoreboard, complain);
  const { fates, firstLines, policyLines } = scoreboard;
  const book = scoreboard.close();
  const { slots } = book;
  return {
    system,
    setup,
    game,
    entries,
    book,
    slots,
    fates,
    firstLines,
    newCounts: (rows) => new Counts(slots.length, policyLines, rows),
    counted: (counts) =>
      Object.fromEntries(slots.flatMap(({ name }, slot) => (counts.of(slot) ? [[name, counts.of(slot)]] : []))),
  };
}
