import { playedSheet } from "../../scenario/paths.js";
import type { Scenario } from "../../scenario/scenario.js";
import { isRoster, type Subject } from "../../scenario/subject.js";
import { toYaml } from "../../scenario/write.js";
import { findSystem, systemOf } from "../../systems/registry.js";
import { type Block, code, details, notice, pageOnly, paragraph } from "../document.js";
import { formatCount, joinWords, plural } from "../figures.js";
import { commandLine, type ReportSource } from "../source.js";

/** `IDE4 · 100,000 trials · seed 1`. With null for the trials, the result is exact. */
export function subtitleOf(subject: Subject, trials: number | null): string {
  const method = trials === null ? "solved exactly" : `${plural(trials, "trial")} · seed ${subject.seed}`;
  return `${systemOf(subject).title} · ${method}`;
}

/** What every result must say: that it rests on assumed rules. */
export function caveatNotice({ system }: Pick<Scenario, "system">): Block {
  const { caveat, id } = findSystem(system);
  return notice("info", `${caveat} See `, { code: `fairfight rules ${id}` }, ".");
}

export const RANGES_NOTE =
  "A range in brackets is where the true figure lies, with 95% confidence. More trials narrow it.";

const MOST_NAMED = 3;

/** `tactics` on the same file, changed in the same ways. */
function tacticsCommand({ invocation }: ReportSource, flag: string, name: string): string {
  const { operands = ["FILE"], flags = [] } = invocation ?? {};
  const isShared = (word = ""): boolean => /^--(set|rules)$/.test(word);
  const kept = flags.filter((word, index) => isShared(word.split("=")[0]) || isShared(flags[index - 1]));
  const own = name.startsWith("-") ? [`${flag}=${name}`] : [flag, name];
  return commandLine({ command: "tactics", operands: operands.slice(-1), flags: [...own, ...kept] }).replace(
    /^npx /,
    "",
  );
}

/** Says who plays a preset, if anyone does. `weakestFirst` names sides or builds: the test is offered for the first that has one. */
export function presetNotice(
  subject: Subject,
  source: ReportSource = {},
  weakestFirst: readonly string[] = [],
): Block[] {
  const teams = isRoster(subject)
    ? subject.combatants.map((sheet) => ({ name: sheet.name, combatants: [sheet] }))
    : subject.sides;
  const users = teams
    .map(({ name, combatants }) => ({ name, sheets: combatants.filter(({ policy }) => typeof policy !== "object") }))
    .filter(({ sheets }) => sheets.length > 0);
  if (users.length === 0) return [];
  const presets = [
    ...new Set(
      users.flatMap(({ sheets }) => sheets.map((sheet) => `“${playedSheet(subject, sheet).policy ?? "default"}”`)),
    ),
  ];
  const name = weakestFirst.find((each) => users.some((user) => user.name === each)) ?? users[0].name;
  const command = tacticsCommand(source, isRoster(subject) ? "--build" : "--side", name);
  const which = `${presets.length > 1 ? "presets" : "preset"} ${joinWords(presets, MOST_NAMED)}`;
  return [
    notice("info", `This verdict rests on the ${which}. To see whether better play changes it: `, { code: command }),
  ];
}

/** What ends the report of an experiment. One in which play has adapted no longer rests on a preset. */
export function closingBlocks(
  subject: Subject,
  source: ReportSource,
  play: { adapted?: boolean; weakestFirst?: readonly string[] } = {},
): Block[] {
  return [
    pageOnly(() => [], [paragraph({ muted: RANGES_NOTE })]),
    ...(play.adapted ? [] : presetNotice(subject, source, play.weakestFirst)),
    caveatNotice(subject),
    repeatSection(source, subject),
  ];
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
