import type { RuleSystem } from "../../../kernel/contract.js";
import type { PolicyEntry } from "../../../kernel/policy-entry.js";

const RECOVER: PolicyEntry = { do: "recover" };
const HOLD_OFF: PolicyEntry = { when: "target.too_far and not rules.hold.ends_turn", do: "hold" };
const CATCH_BREATH: PolicyEntry = {
  when: "rest_helps and (stamina == 0 or can_attack and hit_chance < 0.3)",
  do: "rest",
};
// Every withdrawal in a preset has a chance, or one that is free would be answered by closing in for ever.
const BACK_OFF: PolicyEntry = {
  when: "ranged and too_close and distance == close and not can_attack and not heavy_wound and stamina >= 5",
  do: "withdraw",
  target: "nearest",
  chance: 0.75,
};
const DRAW: PolicyEntry = { when: "not can_attack", do: "swap", target: "nearest" };
const CHARGE: PolicyEntry = { when: "too_far and rush_reaches and stamina > rules.stamina.cost.rush", do: "rush" };
const STEP_IN: PolicyEntry = { when: "too_far and not target.holding and not ranged", do: "close_in" };
const ATTACK: PolicyEntry = { do: "attack" };
const MAKE_ROOM: PolicyEntry = { when: "too_close and stamina >= 3", do: "withdraw", target: "nearest", chance: 0.5 };
const APPROACH: PolicyEntry = { when: "too_far", do: "close_in" };
/** Some line always applies after these: bare hands reach at close, and anything farther can be closed. */
const IMPROVISE: readonly PolicyEntry[] = [
  { do: "attack", with: "any", target: "nearest" },
  { do: "close_in", target: "nearest" },
];

const STEADY: readonly PolicyEntry[] = [BACK_OFF, DRAW, CHARGE, STEP_IN, ATTACK, MAKE_ROOM, APPROACH, ...IMPROVISE];
const THREATENED = "target.can_attack and not target.ranged and defence_series == 0";
const SHAKEN = "hp_fraction <= 0.5";

export const PRESETS: RuleSystem["presets"] = {
  balanced: {
    description: "Gets to its weapon's best distance, attacks, and rests when its chance to hit has run low.",
    policy: [RECOVER, HOLD_OFF, CATCH_BREATH, ...STEADY],
  },
  aggressive: {
    description: "Rushes in and attacks without pause. It rests only when it has no stamina, and never gives ground.",
    policy: [
      RECOVER,
      { when: "rest_helps and stamina == 0", do: "rest" },
      DRAW,
      { when: "too_far and rush_reaches", do: "rush" },
      ATTACK,
      APPROACH,
      ...IMPROVISE,
    ],
  },
  defensive: {
    description: "Holds enemies off, takes cover, defends between its attacks, and never rushes.",
    policy: [
      RECOVER,
      HOLD_OFF,
      { when: "rest_helps and (stamina <= 1 or can_attack and hit_chance < 0.3)", do: "rest" },
      { when: "target.ranged and not too_far and cover < rules.cover.taken", do: "take_cover" },
      { when: `${THREATENED} and can_attack and shield`, do: "defend", with: "stance", chance: 0.5 },
      { when: `${THREATENED} and can_attack and not shield`, do: "defend", with: "dodge", chance: 0.5 },
      ...STEADY.filter((entry) => entry !== CHARGE),
    ],
  },
  skirmisher: {
    description: "Gives ground to keep its weapon's best distance, and manoeuvres for an opening while it is fresh.",
    policy: [
      RECOVER,
      HOLD_OFF,
      CATCH_BREATH,
      { when: "too_close and stamina >= 2", do: "withdraw", target: "nearest", chance: 0.5 },
      DRAW,
      CHARGE,
      STEP_IN,
      { when: "can_attack and stamina >= 4", do: "manoeuvre" },
      ATTACK,
      APPROACH,
      ...IMPROVISE,
    ],
  },
  coward: {
    description:
      "Fights as balanced does until half its hp is gone, then runs. Badly hurt and cornered, it surrenders.",
    policy: [
      RECOVER,
      { when: SHAKEN, do: "escape" },
      { when: "heavy_wound", do: "surrender" },
      { when: `${SHAKEN} and way_out`, do: "withdraw", target: "nearest", chance: 0.8 },
      HOLD_OFF,
      CATCH_BREATH,
      ...STEADY,
    ],
  },
};
