import type { RuleSystem } from "../../../kernel/contract.js";
import type { PolicyEntry } from "../../../kernel/policy-entry.js";

const SAFE = "allies_in_area == 0 and not enemies_routed";

/** Lines that a combatant with no spells or powers passes over, at no cost. */
const MAGIC: readonly PolicyEntry[] = [
  { do: "cast", kind: "healing", when: "target.hp_fraction <= 0.5 or target.helpless" },
  { do: "use", kind: "healing", when: "target.hp_fraction <= 0.5 or target.helpless" },
  { do: "turn_undead" },
  // A dragon opens with its breath, and after that breathes half the time.
  { do: "use", kind: "attack", when: `powers_used == 0 and ${SAFE}` },
  { do: "use", kind: "attack", when: SAFE, chance: 0.5 },
  { do: "cast", kind: "attack", when: `enemies_in_area >= 2 and ${SAFE}` },
  { do: "cast", kind: "boon", when: "allies_in_area >= 2 and not engaged and not enemies_routed" },
  { do: "cast", kind: "attack", when: SAFE },
  { do: "cast", kind: "boon", when: "not engaged and not enemies_routed" },
  { do: "use", kind: "boon", when: "not enemies_routed" },
];

const SHOOT: PolicyEntry = { do: "shoot", keep_weapon: true, must_hurt: true };
const ATTACK: PolicyEntry = { do: "attack", must_hurt: true };
const ADVANCE: PolicyEntry = { do: "advance", wary: true };

const GIVE_WAY: readonly PolicyEntry[] = [
  { do: "flee", when: "outmatched" },
  { do: "withdraw", when: "in_the_way" },
];

const BALANCED = [...MAGIC, ATTACK, SHOOT, ...GIVE_WAY, ADVANCE];

export const CASTER = "caster";

export const PRESETS: RuleSystem["presets"] = {
  balanced: {
    description:
      "Heals, turns undead, uses its magic where no friend is hurt, fights in melee, and shoots what it cannot reach. It runs from what its side cannot harm.",
    policy: BALANCED,
  },
  archer: {
    description: "Shoots for as long as it can, and draws a blade when reached. The default if a bow is listed first.",
    policy: [
      ...MAGIC,
      SHOOT,
      ...GIVE_WAY,
      // To run into range at once would leave its own front rank behind.
      { do: "wait", when: "ammunition > 0 and distance > 100 and round <= 3" },
      { ...ADVANCE, stop_at: 100, when: "ammunition > 0" },
      ATTACK,
      ADVANCE,
    ],
  },
  [CASTER]: {
    description: "Casts, and stays out of melee while anyone else can fight. The default for a magic-user.",
    policy: [
      ...MAGIC,
      { do: "withdraw", when: "escorts > 0" },
      SHOOT,
      { ...ATTACK, when: "escorts == 0 or engaged" },
      ...GIVE_WAY,
      { ...ADVANCE, when: "escorts == 0" },
      { ...ADVANCE, stop_at: 60, when: "spells_left > 0" },
    ],
  },
  aggressive: {
    description: "Goes for the weakest enemy in reach, smashes what it can hardly miss, and runs in without shooting.",
    policy: [
      ...MAGIC.filter(({ kind = "attack" }) => kind === "attack"),
      { do: "smash", must_hurt: true, target: "weakest", when: "hit_chance >= 0.5 and target.hp > 10" },
      { ...ATTACK, target: "weakest" },
      ...GIVE_WAY,
      { do: "advance" },
    ],
  },
  defensive: {
    description: "Lets the enemy come, shooting or with its spear set, and gives up its place when badly hurt.",
    policy: [
      ...MAGIC,
      { do: "withdraw", when: "hp_fraction <= 0.25 and allies > 0" },
      { ...ATTACK, when: "engaged" },
      SHOOT,
      ...GIVE_WAY,
      { do: "set_spear", when: "distance >= 20 and round <= 3" },
      { do: "wait", when: "(distance >= 20 and round <= 3) or (hp_fraction <= 0.25 and allies > 0 and round <= 20)" },
      ATTACK,
      ADVANCE,
    ],
  },
  coward: {
    description: "Fights as balanced until it has lost half its hit points, then runs, or gives up if it cannot.",
    policy: [{ do: "flee", when: "hp_fraction <= 0.5" }, { do: "surrender", when: "hp_fraction <= 0.5" }, ...BALANCED],
  },
};
