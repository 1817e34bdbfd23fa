import { beforePlay, isAboutInput } from "../../experiments/before-play.js";
import type { Warning } from "../../kernel/contract.js";
import { type Combatant, mostMembers } from "../../kernel/setup.js";
import { joinWords } from "../../kernel/words.js";
import type { Scenario } from "../../scenario/scenario.js";
import { isRoster, type Subject } from "../../scenario/subject.js";
import { toYaml } from "../../scenario/write.js";
import type { Figure } from "../../stats/figure.js";
import { findSystem, systemOf } from "../../systems/registry.js";
import type { Span, Tile } from "../document.js";
import { type Block, code, details, notice, pageOnly, paragraph } from "../document.js";
import { formatCount, formatInterval, formatValue, plural } from "../figures.js";
import { commandLine, type ReportSource } from "../source.js";
import { isAdventure } from "../words.js";

/** `IDE4 · 100,000 trials · seed 1`. With null for the trials, the result is exact. */
export function subtitleOf(subject: Subject, trials: number | null): string {
  const method = trials === null ? "solved exactly" : `${plural(trials, "trial")} · seed ${subject.seed}`;
  return `${systemOf(subject).title} · ${method}`;
}

/** What every result must say: which rules it rests on. A game with no actions of its own is all in the designer's files. */
export function caveatNotice(subject: Pick<Scenario, "system">, file = "FILE"): Block {
  const { caveat, id, actions } = findSystem(subject.system);
  const command = commandLine({ command: "rules", operands: [actions.length > 0 ? id : file], flags: [] });
  return notice("info", `${caveat} See `, { code: command.replace(/^npx /, "") }, ".");
}

/** The one file that a result is about, or B of two. */
export function fileOf({ invocation }: ReportSource): string | undefined {
  return invocation?.operands.findLast((operand) => /\.ya?ml$/i.test(operand));
}

const MOST_WARNINGS = 12;

/** All that are about the input, since nothing may go unplayed in silence, and the first few of the rest. */
export function warningTexts(warnings: readonly Warning[]): string[] {
  const others = warnings.filter((warning) => !isAboutInput(warning));
  const shown = [...warnings.filter(isAboutInput), ...others.slice(0, MOST_WARNINGS)].map(({ message }) => message);
  const rest = others.length - MOST_WARNINGS;
  return rest > 0 ? [...shown, `The JSON output has ${plural(rest, "more warning")}.`] : shown;
}

/** An entry's name in its side's colour, with its count or the dice for it. */
export function entryName(sheet: Combatant, paint: 0 | 1): Span[] {
  const count = sheet.count ?? mostMembers(sheet);
  return [{ painted: sheet.name, paint }, count === 1 ? "" : ` ×${count}`];
}

export function shareTile(label: string, paint: 0 | 1, figure: Figure): Tile {
  const range = formatInterval(figure, "share");
  return { label, paint, value: formatValue(figure, "share"), note: range && `likely ${range}` };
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
  const { presets } = beforePlay(subject);
  const users = teams.filter(({ combatants }) => combatants.some(({ name }) => presets.has(name)));
  if (users.length === 0) return [];
  const names = [...new Set(presets.values())];
  const isForAll = teams.every(({ combatants }) => combatants.every(({ name }) => presets.has(name)));
  const whose = (preset: string): string =>
    isForAll && names.length === 1
      ? ""
      : ` (${joinWords(
          [...presets.keys()].filter((name) => presets.get(name) === preset),
          MOST_NAMED,
        )})`;
  const name =
    (isAdventure(subject) ? [] : weakestFirst).find((each) => users.some((user) => user.name === each)) ??
    users[0].name;
  const command = tacticsCommand(source, isRoster(subject) ? "--build" : "--side", name);
  const which = `${names.length > 1 ? "presets" : "preset"} ${joinWords(
    names.map((preset) => `“${preset}”${whose(preset)}`),
    MOST_NAMED,
  )}`;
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
    caveatNotice(subject, fileOf(source)),
    repeatSection(source, subject),
  ];
}

/** Only a page needs this: whoever reads the terminal has just typed the command. */
export function repeatSection({ invocation, yaml, playedBy }: ReportSource, subject?: Subject): Block {
  const build = (): Block[] => {
    const text = yaml ?? (invocation && subject && toYaml(subject));
    return [
      ...(invocation
        ? [
            paragraph(`This command gives the same figures again${playedBy ? `, with fairfight ${playedBy}` : ""}.`),
            code(commandLine(invocation), "sh"),
          ]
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
