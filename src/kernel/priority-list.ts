import { type DataPath, valueAt } from "../diagnostics/data.js";
import { foldKeyword, unknownName } from "../diagnostics/names.js";
import { NotationError } from "../diagnostics/problem.js";
import { type Condition, compileCondition } from "../language/compile.js";
import type { Vocabulary } from "../language/vocabulary.js";
import type { Combatant, Complain, Listed, RuleSystem } from "./contract.js";
import { type PolicyEntry, toEntry } from "./policy-entry.js";
import { ENEMY_TARGETS, type EnemyTarget } from "./sheet.js";

/** Whom a line is aimed at: a way to pick an enemy or an ally, or the number of an allied entry. */
export type LineTarget = EnemyTarget | "self" | "weakest_ally" | number;

export interface PolicyLine<M> {
  readonly entry: PolicyEntry;
  /** Where it was written, for complaints about its options. */
  readonly path: DataPath;
  readonly condition?: Condition<M>;
  readonly target?: LineTarget;
}

export interface PriorityList<M> {
  readonly preset?: string;
  readonly lines: readonly PolicyLine<M>[];
}

export interface PolicyContext<M> {
  readonly presets: RuleSystem["presets"];
  readonly defaultPreset: string;
  readonly vocabulary: Vocabulary<M>;
  readonly entries: readonly Listed<Combatant>[];
  readonly complain: Complain;
}

/** Runs a parser on a piece of a scenario's text, and turns its mistake into a complaint. */
export function attempt<T>(parse: () => T, path: DataPath, complain: Complain): T | undefined {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    complain(path, error.message, error.offset);
    return undefined;
  }
}

function readTarget<M>(typed: string, side: number, path: DataPath, context: PolicyContext<M>): LineTarget | undefined {
  const ally = context.entries.findIndex((other) => other.side === side && other.sheet.name === typed);
  if (ally >= 0) return ally;
  const words = [...ENEMY_TARGETS, "self", "weakest_ally"] as const;
  const word = words.find((candidate) => candidate === foldKeyword(typed));
  if (word === undefined) {
    const allies = context.entries.filter((other) => other.side === side).map((other) => other.sheet.name);
    context.complain(path, unknownName("target", typed, [...words, ...allies]));
  }
  return word;
}

/** The part of reading a policy that is the same in every game: presets, conditions and targets. */
export function readPriorityList<M>(listed: Listed<Combatant>, context: PolicyContext<M>): PriorityList<M> {
  const { presets, vocabulary, complain } = context;
  const policy = listed.sheet.policy ?? context.defaultPreset;
  const policyPath = [...listed.path, "policy"];
  const preset = typeof policy === "string" ? policy : undefined;
  if (preset !== undefined && valueAt(presets, [preset]) === undefined) {
    complain(
      policyPath,
      `${unknownName("preset", preset, Object.keys(presets))} A list of actions goes in [brackets].`,
    );
    return { lines: [] };
  }
  const entries = typeof policy === "string" ? presets[policy].policy : policy.map(toEntry);
  const lines = entries.map((entry, index): PolicyLine<M> => {
    const path = preset === undefined ? [...policyPath, index] : policyPath;
    const { when, target } = entry;
    return {
      entry,
      path,
      condition:
        when === undefined ? undefined : attempt(() => compileCondition(when, vocabulary), [...path, "when"], complain),
      target: target === undefined ? undefined : readTarget(target, listed.side, [...path, "target"], context),
    };
  });
  return { preset, lines };
}
