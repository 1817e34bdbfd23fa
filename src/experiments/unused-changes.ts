/** Finds the changes of a comparison that made no difference to any trial. */

import { isWithin, type Value } from "../diagnostics/data.js";
import { InputError } from "../diagnostics/problem.js";
import type { RunResult } from "../metrics/result.js";
import type { Setting } from "../scenario/scenario.js";
import { isRoster, ownersOf, type Subject } from "../scenario/subject.js";
import { describePath, type InputDifference } from "../scenario/values.js";
import { summarise } from "../simulate/results.js";
import { tryVariant } from "./axes.js";
import { writtenChanges } from "./changed-inputs.js";
import { firstTrials, jobsOf, outcomesOf } from "./samples.js";
import type { VariantPlayer } from "./variants.js";

/** Past this many changes, A and B are two fights and not one with changes. */
const MOST_TRIED_ALONE = 12;
/** Enough to show nearly any change that is used. The rest get all the trials. */
const FIRST_LOOK = 200;

/** What only a reader sees, and no fight can use. */
const FOR_READERS = /^rules\.(title|(traits|actions|counters)\.[^.]+\.(description|quiet|curve))$/;
const WRITTEN_RULE = /^rules\.(tables|counters|traits|actions)\.[^.]+/;
const STEPS = /^(rules\.traits\.[^.]+\.on_[^.]+|rules\.actions\.[^.]+\.do|fights\..+\.rest)(?=\.|$)/;

/** Differences that can only be made or undone together, and the path that holds them all. */
interface Change {
  readonly path: string;
  readonly inputs: readonly InputDifference[];
}

/** The differences that a fight could use, or fail to. */
export function usableInputs(a: Subject, b: Subject, inputs: readonly InputDifference[]): InputDifference[] {
  const [before, after] = [a, b].map((subject) => ownersOf(subject).map(({ path }) => path));
  const lone = [...before, ...after].filter((owner) => !before.includes(owner) || !after.includes(owner));
  return writtenChanges(a, b, inputs).filter(
    ({ path }) => !FOR_READERS.test(path) && !lone.some((owner) => isWithin(path, owner)),
  );
}

function valueIn(subject: Subject, path: string): Value {
  try {
    return describePath(subject, path).value ?? null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** A written rule that only one has is one change, and so are steps. */
function changesOf(a: Subject, b: Subject, inputs: readonly InputDifference[]): Change[] {
  const byPath = new Map<string, InputDifference[]>();
  for (const input of inputs) {
    const [rule] = WRITTEN_RULE.exec(input.path) ?? [];
    const isWhole = rule !== undefined && [a, b].some((subject) => valueIn(subject, rule) === null);
    const path = isWhole ? rule : (STEPS.exec(input.path)?.[0] ?? input.path);
    byPath.set(path, [...(byPath.get(path) ?? []), input]);
  }
  return Array.from(byPath, ([path, grouped]) => ({ path, inputs: grouped }));
}

/** One subject with another's values in these places, unless that is no valid scenario. */
function mixed(subject: Subject, other: Subject, changes: readonly Change[]): Subject | undefined {
  const settings = changes.flatMap(({ path }): Setting[] => {
    const [old, value] = [subject, other].map((each) => valueIn(each, path));
    // A path may not bring in a name that nothing uses, where a mapping may.
    if (old === null && isWithin(path, "rules")) {
      return [
        {
          path: "rules",
          value: path
            .split(".")
            .slice(1)
            .reduceRight((inner: Value, key) => ({ [key]: inner }), value),
        },
      ];
    }
    // A mapping would be merged into the one that is there.
    const clearing = typeof old === "object" && old !== null && value !== null ? [{ path, value: null }] : [];
    return [...clearing, { path, value }];
  });
  const variant = tryVariant(subject, settings);
  return variant instanceof InputError ? undefined : variant;
}

/** Tells whether variants play alike. Each is played once for each number of trials. */
class Likeness {
  private readonly seen = new Map<Subject, Map<number, string | undefined>>();

  constructor(
    private readonly player: VariantPlayer,
    private readonly trials: number,
  ) {}

  async holds(one: Subject, other: Subject): Promise<boolean> {
    for (const count of new Set([Math.min(FIRST_LOOK, this.trials), this.trials])) {
      if ((await this.textOf(one, count)) !== (await this.textOf(other, count))) return false;
    }
    return true;
  }

  private async textOf(subject: Subject, count: number): Promise<string | undefined> {
    const texts = this.seen.get(subject) ?? new Map();
    this.seen.set(subject, texts);
    if (!texts.has(count)) texts.set(count, await this.play(subject, count));
    return texts.get(count);
  }

  /** A mix of A and B whose rules cannot be played is like neither, and no fault of the designer's. */
  private async play(subject: Subject, count: number): Promise<string | undefined> {
    const jobs = jobsOf(subject, firstTrials(count)).map((job) => ({ ...job, curves: !isRoster(subject) }));
    try {
      const [sample] = await this.player.playGroups([jobs], isRoster(subject));
      return outcomesOf(sample) + (isRoster(subject) ? "" : curvesText(summarise(subject, sample[0]).curves));
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
}

/** A counter may show in nothing but its curve. */
export function curvesText(curves: RunResult["curves"]): string {
  return JSON.stringify(curves, (_, value) => (typeof value === "number" ? Number(value.toPrecision(12)) : value));
}

/**
 * The paths of the changes without which B plays just the same, and with which A does. Both are asked, since either of two
 * changes may be enough, or one may cancel another. `isAlike` is whether A and B themselves played alike.
 */
export async function unusedChanges(
  [a, b]: readonly [Subject, Subject],
  { inputs, trials, isAlike }: { inputs: readonly InputDifference[]; trials: number; isAlike: boolean },
  player: VariantPlayer,
): Promise<string[]> {
  const usable = usableInputs(a, b, inputs);
  const changes = changesOf(a, b, usable);
  const isOnly = changes.length === 1 && usable.length === writtenChanges(a, b, inputs).length;
  if (isOnly || changes.length > MOST_TRIED_ALONE) return isAlike ? usable.map(({ path }) => path) : [];
  const likeness = new Likeness(player, trials);
  const unused: Change[] = [];
  let waiting = changes;
  // A new number cannot be taken out until the new trait that reads it has been.
  for (let found = -1; found < unused.length; ) {
    found = unused.length;
    for (const change of waiting) {
      const without = mixed(b, a, [...unused, change]);
      if (!without) continue;
      waiting = waiting.filter((other) => other !== change);
      if (!(await likeness.holds(b, without))) continue;
      const alone = mixed(a, b, [change]);
      if (!alone || (await likeness.holds(a, alone))) unused.push(change);
    }
  }
  const isAll = isAlike && unused.length + waiting.length === changes.length;
  return changes
    .filter((change) => isAll || unused.includes(change))
    .flatMap((change) => change.inputs.map(({ path }) => path));
}
