import { z } from "zod";
import type { CommonRules, Extras } from "../../../kernel/common-rules.js";
import { commonRules } from "../../../kernel/common-rules.js";
import { type Note, type RuleData, rule, section } from "../../../kernel/ledger.js";
import { choice, dice, whole } from "../../../kernel/schemas.js";
import { bestiary } from "./bestiary.js";
import { classes } from "./classes.js";
import { bonus, feet, RANKS, type Rank, table } from "./common.js";
import { conditions } from "./conditions.js";
import { armour, weapons } from "./equipment.js";
import { powers, spellbook } from "./magic.js";
import { WRITTEN } from "./written.js";

export const TRIGGERS = ["first_damage", "quarter_hp", "first_death", "half_down", "outnumbered"] as const;

const book = (meaning: string): Note => ({ mark: "book", meaning });
const cyclopedia = (meaning: string): Note => ({ mark: "cyclopedia", meaning });
const reading = (meaning: string, neighbours: Note["neighbours"]): Note => ({ mark: "reading", meaning, neighbours });
const assumed = (meaning: string, neighbours: Note["neighbours"]): Note => ({ mark: "assumed", meaning, neighbours });

const triggers = z.array(choice(TRIGGERS));

const attack = section({
  demihumans: rule(
    choice(["as_fighters", "middling"]),
    "as_fighters",
    reading("Whether demihumans' attacks improve as a fighter's (the Cyclopedia) or as a cleric's (the chapter).", [
      "middling",
    ]),
  ),
  min_damage: rule(whole(0, 100), 1, reading("The least that a hit deals, whatever the penalties.", [0])),
  criticals: rule(
    choice(["none", "double_dice", "max_damage"]),
    "none",
    book("What a natural 20 does besides hitting. double_dice and max_damage are house rules."),
  ),
  plateau: rule(whole(1, 20), 5, cyclopedia("The columns of the attack table that each of 2, 20, 30 and so on fills.")),
  extra_damage: rule(
    z.boolean(),
    false,
    cyclopedia("Whether the table runs on below 2, to hits that deal extra damage (optional)."),
  ),
  helpless_bonus: rule(bonus(), 4, assumed("Added to attacks on a helpless target.", [2, 6])),
  helpless_targets: rule(
    choice(["last", "any"]),
    "last",
    assumed("Whether the helpless are attacked only when nobody else can fight, or like anyone else.", ["any"]),
  ),
  fighter_options: rule(z.boolean(), true, book("Whether several attacks, smash, parry and disarm are in use.")),
  extra_attacks_need: rule(whole(2, 20), 2, cyclopedia("A fighter's extra attacks need a target that this roll hits.")),
  smash_penalty: rule(bonus(), -5, cyclopedia("Added to the attack roll of a smash.")),
  parry_penalty: rule(bonus(), -4, cyclopedia("Added to melee and thrown attacks on one who parries.")),
  set_spear_times: rule(whole(1, 10), 2, cyclopedia("Multiplies the dice of a spear that is set against a charge.")),
  charge_feet: rule(feet(), 20, reading("The run that makes a charge: 20 yards, read as feet indoors.", [60])),
});

const missiles = section({
  range: section({
    short: rule(bonus(), 1, cyclopedia("Added to a shot at short range.")),
    medium: rule(bonus(), 0, cyclopedia("Added to a shot at medium range.")),
    long: rule(bonus(), -1, cyclopedia("Added to a shot at long range.")),
  }),
  into_melee: rule(
    choice(["penalty", "forbidden", "friendly_fire"]),
    "penalty",
    reading("What becomes of a shot at an enemy who is in melee.", ["forbidden", "friendly_fire"]),
  ),
  into_melee_penalty: rule(bonus(), -4, assumed("Added to a shot into melee, under penalty.", [-2, -6])),
  friendly_fire_on: rule(
    whole(1, 19),
    4,
    assumed("Under friendly_fire, a miss with this roll or less hits an ally.", [2, 6]),
  ),
  strength_on_thrown: rule(
    z.boolean(),
    true,
    reading("Whether Strength adds to thrown damage. The Cyclopedia says so, and the chapter names only melee.", [
      false,
    ]),
  ),
  ammunition: rule(whole(0, 10_000), 20, assumed("Shots for a bow or sling, unless the sheet says.", [10, 30])),
  thrown: rule(whole(1, 10_000), 1, assumed("How many of a thrown weapon are carried, unless the sheet says.", [2])),
});

const spells = section({
  disruption: rule(z.boolean(), true, reading("A caster who was hurt earlier in the round cannot cast.", [false])),
  disruption_spends_spell: rule(
    z.boolean(),
    false,
    reading("Whether a disrupted caster loses the spell and the turn, or may do something else.", [true]),
  ),
  max_dice: rule(whole(1, 100), 20, cyclopedia("The most levels that count towards a spell's damage.")),
});

const morale = section({
  enabled: rule(z.boolean(), true, book("Whether morale is checked at all (optional).")),
  dice: rule(dice(), "2d6", book("The roll that must not be above the morale score.")),
  fearless: rule(whole(2, 100), 12, cyclopedia("The score that never breaks.")),
  first_death: rule(
    choice(["either_side", "own_side"]),
    "either_side",
    reading("Whose first death calls for a check: anyone's (the Cyclopedia), or one of its own.", ["own_side"]),
  ),
  alone: rule(triggers, ["first_damage", "quarter_hp"], cyclopedia("When a side of one checks morale.")),
  group: rule(triggers, ["first_death", "half_down"], cyclopedia("When a larger side checks morale.")),
});

const movement = section({
  // biome-ignore format: one row for each band
  speed_by_load: rule(
    table(1),
    [[0, 40], [401, 30], [801, 20], [1201, 10], [1601, 5], [2401, 0]],
    cyclopedia("Rows of [from weight in coins, feet in a round]."),
  ),
  run_times: rule(whole(1, 10), 3, cyclopedia("How many times its speed a runner covers.")),
});

const monsters = section({
  weapon: rule(dice(), "1d6", assumed("What a monster's weapon deals, unless it is given `weapons`.", ["1d4", "1d8"])),
  hit_die: rule(whole(1, 100), 8, cyclopedia("The faces of a monster's Hit Die.")),
  // biome-ignore format: one row for each band
  thac0: rule(
    table(1),
    [
      [1, 19], [2, 18], [3, 17], [4, 16], [5, 15], [6, 14], [7, 13], [8, 12], [9, 11], [10, 10], [12, 9], [14, 8],
      [16, 7], [18, 6], [20, 5], [22, 4], [24, 3], [26, 2], [28, 1], [30, 0], [32, -1], [34, -2], [36, -3],
    ],
    cyclopedia("Rows of [from Hit Dice, attack value]. Any plus counts as one more die."),
  ),
});

const attackRanks = section(
  Object.fromEntries(
    RANKS.map((rank, index) => [rank, rule(bonus(), 15 - index, cyclopedia("The attack value at this rank."))]),
  ) as Record<Rank, RuleData<number>>,
);

const SECTIONS = {
  initiative: section({
    mode: rule(choice(["group", "individual"]), "group", book("Whether each side rolls, or each combatant.")),
    die: rule(whole(1, 30), 6, book("The faces of the initiative die.")),
  }),
  surprise: section({
    chance_in_6: rule(whole(0, 6), 2, book("A side is surprised on this or less on a d6.")),
  }),
  ascending_base: rule(whole(0, 100), 19, cyclopedia("A sheet's `aac` is taken from this, to give its AC.")),
  attack,
  missiles,
  spells,
  death: section({
    dead_at: rule(
      whole(-1000, 0),
      0,
      book("The hp at which a character dies. Below 0 is a house rule: unconscious from 0 down to it."),
    ),
  }),
  morale,
  retreat: section({
    free_attack: rule(z.boolean(), true, book("Whether leaving melee gives the enemy a free attack.")),
    attack_bonus: rule(bonus(), 2, cyclopedia("Added to a free attack, against which a shield does not count.")),
    withdrawal_feet: rule(whole(1, 1000), 5, cyclopedia("How far a fighting withdrawal goes in a round.")),
  }),
  movement,
  abilities: section({
    // biome-ignore format: one row for each band
    modifiers: rule(
      table(1),
      [[3, -3], [4, -2], [6, -1], [9, 0], [13, 1], [16, 2], [18, 3]],
      cyclopedia("Rows of [from score, modifier]."),
    ),
  }),
  shield: section({
    ac_bonus: rule(bonus(), 1, cyclopedia("How much a shield improves AC.")),
    weight: rule(whole(0), 100, cyclopedia("What a shield weighs, in coins.")),
  }),
  monsters,
  attack_ranks: attackRanks,
  classes,
  armour,
  weapons,
  conditions,
  spellbook,
  powers,
  bestiary,
};

export type Rules = { readonly [Key in keyof typeof SECTIONS]: (typeof SECTIONS)[Key]["defaults"] } & CommonRules;

/** What an action adds to the rules: sections of its own. */
export interface OwnRules {
  readonly rules?: Readonly<Record<string, RuleData<unknown>>>;
}

export function declareRules(ofActions: readonly OwnRules[], extras: Extras): RuleData<Rules> {
  const added = Object.assign({}, ...ofActions.map((action) => action.rules));
  return section<Rules>({ ...SECTIONS, ...added, ...commonRules(extras, WRITTEN) });
}
