import type { Warning } from "../kernel/contract.js";
import type { Scenario, Setting } from "../scenario/scenario.js";
import { formatSetting } from "../scenario/settings.js";
import { isRoster, pair, type Subject } from "../scenario/subject.js";
import { planOf } from "../simulate/plan.js";

/** What can be said of a scenario or a roster before a die is rolled. */
export interface BeforePlay {
  /** Of the kinds `input` and `not_played`, each once. */
  readonly warnings: readonly Warning[];
  /** By combatant: the preset that it plays, if it plays one. */
  readonly presets: ReadonlyMap<string, string>;
}

const known = new WeakMap<Subject, BeforePlay>();

/** The fewest fights that hold every combatant: each build meets its neighbour. */
function fightsOfAll(subject: Subject): Scenario[] {
  if (!isRoster(subject)) return [subject];
  const { length } = subject.combatants;
  return Array.from({ length: Math.ceil(length / 2) }, (_, index) =>
    pair(subject, 2 * index, (2 * index + 1) % length),
  );
}

export function beforePlay(subject: Subject): BeforePlay {
  const found = known.get(subject);
  if (found) return found;
  const [warnings, presets] = [new Map<string, Warning>(), new Map<string, string>()];
  for (const fight of fightsOfAll(subject)) {
    const { game, entries } = planOf(fight);
    for (const warning of game.warnings) warnings.set(warning.message, warning);
    for (const [entry, { preset }] of game.entries.entries())
      if (preset) presets.set(entries[entry].sheet.name, preset);
  }
  known.set(subject, { warnings: [...warnings.values()], presets });
  return beforePlay(subject);
}

/** What `validate` warns of: values that are unlikely to be what was meant, and what is not played. */
export function warningsBeforePlay(subject: Subject): readonly Warning[] {
  return beforePlay(subject).warnings;
}

export function isAboutInput({ kind }: Warning): boolean {
  return kind === "input" || kind === "not_played";
}

/** A subject's own warnings, and those that only some of its variants have. */
export class VariantWarnings {
  private readonly bySort = new Map<string, Warning>();
  private readonly own: readonly Warning[];

  constructor(subject: Subject) {
    this.own = beforePlay(subject).warnings;
  }

  get all(): Warning[] {
    return [...this.own, ...this.bySort.values()];
  }

  /** Of warnings that differ only in their numbers, as those of a range do, the first stands for all. */
  add(variant: Subject, settings: readonly Setting[]): void {
    for (const warning of beforePlay(variant).warnings) {
      const sort = warning.message.replace(/-?[\d.]+/g, "");
      if (this.bySort.has(sort) || this.own.some(({ message }) => message === warning.message)) continue;
      const where = settings.map(formatSetting).join(" and ");
      this.bySort.set(sort, { ...warning, message: `With ${where}: ${warning.message}` });
    }
  }
}
