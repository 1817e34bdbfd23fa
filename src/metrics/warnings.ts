import type { Advice, Observed } from "../kernel/contract.js";
import { formatEntry, type PolicyEntry } from "../kernel/policy-entry.js";
import { when } from "../kernel/words.js";
import type { Figure } from "../stats/figure.js";
import type { FightPlan } from "./plan.js";
import type { CombatantResult, Warning } from "./result.js";

const MOSTLY = 0.5;

/** A finished run, as the warnings look at it. */
interface Run {
  readonly plan: FightPlan;
  readonly observed: Observed;
  readonly advice: Advice;
}

/** `certain` has the number of the first earlier entry of each spelling that has no `chance`. */
function whyNeverFired(
  entry: PolicyEntry,
  spelled: string,
  line: number,
  certain: ReadonlyMap<string, number>,
): string {
  if (entry.chance === 0) return "Its chance is 0.";
  const { when: _, ...always } = entry;
  const shadow = certain.get(formatEntry(always)) ?? certain.get(spelled);
  if (shadow !== undefined) return `Entry ${shadow + 1} does the same and is always taken first.`;
  const cause =
    entry.when === undefined ? `${entry.do} was never legal` : `its condition never held while ${entry.do} was legal`;
  return line > 0 ? `Either an earlier entry was always taken first, or ${cause}.` : `Most likely ${cause}.`;
}

function deadLines({ advice }: Run, { name, preset, policy }: CombatantResult, entry: number): Warning[] {
  // A preset has entries for every kind of fight, so most are idle in any one.
  if (preset !== null) return [];
  const certain = new Map<string, number>();
  return policy.flatMap(({ entry: written, per_fight }, line): Warning[] => {
    const spelled = formatEntry(written);
    const cause =
      per_fight === 0 &&
      (advice.likelyCause({ kind: "never_fired", entry, line }) ?? whyNeverFired(written, spelled, line, certain));
    if (written.chance === undefined && !certain.has(spelled)) certain.set(spelled, line);
    const message = `${name}'s policy entry ${line + 1}, ${spelled}, never fired. ${cause}`;
    return cause ? [{ kind: "never_fired", combatant: name, message }] : [];
  });
}

function idleness({ plan, observed, advice }: Run, { name }: CombatantResult, entry: number): Warning[] {
  const [favourite] = plan.system.actions
    .map((action) => ({ action, share: observed(`action_share.${name}.${action}`) }))
    .sort((a, b) => b.share - a.share);
  const cause =
    advice.likelyCause({ kind: "never_attacked", entry }) ??
    (favourite.share > 0
      ? `Its commonest action was ${favourite.action}: check that its policy brings it within reach and has it attack.`
      : "It never got a turn.");
  return [{ kind: "never_attacked", combatant: name, message: `${name} never attacked. ${cause}` }];
}

function timeouts({ plan, observed, advice }: Run): Warning[] {
  const share = observed("timeout_rate");
  if (share <= MOSTLY) return [];
  const harmless = plan.entries.every(({ sheet }) => observed(`damage_dealt.${sheet.name}`) === 0);
  const cause =
    advice.likelyCause({ kind: "timeouts" }) ??
    (harmless
      ? "Nobody dealt any damage: check reach, armour and the policies."
      : "Damage is too slow to end them in time: raise max_rounds, or look for a stalemate in a replay.");
  const which = share < 1 ? "Most fights were" : "Every fight was";
  const limit = plan.setup.fights?.some(({ max_rounds }) => max_rounds)
    ? "their max_rounds"
    : `${plan.setup.maxRounds} rounds`;
  return [{ kind: "timeouts", message: `${which} still going after ${limit}. ${cause}` }];
}

function idleTraits({ plan, observed }: Run): Warning[] {
  return [...plan.game.heldTraits].flatMap(([trait, combatant]) => {
    const message = `${combatant} has the trait ${trait}, which never changed anything. Check its events and its conditions.`;
    return when<Warning>(observed(`rule.${trait}`) === 0, { kind: "idle_trait", combatant, message });
  });
}

/** Signs that the fight that was played is not the one that the designer had in mind. */
export function warningsOf(
  run: Run,
  combatants: readonly CombatantResult[],
  metrics: Readonly<Record<string, Figure>>,
): Warning[] {
  const { plan, observed } = run;
  // Some ways of settling a fight have no turns, and then nobody's policy is to blame.
  const turnsWereTaken = plan.book.metrics.some(({ name, action }) => action !== undefined && observed(name) > 0);
  const each = (turnsWereTaken ? combatants : []).flatMap((combatant, entry) => {
    const { name } = combatant;
    if (metrics[`down_rate.${name}`].value === null) return [];
    // A spell or a breath makes no attack roll, but is an attack all the same.
    const attacked = metrics[`hit_rate.${name}`].value !== null || observed(`damage_dealt.${name}`) > 0;
    return [...(attacked ? [] : idleness(run, combatant, entry)), ...deadLines(run, combatant, entry)];
  });
  return [...plan.game.warnings(), ...timeouts(run), ...each, ...idleTraits(run)];
}
