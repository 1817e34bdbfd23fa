import type { Observed } from "../kernel/contract.js";
import { formatEntry, type PolicyEntry } from "../kernel/policy-entry.js";
import type { FightPlan } from "./plan.js";
import type { CombatantResult, Warning } from "./result.js";

const MOSTLY = 0.5;

function whyNeverFired(entry: PolicyEntry, earlier: CombatantResult["policy"]): string {
  if (entry.chance === 0) return "Its chance is 0.";
  const same = (other: PolicyEntry): boolean =>
    formatEntry(other) === formatEntry(entry) || formatEntry(other) === formatEntry({ ...entry, when: undefined });
  const shadow = earlier.findIndex((line) => line.entry.chance === undefined && same(line.entry));
  if (shadow >= 0) return `Entry ${shadow + 1} does the same and is always taken first.`;
  const cause =
    entry.when === undefined ? `${entry.do} was never legal` : `its condition never held while ${entry.do} was legal`;
  return earlier.length > 0 ? `Either an earlier entry was always taken first, or ${cause}.` : `Most likely ${cause}.`;
}

function deadLines(plan: FightPlan, combatant: CombatantResult, entry: number, observed: Observed): Warning[] {
  // A preset has entries for every kind of fight, so most are idle in any one.
  if (combatant.preset !== null) return [];
  return combatant.policy.flatMap(({ entry: written, per_fight }, line): Warning[] => {
    if (per_fight > 0) return [];
    const cause =
      plan.game.likelyCause({ kind: "never_fired", entry, line }, observed) ??
      whyNeverFired(written, combatant.policy.slice(0, line));
    const message = `${combatant.name}'s policy entry ${line + 1}, ${formatEntry(written)}, never fired. ${cause}`;
    return [{ kind: "never_fired", combatant: combatant.name, message }];
  });
}

function idleness(plan: FightPlan, { name }: CombatantResult, entry: number, observed: Observed): Warning[] {
  const [favourite] = plan.system.actions
    .map((action) => ({ action, share: observed(`action_share.${name}.${action}`) }))
    .sort((a, b) => b.share - a.share);
  const cause =
    plan.game.likelyCause({ kind: "never_attacked", entry }, observed) ??
    (favourite.share > 0
      ? `Its commonest action was ${favourite.action}: check that its policy brings it within reach and has it attack.`
      : "It never got a turn.");
  return [{ kind: "never_attacked", combatant: name, message: `${name} never attacked. ${cause}` }];
}

function timeouts(plan: FightPlan, observed: Observed): Warning[] {
  const share = observed("timeout_rate");
  if (share <= MOSTLY) return [];
  const harmless = plan.entries.every(({ sheet }) => observed(`damage_dealt.${sheet.name}`) === 0);
  const cause =
    plan.game.likelyCause({ kind: "timeouts" }, observed) ??
    (harmless
      ? "Nobody dealt any damage: check reach, armour and the policies."
      : "Damage is too slow to end them in time: raise max_rounds, or look for a stalemate in a replay.");
  const which = share < 1 ? "Most fights were" : "Every fight was";
  return [{ kind: "timeouts", message: `${which} still going after ${plan.setup.maxRounds} rounds. ${cause}` }];
}

/** Signs that the fight that was played is not the one that the designer had in mind. */
export function warningsOf(
  plan: FightPlan,
  combatants: readonly CombatantResult[],
  observed: Observed,
  attacked: (combatant: string) => boolean,
): Warning[] {
  // Some ways of settling a fight have no turns, and then nobody's policy is to blame.
  const turnsWereTaken = plan.metrics.some(({ name, action }) => action !== undefined && observed(name) > 0);
  const each = (turnsWereTaken ? combatants : []).flatMap((combatant, entry) => [
    ...(attacked(combatant.name) ? [] : idleness(plan, combatant, entry, observed)),
    ...deadLines(plan, combatant, entry, observed),
  ]);
  return [...timeouts(plan, observed), ...each];
}
