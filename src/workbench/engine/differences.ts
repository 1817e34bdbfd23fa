import { leaves, type Value } from "../../diagnostics/data.js";
import type { Combatant } from "../../kernel/contract.js";
import { playedSheet } from "../../scenario/paths.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type InputDifference, valueDifferences } from "../../scenario/values.js";
import { formatValue } from "../../scenario/write.js";
import type { Edit } from "../edits/apply.js";
import { inWords, spelled } from "./control.js";
import { combatantNames, type Group, groupsOf, sheetPath } from "./groups.js";

/** One way in which a scenario is not as it came. Values are spelled as a control's are. */
export interface Difference {
  readonly label: string;
  /** Of a value that has a control. */
  readonly path?: string;
  readonly before?: string;
  readonly after: string;
  /** What takes it back, and nothing else. */
  readonly undo?: Edit;
}

/** A new name in an old place, with more changes than this, is a new combatant. */
const MOST_CHANGES_OF_A_RENAMED = 3;

function undoOf(path: string, before: Value): Edit {
  return before === null ? { kind: "unset", path } : { kind: "set", path, value: formatValue(before) };
}

/** As they are written, so a default that follows from a change is not a change of its own. */
function sheetDifferences(before: Combatant, after: Combatant): InputDifference[] {
  const [a, b] = [before, after].map(({ name, ...rest }) => new Map(leaves(rest)));
  return valueDifferences(a, b);
}

/** For each of a side's combatants, who it was: the one of its name, or else a like one that stood in its place. */
export function formerSelves(was: Group, group: Group, names: readonly string[]): (Combatant | undefined)[] {
  return group.sheets.map((sheet, index) => {
    const old = was.sheets.at(index);
    const isLike = old && old.from === sheet.from && sheetDifferences(old, sheet).length <= MOST_CHANGES_OF_A_RENAMED;
    return (
      was.sheets.find(({ name }) => name === sheet.name) ?? (isLike && !names.includes(old.name) ? old : undefined)
    );
  });
}

function combatantDifferences(
  original: Scenario,
  scenario: Scenario,
  group: Group,
  old: Combatant,
  sheet: Combatant,
): Difference[] {
  const written = sheetDifferences(old, sheet);
  const { name } = sheet;
  const undo: Edit = { kind: "rename", combatant: name, name: old.name };
  const renamed = old.name === name ? [] : [{ label: "Combatant", before: old.name, after: name, undo }];
  if (written.length === 0) return renamed;
  const [was, now] = [playedSheet(original, old), playedSheet(scenario, sheet)].map((one) => new Map(leaves(one)));
  const values = written.map(({ path: key, before }) => {
    const path = `${sheetPath(group, sheet)}.${key}`;
    const label = `${name}: ${inWords(key)}`;
    return { label, path, before: spelled(was.get(key)), after: spelled(now.get(key)), undo: undoOf(path, before) };
  });
  return [...renamed, ...values];
}

function groupDifferences(original: Scenario, scenario: Scenario, index: number): Difference[] {
  const [was, group] = [original, scenario].map((one) => groupsOf(one)[index]);
  const selves = formerSelves(was, group, combatantNames(scenario));
  const [before = "", after = ""] = [was.name, group.name];
  const undo: Edit = { kind: "renameSide", group: index, name: before };
  return [
    ...(before === after ? [] : [{ label: "Side", before, after, undo }]),
    ...was.sheets.filter((old) => !selves.includes(old)).map(({ name }) => ({ label: name, after: "removed" })),
    ...group.sheets.flatMap((sheet, place): Difference[] => {
      const old = selves[place];
      if (old) return combatantDifferences(original, scenario, group, old, sheet);
      return [{ label: sheet.name, after: "added", undo: { kind: "remove", combatant: sheet.name } }];
    }),
  ];
}

function fightValues({ name, field, maxRounds, trials, seed, rules }: Scenario): Map<string, Value> {
  return new Map(leaves({ name, ...field, max_rounds: maxRounds, trials, seed, rules }));
}

export function listDifferences(original: Scenario, scenario: Scenario): Difference[] {
  if (original.system !== scenario.system) return [{ label: "Game", before: original.system, after: scenario.system }];
  const sides = new Map(groupsOf(original).map(({ name }, index) => [name, groupsOf(scenario)[index].name]));
  const values = valueDifferences(fightValues(original), fightValues(scenario))
    // One that names a side has only followed it.
    .filter(({ before, after }) => sides.get(String(before)) !== String(after))
    .map(({ path, before, after }) => ({
      label: inWords(path).replace(/^rules · /, "Rule: "),
      path,
      before: spelled(before),
      after: spelled(after),
      undo: undoOf(path, before),
    }));
  return [...groupsOf(scenario).flatMap((_, index) => groupDifferences(original, scenario, index)), ...values];
}
