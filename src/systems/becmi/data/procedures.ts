import type { Procedure } from "../../../kernel/ledger.js";
import { procedures } from "../../../kernel/ledger.js";

// biome-ignore format: one procedure to a line
export const PROCEDURES: readonly Procedure[] = procedures({
  simultaneous_turns: ["reading", "On tied initiative, damage and conditions land when both sides have acted, so both can fall."],
  line_of_battle: ["assumed", "The field is a line. Nobody passes an enemy who can fight, and anyone in a front rank can strike anyone in the other."],
  places_by_lot: ["assumed", "Under a frontage, places in melee go by lot, and the rest wait 5 feet back until one is free."],
  one_free_attack: ["reading", "When a whole front rank leaves, each enemy in reach has one free attack, at one of those leaving."],
  flight_succeeds: ["assumed", "One who flees is out at the end of the round. There is no pursuit."],
  morale_by_entry: ["assumed", "The members of one listed entry share a morale roll, and break together."],
  free_weapon_change: ["assumed", "Changing weapons takes no time, and one that is thrown or knocked away is gone for the fight."],
  stance_lasts_a_turn: ["assumed", "A parry, a set spear or a withdrawal holds until the combatant's next turn."],
  single_manoeuvre: ["assumed", "A smash or a disarm is one blow, in place of all of a round's attacks."],
  long_conditions: ["assumed", "A condition that the book measures in turns outlasts the fight. Sleepers are not woken by their friends."],
  helpless_are_down: ["assumed", "One who ends the fight paralysed, asleep, held or webbed for good counts as down, though not as dead."],
  poison_kills_later: ["reading", "The poisoned fight on, and die when the fight is over."],
  fallen_stay_down: ["assumed", "Nobody comes back from 0 hp during a fight, by healing or by regeneration."],
  areas_on_a_line: ["assumed", "An area covers a stretch of the line, and all who stand anywhere along it."],
  boons_come_first: ["assumed", "A boon with an area, such as bless, is cast before anyone moves, so that friends do not run out of it."],
  friends_keep_clear: ["assumed", "Friends stay where they are, when to move up would spoil a spell or a power that was chosen for who is in its area."],
  drained_levels: ["assumed", "A drained level takes an even share of full hp, from those that are left as well, and that level's attack value and saves. Spells stay."],
  hit_dice_from_hp: ["assumed", "A creature with hp but no class or hd has the Hit Dice that its hp suggest."],
  default_saves: ["reading", "A monster with no save_as saves as a fighter of its Hit Dice."],
});
