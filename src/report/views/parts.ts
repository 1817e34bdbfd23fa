import type { Scenario } from "../../scenario/scenario.js";
import type { Subject } from "../../scenario/subject.js";
import { toYaml } from "../../scenario/write.js";
import { findSystem } from "../../systems/registry.js";
import { type Block, code, details, notice, pageOnly, paragraph } from "../document.js";
import { formatCount, plural } from "../figures.js";
import { commandLine, type ReportSource } from "../source.js";

/** `IDE4 · 100,000 trials · seed 1`. With null for the trials, the result is exact. */
export function subtitleOf({ system, seed }: Pick<Scenario, "system" | "seed">, trials: number | null): string {
  const method = trials === null ? "solved exactly" : `${plural(trials, "trial")} · seed ${seed}`;
  return `${findSystem(system).title} · ${method}`;
}

/** What every result must say: that it rests on assumed rules. */
export function caveatNotice({ system }: Pick<Scenario, "system">): Block {
  const { caveat, id } = findSystem(system);
  return notice("info", `${caveat} See `, { code: `fairfight rules ${id}` }, ".");
}

/** Only a page needs this: whoever reads the terminal has just typed the command. */
export function repeatSection({ invocation, yaml }: ReportSource, subject?: Subject): Block {
  const build = (): Block[] => {
    const text = yaml ?? (invocation && subject && toYaml(subject));
    return [
      ...(invocation
        ? [paragraph("This command gives the same figures again."), code(commandLine(invocation), "sh")]
        : []),
      ...(text ? [details("The scenario, as it was played", code(text, "yaml"))] : []),
    ];
  };
  return { kind: "section", id: "repeat", title: "Run it yourself", blocks: [pageOnly(build)] };
}

/** Says what a page leaves out to stay small, if anything. */
export function leftOut(shown: number, total: number, things: string): Block[] {
  if (shown >= total) return [];
  const muted = `Shown here: ${formatCount(shown)} of ${formatCount(total)} ${things}. The JSON output has them all.`;
  return [paragraph({ muted })];
}

/** At most `most` of the items, in their order, with the room shared between the two sides. */
export function fromBothSides<T extends { readonly paint: 0 | 1 }>(items: readonly T[], most: number): T[] {
  const [first, second] = [0, 1].map((side) => items.filter(({ paint }) => paint === side));
  const fromFirst = first.slice(0, Math.max(Math.ceil(most / 2), most - second.length));
  return [...fromFirst, ...second.slice(0, most - fromFirst.length)];
}
