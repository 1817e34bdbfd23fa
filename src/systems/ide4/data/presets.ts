import type { RuleSystem } from "../../../kernel/contract.js";
import type { PolicyEntry } from "../../../kernel/policy-entry.js";

const RECOVER: PolicyEntry = { do: "recover" };
const HOLD_OFF: PolicyEntry = {
  when: "not rules.hold.ends_turn and (target.too_far or distance == long and rules.stamina.cost.hold == 0)",
  do: "hold",
};
const DRAW: PolicyEntry = {
  when: "not can_attack and not (too_far and target.rush_reaches)",
  do: "swap",
  target: "nearest",
};
// Whoever steps into reach is struck first, so the quicker leaves that to the slower. A rush strikes first but tires,
// which may pay or not: the toss of a coin makes sure that going first loses nothing either way.
const MAY_WAIT = "round <= 2 and too_far and can_wait";
const WAIT: readonly PolicyEntry[] = [
  { when: `${MAY_WAIT} and not rush_reaches`, do: "rest" },
  { when: `${MAY_WAIT} and turns_left > 3`, do: "rest", chance: 0.5 },
];
// Of two who throw their last weapons, the quicker would always be the one to step in.
const WAIT_SPENT: PolicyEntry = {
  when: "ammunition == 0 and distance == far and not target.can_attack",
  do: "rest",
  chance: 0.5,
};
const CHARGE: PolicyEntry = { when: "too_far and rush_reaches and stamina > rules.stamina.cost.rush", do: "rush" };
const RUSH: PolicyEntry = { when: "too_far and rush_reaches", do: "rush" };
const STEP_IN: PolicyEntry = {
  when: "too_far and (not can_attack and ammunition > 0 or not (target.too_far or target.holding) and turns_left > 4)",
  do: "close_in",
};
// Every withdrawal in a preset has a chance, or one that is free would be answered by closing in for ever.
const MAKE_ROOM: PolicyEntry = {
  when: `not can_attack and too_close and stamina >= 2 and not (round <= 2 and can_wait)`,
  do: "withdraw",
  target: "nearest",
  chance: 0.5,
};
const TAKE_COVER: PolicyEntry = {
  when: "target.ranged and cover < rules.cover.taken and target.can_attack and turns_left > 4",
  do: "take_cover",
};
const REST: PolicyEntry = { when: "rest_pays", do: "rest" };
/** Some entry always applies: bare hands reach at close, and anything farther can be closed. */
const STRIKE: readonly PolicyEntry[] = [
  { when: "manoeuvre_pays", do: "manoeuvre" },
  { when: "energy > 0", do: "attack", energy: 2 },
  { do: "attack" },
  { do: "attack", with: "any", target: "nearest" },
  { do: "close_in", target: "nearest" },
];

/** Entries that are not read past `too_far` by one who is within reach. */
export const APPROACH: readonly PolicyEntry[] = [...WAIT, CHARGE, RUSH, STEP_IN];

const ENGAGE = [WAIT_SPENT, CHARGE, STEP_IN, MAKE_ROOM, TAKE_COVER, REST, ...STRIKE];
const STEADY = [HOLD_OFF, DRAW, ...WAIT, ...ENGAGE];
/** With allies to strike for it, any time that a wounded defender buys is of use. */
const guard = (defence: string): PolicyEntry => ({
  when: `stamina >= 5 and ${defence}_saves > 0.5 or allies > 0 and heavy_wound and ${defence}_saves > 0.1`,
  do: "defend",
  with: defence,
});
const SHAKEN = "hp_fraction <= 0.5";

export const PRESETS: RuleSystem["presets"] = {
  balanced: {
    description:
      "Gets within reach without giving the first blow away, and then attacks, manoeuvres or rests, whichever promises most damage.",
    policy: [RECOVER, ...STEADY],
  },
  aggressive: {
    description: "Rushes in at once, and never holds or gives ground. It rests only after two attacks, or when spent.",
    policy: [
      RECOVER,
      DRAW,
      RUSH,
      STEP_IN,
      { when: "(attack_series >= 2 or stamina == 0) and rest_pays", do: "rest" },
      ...STRIKE,
    ],
  },
  defensive: {
    description:
      "Lets the enemy come for three rounds. It defends where that keeps off half a turn of damage, and when badly hurt beside allies.",
    policy: [
      RECOVER,
      HOLD_OFF,
      DRAW,
      { when: "round <= 3 and too_far and not can_attack and not target.can_attack", do: "rest" },
      guard("stance"),
      guard("dodge"),
      ...ENGAGE,
    ],
  },
  skirmisher: {
    description: "As balanced, but gives ground to regain its best distance wherever the enemy's weapon would suffer.",
    policy: [
      RECOVER,
      HOLD_OFF,
      { when: "too_close and not target.too_close and stamina >= 5", do: "withdraw", target: "nearest", chance: 0.5 },
      ...STEADY.slice(1),
    ],
  },
  coward: {
    description:
      "Fights as balanced does until half its hp is gone, then runs, which loses the fight. Badly hurt, it surrenders.",
    policy: [
      RECOVER,
      { when: SHAKEN, do: "escape" },
      { when: "heavy_wound", do: "surrender" },
      { when: `${SHAKEN} and way_out`, do: "withdraw", target: "nearest", chance: 0.6 },
      ...STEADY,
    ],
  },
};
