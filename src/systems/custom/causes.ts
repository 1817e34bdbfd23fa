import type { Compilation } from "../../kernel/compilation.js";
import type { Observed, Symptom } from "../../kernel/contract.js";

/** Why a game of one's own goes nowhere. */
export function likelyCause(
  { system, entries }: Compilation,
  symptom: Symptom,
  observed: Observed,
): string | undefined {
  if (symptom.kind === "never_fired") return undefined;
  const names = (symptom.kind === "timeouts" ? entries : [entries[symptom.entry]]).map(({ sheet }) => sheet.name);
  if (names.some((name) => observed(`damage_dealt.${name}`) > 0)) return undefined;
  if (system.actions.length === 0) return "Nobody can act: the game has no `actions`.";
  const taken = system.actions.filter((action) => names.some((name) => observed(`action_share.${name}.${action}`) > 0));
  return taken.length > 0
    ? `No step of ${taken.join(" or ")} ever took hp from an enemy, as \`target.hp -= 1\` does.`
    : "No action was ever taken: check each action's `when` and `uses`, `turn.actions`, and the policies.";
}
