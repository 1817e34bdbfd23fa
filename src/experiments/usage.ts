import type { Warning } from "../metrics/result.js";
import type { Setting } from "../scenario/scenario.js";
import { isRoster, ownersOf, pair, type Subject } from "../scenario/subject.js";
import { summarise } from "../simulate/results.js";
import { systemOf } from "../systems/registry.js";
import { firstTrials, jobsOf, type Sample } from "./samples.js";

export interface Usage {
  /** The ledger paths and procedure ids on which any of its fights rests. */
  readonly rules: ReadonlySet<string>;
  /** A roster has none: an entry that is idle against one rival is no fault. */
  readonly warnings: readonly Warning[];
}

export function usageOf(subject: Subject, sample: Sample): Usage {
  const fights = jobsOf(subject, firstTrials(0)).map(({ scenario }, index) => ({ scenario, tally: sample[index] }));
  const results = fights
    .filter(({ tally }) => tally.trials > 0)
    .map(({ scenario, tally }) => summarise(scenario, tally));
  return {
    rules: new Set(results.flatMap(({ rules_used }) => rules_used)),
    warnings: isRoster(subject) ? [] : results[0].warnings,
  };
}

/** The numbers on every sheet that the game says are worth moving, each with its natural step. */
export function sheetNumbersOf(subject: Subject): (Setting & { readonly value: number; readonly step: number })[] {
  const system = systemOf(subject);
  return ownersOf(subject).flatMap(({ path: owner }, entry) => {
    const numbers = isRoster(subject)
      ? system.sheetNumbers(pair(subject, entry, entry), 0)
      : system.sheetNumbers(subject, entry);
    return numbers.map((number) => ({ ...number, path: `${owner}.${number.path}` }));
  });
}
