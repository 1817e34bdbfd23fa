/** The part of the game that is said in its own language of traits and actions. */

import type { Shipped, TraitRule } from "../../../kernel/common-rules.js";
import type { Note } from "../../../kernel/ledger.js";
import { later } from "./common.js";
import { TURNING } from "./turning.js";

function figure(value: number, meaning: string): Note & { value: number } {
  return { value, mark: "cyclopedia", meaning };
}

const IS_SWALLOWED = "target.swallowed and target.locked_on";
const LOOKS_AWAY = "gazes_met >= unwary_gazes";

function drains(levels: number): TraitRule {
  return {
    description: `A hit drains ${levels === 1 ? "a level" : `${levels} levels`} from the living, with no save.`,
    on_hit: { if: "not target.has_tag(undead)", then: `target.drain(${levels})` },
  };
}

/** They run in this order, so resistance comes before what a designer's on_hurt does. */
const LATER_TRAITS: Record<string, TraitRule> = {
  resistance: {
    description: "Comes with `immune`, `resists` and `vulnerable`.",
    on_hurt: "damage = floor(damage * damage_share(kind))",
  },
  own_element: {
    description: "Comes with `always_saves`.",
    on_save: { if: "always_saves(kind)", then: "save_made = true" },
  },
  small_pack: {
    description:
      "A wolf's morale is 6 where three or fewer came, or under half are left, unless its sheet gives more than 8.",
    on_morale: {
      if: "6 < morale <= 8 and (pack_size <= 3 or pack_left * 2 < pack_size)",
      then: "morale_score -= morale - 6",
    },
  },
  fears_fire: {
    description: "A troll's morale is 8 once fire or acid has hurt it, unless its sheet gives more than 10.",
    on_morale: { if: "8 < morale <= 10 and lasting_damage > 0", then: "morale_score -= morale - 8" },
  },
  backstab: {
    description: "A thief's blow with a one-handed weapon at a surprised enemy, or its first while `unnoticed`.",
    on_attack: [
      {
        if: "not is_missile and one_handed and (target.surprised or (unnoticed and not has_attacked))",
        then: ["bonus += backstab_bonus", "dice_times *= backstab_times"],
      },
      { if: "unnoticed", then: "has_attacked = 1" },
    ],
  },
  sets_ablaze: {
    description: "Burning oil: the one who is hit burns again in the next round.",
    on_hit: ["target.ablaze = true", "target.fresh_oil += 1"],
  },
  burns_on: {
    description: "Comes with being ablaze: each flask that hit in the last round burns once more.",
    on_turn: { if: "old_oil > 0", then: "suffer((old_oil)d(oil_die), fire)" },
    on_round_end: ["old_oil = fresh_oil", "fresh_oil = 0", "ablaze = old_oil > 0"],
  },
  energy_drain: drains(1),
  double_energy_drain: drains(2),
  attaches: {
    description: "After one hit it stays on its victim, and deals its damage each round with no roll.",
    on_attack: { if: "locked_on", then: "sure_hit = true" },
    on_hit: "locked_on = true",
  },
  swallows: {
    description: "Comes with an attack's `swallow`. The victim strikes from inside, and is freed if the monster dies.",
    on_hit: {
      if: "natural >= min(swallow_on, needed_roll + swallow_by) and not (target.has_tag(large) or target.has_tag(ogre_sized))",
      then: "target.swallowed = true",
    },
    on_turn: { each: "enemies", do: { if: IS_SWALLOWED, then: "target.suffer(swallow_damage, weapon)" } },
    on_attacked: { if: IS_SWALLOWED, then: "bonus += inside_ac - ac + inside_penalty" },
  },
  petrifying_gaze: {
    description: "One enemy a round who is surprised, or in melee and unwary, saves or is stone. Then all look away.",
    on_turn: {
      if: `round == 1 or not ${LOOKS_AWAY}`,
      then: [
        "let gazes_before = gazes_met",
        {
          each: "enemies",
          do: {
            if: `gazes_met == gazes_before and not target.helpless and (target.surprised or (engaged and target.engaged and not ${LOOKS_AWAY}))`,
            then: ["gazes_met += 1", { if: "not target.save(paralysis)", then: "target.petrified = true" }],
          },
        },
      ],
    },
    on_attack: { if: `${LOOKS_AWAY} and not target.surprised`, then: "bonus += averted_bonus" },
    on_attacked: { if: LOOKS_AWAY, then: "bonus += averted_penalty" },
  },
  charming_song: {
    description:
      "Each living enemy saves against spells, once for the whole flock, or is charmed until the singer is down.",
    on_turn: {
      each: "enemies",
      do: {
        if: "not target.heard_song and not target.has_tag(undead)",
        then: ["target.heard_song = 1", { if: "not target.save(spells)", then: "target.charmed = true" }],
      },
    },
  },
  dreadful: {
    description: "Each living enemy who sees it saves against paralysis, or is terrified until it is down.",
    on_start: {
      each: "enemies",
      do: { if: "not target.has_tag(undead) and not target.save(paralysis)", then: "target.terrified = true" },
    },
  },
  stench: {
    description:
      "A living enemy saves against poison as it first comes to blows, or strikes the worse at all who stink.",
    on_attacked: {
      if: "not is_missile and not target.stench and not target.has_tag(undead)",
      then: [
        { if: "target.stench_save == 0", then: "target.stench_save = 2 * target.save(poison) - 1" },
        { if: "target.stench_save < 0", then: "bonus += stench_penalty" },
      ],
    },
  },
  half_from_silver: {
    description: "A silver weapon that is not magic deals it half damage.",
    on_hurt: { if: "target.plain_silver", then: "damage = floor(damage / 2)" },
  },
  battle_fury: {
    description: "A berserker's +2 to hit humans and their like.",
    on_attack: { if: "target.has_tag(humanoid)", then: "bonus += 2" },
  },
};

export const WRITTEN: Shipped = {
  ...TURNING,
  mark: "cyclopedia",
  numbers: {
    ...TURNING.numbers,
    backstab_bonus: figure(4, "Added to the attack roll of a backstab."),
    backstab_times: figure(2, "Multiplies the dice of a backstab."),
    oil_die: figure(8, "The faces of the die for oil's second round."),
    inside_ac: figure(7, "A monster's AC to one whom it has swallowed."),
    inside_penalty: figure(-4, "Added to the attacks of one who is swallowed."),
    averted_penalty: figure(-4, "Added to the attacks of those who look away from a gaze."),
    averted_bonus: figure(2, "Added to the attacks of a gazer on those who look away."),
    unwary_gazes: {
      value: 1,
      mark: "assumed",
      meaning: "How many meet a monster's gaze in melee before the rest learn to look away.",
      neighbours: [0, 3],
    },
    stench_penalty: figure(-2, "Added to the attacks of one whom a stench has sickened."),
  },
  counters: {
    has_attacked: { description: "It has made an attack, and is noticed.", max: 1, carries: false },
    fresh_oil: { description: "Flasks of oil that hit it in this round.", max: 50, carries: false },
    old_oil: { description: "Flasks of oil that hit it in the last round.", max: 50, carries: false },
    gazes_met: { description: "How many have met its gaze.", max: 100, carries: false },
    heard_song: { description: "It has had its save against a charming song.", max: 1, carries: false },
    stench_save: {
      description: "1 once it has saved against a stench, and -1 if it failed.",
      min: -1,
      max: 1,
      carries: false,
    },
    lasting_damage: { description: "Damage that will not regenerate.", max: "max_hp" },
    rounds_wounded: { description: "Rounds since it was first wounded.", max: 101, carries: false },
  },
  traits: {
    hug: {
      description: "An attack with `hug` adds that damage when it and the one before hit a target that is still up.",
      on_hit: { if: "follows_a_hit and damage < target.hp", then: "damage += hug_damage" },
    },
    tracks_wounds: {
      description: "Comes with a condition's `regeneration`: counts the rounds since a wound, and what will not heal.",
      quiet: true,
      on_wounded: [
        "lasting_damage = min(lasting_damage, max_hp - hp - damage)",
        { if: "stops_regeneration(kind)", then: "lasting_damage += damage" },
      ],
      on_round_end: [
        "lasting_damage = min(lasting_damage, max_hp - hp)",
        "rounds_wounded = (hp < max_hp - lasting_damage) * min(rounds_wounded + 1, regeneration_delay + 1)",
      ],
    },
    regeneration: {
      description: "Comes with a condition's `regeneration`: heals at the end of each round, once the delay is over.",
      on_round_end: {
        if: "rounds_wounded > regeneration_delay",
        then: "hp = min(hp + regeneration_rate, max_hp - lasting_damage)",
      },
    },
    ...later(LATER_TRAITS),
  },
};

/** The traits that a condition has by its `regeneration`. */
export const REGENERATION_TRAITS = ["tracks_wounds", "regeneration"];
