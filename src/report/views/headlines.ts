import { mostMembers } from "../../kernel/setup.js";
import type { Scenario } from "../../scenario/scenario.js";
import { planOf } from "../../simulate/plan.js";

/** The party, if the game has one, and the metrics of its risk, which a lone member's win rate would only repeat. */
export function partyRisk(scenario: Scenario): { side?: 0 | 1; metrics: string[] } {
  const { party: side } = planOf(scenario).game;
  if (side === undefined) return { metrics: [] };
  const { name, combatants } = scenario.sides[side];
  const isGroup = combatants.length > 1 || mostMembers(combatants[0]) > 1;
  return { side, metrics: isGroup ? [`any_down_rate.${name}`, `wipe_rate.${name}`] : [] };
}
