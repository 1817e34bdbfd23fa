import type { Warning } from "../kernel/contract.js";
import type { FightPlan } from "../metrics/plan.js";
import { planOf } from "./plans.js";
import { isRoster, neighbours, pair, type Subject } from "./subject.js";

/** What can be said of a scenario or a roster before a die is rolled. */
export interface BeforePlay {
  /** Of the kinds `input` and `not_played`, each once. */
  readonly warnings: readonly Warning[];
  /** By combatant: the preset that it plays, if it plays one. */
  readonly presets: ReadonlyMap<string, string>;
}

const known = new WeakMap<Subject, BeforePlay>();

/** From the plans that checking it has made, which are far too large to keep. */
export function keepBeforePlay(subject: Subject, plans: readonly FightPlan[]): BeforePlay {
  const [warnings, presets] = [new Map<string, Warning>(), new Map<string, string>()];
  for (const { game, entries } of plans) {
    for (const warning of game.warnings()) warnings.set(warning.message, warning);
    for (const [entry, { preset }] of game.entries.entries())
      if (preset) presets.set(entries[entry].sheet.name, preset);
  }
  const found = { warnings: [...warnings.values()], presets };
  known.set(subject, found);
  return found;
}

export function beforePlay(subject: Subject): BeforePlay {
  const found = known.get(subject);
  if (found) return found;
  const fights = isRoster(subject) ? neighbours(subject).map((pairing) => pair(subject, ...pairing)) : [subject];
  return keepBeforePlay(subject, fights.map(planOf));
}
