import type { Warning } from "../metrics/result.js";
import type { Setting } from "../scenario/scenario.js";
import { isRoster, ownersOf, pair, type Subject } from "../scenario/subject.js";
import { summarise } from "../simulate/results.js";
import { systemOf } from "../systems/registry.js";
import { warningsBeforePlay } from "./before-play.js";
import { firstTrials, jobsOf, type Sample } from "./samples.js";
import { rosterStalls } from "./stalls.js";

export interface Usage {
  /** The ledger paths and procedure ids on which any of its fights rests. */
  readonly rules: ReadonlySet<string>;
  /** The same for each of its jobs. */
  readonly rulesByJob: readonly ReadonlySet<string>[];
  /** A roster has only those about its input and its stalls: an entry that is idle against one rival is no fault. */
  readonly warnings: readonly Warning[];
}

export function usageOf(subject: Subject, sample: Sample): Usage {
  const results = jobsOf(subject, firstTrials(0)).map(({ scenario }, index) =>
    sample[index].trials > 0 ? summarise(scenario, sample[index]) : undefined,
  );
  return {
    rules: new Set(results.flatMap((result) => result?.rules_used ?? [])),
    rulesByJob: results.map((result) => new Set(result?.rules_used)),
    warnings: isRoster(subject)
      ? [...warningsBeforePlay(subject), ...rosterStalls(subject, sample)]
      : (results[0]?.warnings ?? []),
  };
}

/** The numbers on every sheet that are worth moving, each with its natural step. */
export function sheetNumbersOf(subject: Subject): (Setting & { readonly value: number; readonly step: number })[] {
  const system = systemOf(subject);
  return ownersOf(subject).flatMap(({ sheet, path: owner }, entry) => {
    const numbers = isRoster(subject)
      ? system.sheetNumbers(pair(subject, entry, entry), 0)
      : system.sheetNumbers(subject, entry);
    const common = (["wounds", "arrives"] as const).flatMap((path) => {
      const value = sheet[path];
      return typeof value === "number" ? { path, value, step: 1 } : [];
    });
    // A list of hp is also a count, which one number in its place would change.
    const movable = numbers.filter(({ path }) => path !== "hp" || !Array.isArray(sheet.hp));
    return [...movable, ...common].map((number) => ({ ...number, path: `${owner}.${number.path}` }));
  });
}
