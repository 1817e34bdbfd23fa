import type { Warning } from "../kernel/contract.js";
import { beforePlay } from "../scenario/before-play.js";
import type { Setting } from "../scenario/scenario.js";
import { formatSetting } from "../scenario/settings.js";
import type { Subject } from "../scenario/subject.js";

export { type BeforePlay, beforePlay } from "../scenario/before-play.js";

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
  add(variant: Subject, settings: readonly Setting[], ofPlay: readonly Warning[]): void {
    for (const warning of [...beforePlay(variant).warnings, ...ofPlay]) {
      const sort = warning.message.replace(/-?[\d.]+/g, "");
      if (this.bySort.has(sort) || this.own.some(({ message }) => message === warning.message)) continue;
      const where = settings.map(formatSetting).join(" and ");
      this.bySort.set(sort, where ? { ...warning, message: `With ${where}: ${warning.message}` } : warning);
    }
  }
}
