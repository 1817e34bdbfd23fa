import { type Complain, listEntries } from "../../../kernel/contract.js";
import type { Scoreboard } from "../../../kernel/counts.js";
import { CHECK_NAMES } from "../data/checks.js";
import { PRESETS } from "../data/presets.js";
import { RULES, type Rules } from "../data/rules.js";
import { DEFAULT_PRESET, type Ide4Setup } from "../data/sheet.js";
import { policyVocabulary } from "../play/vocabulary.js";
import { UNARMED } from "../terms.js";
import { type Coverage, declareCoverage } from "./coverage.js";
import { DamageFormula } from "./damage.js";
import { Profile } from "./profile.js";
import { Rulebook } from "./rulebook.js";
import { compileStage, type Stage } from "./stage.js";
import { checkTraits } from "./traits.js";

/** Everything about a fight that can be worked out before a die is rolled. */
export interface Model {
  readonly setup: Ide4Setup;
  readonly book: Rulebook;
  readonly stage: Stage;
  readonly profiles: readonly Profile[];
  /** The number of members on each side. */
  readonly sizes: readonly number[];
  readonly coverage: Coverage;
  /** The sheet values and `rules.` paths that the damage formula reads. */
  readonly formulaReads: ReadonlySet<string>;
}

/** The mechanics cannot do without these. One that was removed is put back, so that other mistakes can still be found. */
function withEssentials(rules: Rules, complain: Complain): Rules {
  const restore = <T>(
    kind: string,
    own: Record<string, T>,
    ours: Record<string, T>,
    names: string[],
  ): Record<string, T> => {
    const missing = names.filter((name) => !Object.hasOwn(own, name));
    for (const name of missing) complain(["rules", kind, name], `${kind}.${name} can be changed, but not removed.`);
    return { ...own, ...Object.fromEntries(missing.map((name) => [name, ours[name]])) };
  };
  return {
    ...rules,
    checks: restore("checks", rules.checks, RULES.defaults.checks, CHECK_NAMES),
    weapons: restore("weapons", rules.weapons, RULES.defaults.weapons, [UNARMED]),
  };
}

export function compileModel(given: Ide4Setup, scoreboard: Scoreboard, complain: Complain): Model {
  const setup = { ...given, rules: withEssentials(given.rules, complain) };
  const { rules } = setup;
  const entries = listEntries(setup);
  const book = new Rulebook(rules, complain);
  const formula = new DamageFormula(rules, entries, complain);
  checkTraits(rules, entries, formula.reads, complain);
  const vocabulary = policyVocabulary(rules, book, complain);
  const policy = { presets: PRESETS, defaultPreset: DEFAULT_PRESET, vocabulary, entries, complain };
  const sizes = setup.sides.map(({ combatants }) => combatants.reduce((sum, { count = 1 }) => sum + count, 0));
  const context = { setup, book, formula, scoreboard, policy, sizes };
  const profiles = entries.map((listed, entry) => new Profile(listed, entry, context));
  formula.finish();
  const stage = compileStage(setup, entries, complain);
  return { setup, book, stage, profiles, sizes, coverage: declareCoverage(scoreboard), formulaReads: formula.reads };
}
