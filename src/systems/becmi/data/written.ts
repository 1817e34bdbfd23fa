/** The part of the game that is said in its own language of traits and actions. */

import type { Shipped } from "../../../kernel/common-rules.js";

export const WRITTEN: Shipped = {
  mark: "cyclopedia",
  counters: {
    lasting_damage: { description: "Damage that will not regenerate.", max: "max_hp" },
    rounds_wounded: { description: "Rounds since it was first wounded.", max: 101, carries: false },
  },
  traits: {
    hug: {
      description: "An attack with `hug` adds that damage when it and the one before hit the same target.",
      on_hit: { if: "follows_a_hit", then: "damage += hug_damage" },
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
  },
};

/** The traits that a condition has by its `regeneration`. */
export const REGENERATION_TRAITS = ["tracks_wounds", "regeneration"];
