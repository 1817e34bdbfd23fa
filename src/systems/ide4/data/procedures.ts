import type { Mark } from "../../../kernel/ledger.js";

export const PROCEDURES = {
  rating: ["assumed", "A check's rating is its best attribute plus its best skill, and is added to the d100."],
  difficulty_clamp: ["assumed", "A difficulty is kept within [1] to [7], and the target's defence is applied last."],
  opposed_check: ["assumed", "An opposed check is one check by each. The better outcome wins."],
  one_action: ["reading", "A turn is one main action. With no entry to take, a combatant rests."],
  down_at_zero: ["assumed", "A combatant is down at 0 hp. Damage is rounded down, and never heals."],
  initiative_lot: ["assumed", "An initiative tie that position and the initiator leave open is settled by lot."],
  pair_distance: ["reading", "A move changes the distance of one pair alone. Closing in or withdrawing is one step."],
  own_lens: ["assumed", "Only a check made on one's own turn has a lens, never a resister's."],
  free_counter: ["assumed", "A counter follows the action, costs no stamina and adds to no series."],
  flank_busy: ["reading", "A target is flanked while it last attacked someone else who is at long or nearer."],
  surrounded_count: ["assumed", "An enemy helps to surround whomever it last attacked, from long or nearer."],
  crowded_shot: ["reading", "Nobody can shoot or throw with another enemy at close or in a clinch."],
  group_roll: ["reading", "A group shares one initiative check, and one d100 for all its attacks of a round."],
  single_help: ["assumed", "A helper backs one ally at a time, and its help is lost when it leaves the fight."],
  ambush_contest: ["reading", "If any enemy is alert, the best stealth must win against the best notice."],
  pursuit: ["reading", "An escape from pursuers must win against the one with the best escape rating."],
  morale_roll: ["reading", "Morale is one check for each trigger, the first time that it holds. A failure breaks it."],
  aim_lost: ["reading", "A side's aim is lost when its own `objective` falls or surrenders, or the enemy's escapes."],
  intimidation: ["assumed", "Intimidation that succeeds makes its target test morale at its next turn."],
  aimed_attack: ["assumed", "An attack aimed at a condition deals no damage, and needs a success or a triumph."],
  subdual: ["assumed", "Subduing deals the usual damage, and the last blow decides whether the target lives."],
  cover_lost: ["assumed", "Cover that was taken lasts until the combatant itself changes a distance."],
  quick_combat: ["reading", "Quick combat is one check by each side's best attacker. Equal outcomes are a draw."],
} as const satisfies Record<string, readonly [Mark, string]>;

export type ProcedureId = keyof typeof PROCEDURES;
