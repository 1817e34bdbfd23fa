import type { Scoreboard, Slot } from "../../../kernel/counts.js";

/** Each is the metric `rule.<name>`: how many times in a fight this happened. */
const COUNTED = {
  rush_tried: "Rushes tried",
  rush_stopped: "Rushes stopped by a hold",
  hold_contested: "Approaches contested by a hold",
  close_in_stopped: "Attempts to close in stopped by a hold",
  withdraw_under_pressure: "Withdrawals under pressure",
  withdraw_stopped: "Withdrawals stopped",
  clinch_break_tried: "Attempts to break out of a clinch",
  exhausted_attack: "Attacks at stamina 0",
  series_attack: "Attacks made harder by a series",
  awkward_attack: "Attacks at an awkward distance",
  improvised_attack: "Attacks with something other than the weapon in hand",
  defence_applied: "Attacks changed by a defence effect",
  defence_ceiling: "Defence effects cut short by the ceiling",
  cover: "Shots made harder by cover",
  ammunition_spent: "Ammunition spent",
  heavy_wound: "Heavy wounds",
  manoeuvre_bonus: "Attacks with a manoeuvre's bonus",
  help_used: "Checks made with help",
  help_lost: "Help lost to a hit on the helper",
  flank: "Attacks on a flank",
  surrounded: "Attacks on a surrounded target",
  ambush_attack: "Attacks from ambush",
  ambush_noticed: "Ambushes noticed in time",
  reroll: "Rerolls",
  energy_spent: "Dice of energy spent",
  lens: "Outcomes with a lens's consequence",
  counter: "Counterattacks",
  condition_given: "Conditions given",
  subdue_killed: "Deaths in an attempt to subdue",
  morale_check: "Morale checks",
  morale_broken: "Morale broken",
  pursuit: "Escapes contested by a pursuer",
  escape_stopped: "Escapes stopped",
} as const;

export type Counted = keyof typeof COUNTED;
export type Coverage = Readonly<Record<Counted, Slot>>;

export function declareCoverage(scoreboard: Scoreboard): Coverage {
  const slots = Object.entries(COUNTED).map(([name, label]) => [name, scoreboard.rule(name, label)]);
  // Spreading gives the object a fixed shape, so that the fight loop reads it like any other.
  return { ...Object.fromEntries(slots) } as Coverage;
}
