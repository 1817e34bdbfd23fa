import { leaves, type Value } from "../../diagnostics/data.js";
import type { Combatant } from "../../kernel/contract.js";
import type { FightKeys } from "../../kernel/setup.js";
import { when } from "../../kernel/words.js";
import { playedSheet } from "../../scenario/paths.js";
import type { Subject } from "../../scenario/subject.js";
import { isRoster } from "../../scenario/subject.js";
import { type InputDifference, valueDifferences } from "../../scenario/values.js";
import { formatValue } from "../../scenario/write.js";
import type { Edit } from "../edits/apply.js";
import { inWords, spelled } from "./control.js";
import { combatantNames, fightNames, type Group, groupsOf, sheetPath } from "./groups.js";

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
  original: Subject,
  subject: Subject,
  group: Group,
  old: Combatant,
  sheet: Combatant,
): Difference[] {
  const written = sheetDifferences(old, sheet);
  const { name } = sheet;
  const undo: Edit = { kind: "rename", combatant: name, name: old.name };
  const renamed = old.name === name ? [] : [{ label: "Combatant", before: old.name, after: name, undo }];
  if (written.length === 0) return renamed;
  const [was, now] = [playedSheet(original, old), playedSheet(subject, sheet)].map((one) => new Map(leaves(one)));
  const values = written.map(({ path: key, before }) => {
    const path = `${sheetPath(group, sheet)}.${key}`;
    const label = `${name}: ${inWords(key)}`;
    return { label, path, before: spelled(was.get(key)), after: spelled(now.get(key)), undo: undoOf(path, before) };
  });
  return [...renamed, ...values];
}

function groupDifferences(original: Subject, subject: Subject, index: number): Difference[] {
  const [was, group] = [original, subject].map((one) => groupsOf(one)[index]);
  const selves = formerSelves(was, group, combatantNames(subject));
  const [before = "", after = ""] = [was.name, group.name];
  const undo: Edit = { kind: "renameSide", group: index, name: before };
  return [
    ...(before === after ? [] : [{ label: "Side", before, after, undo }]),
    ...was.sheets.filter((old) => !selves.includes(old)).map(({ name }) => ({ label: name, after: "removed" })),
    ...group.sheets.flatMap((sheet, place): Difference[] => {
      const old = selves[place];
      if (old) return combatantDifferences(original, subject, group, old, sheet);
      return [{ label: sheet.name, after: "added", undo: { kind: "remove", combatant: sheet.name } }];
    }),
  ];
}

/** For each of several fights, which it was: the one of its name, or else one that stood in its place and is gone. */
export function formerFights({ fights: before = [] }: Subject, subject: Subject): (FightKeys | undefined)[] {
  const names = fightNames(subject);
  const isRenamed = (old?: FightKeys): boolean => before.length === names.length && !names.includes(old?.name ?? "");
  return names.map(
    (name, index) => before.find((old) => old.name === name) ?? (isRenamed(before[index]) ? before[index] : undefined),
  );
}

function fightDifferences(original: Subject, subject: Subject): Difference[] {
  const selves = formerFights(original, subject);
  const removed = (original.fights ?? []).filter((old) => !selves.includes(old));
  const kept = (subject.fights ?? []).flatMap(({ name, ...own }, index): Difference[] => {
    const label = `Fight ${name}`;
    // The first of a new adventure is the fight that was there.
    const { name: was = "", ...old } = selves[index] ?? {};
    if (!selves[index] && (original.fights || index > 0))
      return [{ label, after: "added", undo: { kind: "removeFight", fight: name } }];
    const undo: Edit = { kind: "renameFight", fight: name, name: was };
    const values = valueDifferences(new Map(leaves(old)), new Map(leaves(own))).map(({ path: key, before, after }) => {
      const path = `fights.${name}.${key}`;
      return {
        label: `${name}: ${inWords(key)}`,
        path,
        before: spelled(before),
        after: spelled(after),
        undo: undoOf(path, before),
      };
    });
    return [...when(was && was !== name, { label: "Fight", before: was, after: name, undo }), ...values];
  });
  return [...removed.map(({ name }) => ({ label: `Fight ${name}`, after: "removed" })), ...kept];
}

/** The original as it would be if it had only followed each fight that was added or renamed. */
function withFightsFollowed(original: Subject, subject: Subject): Subject {
  if (isRoster(original)) return original;
  const [selves, names] = [formerFights(original, subject), fightNames(subject)];
  const renamed = (name: string): string => names[selves.findIndex((old) => old?.name === name)] ?? name;
  const follow = (sheet: Combatant, side: number): Combatant => ({
    ...sheet,
    fight: sheet.fight?.map(renamed) ?? (side === 1 && !original.fights && subject.fights ? [names[0]] : undefined),
  });
  const [first, second] = original.sides.map((one, side) => ({
    ...one,
    combatants: one.combatants.map((sheet) => follow(sheet, side)),
  }));
  return { ...original, sides: [first, second] };
}

function fightValues({ name, field, maxRounds, trials, seed, rules }: Subject): Map<string, Value> {
  return new Map(leaves({ name, ...field, max_rounds: maxRounds, trials, seed, rules }));
}

export function listDifferences(original: Subject, subject: Subject): Difference[] {
  if (original.system !== subject.system) return [{ label: "Game", before: original.system, after: subject.system }];
  if (isRoster(original) !== isRoster(subject))
    return [{ label: "Now", after: isRoster(subject) ? "a roster" : "a fight" }];
  const sides = new Map(groupsOf(original).map(({ name }, index) => [name, groupsOf(subject)[index].name]));
  const values = valueDifferences(fightValues(original), fightValues(subject))
    // One that names a side has only followed it.
    .filter(({ before, after }) => sides.get(String(before)) !== String(after))
    .map(({ path, before, after }) => ({
      label: inWords(path).replace(/^rules · /, "Rule: "),
      path,
      before: spelled(before),
      after: spelled(after),
      undo: undoOf(path, before),
    }));
  const followed = withFightsFollowed(original, subject);
  const cast = groupsOf(subject).flatMap((_, index) => groupDifferences(followed, subject, index));
  return [...fightDifferences(original, subject), ...cast, ...values];
}
