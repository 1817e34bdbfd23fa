import { type GradeTable, gradeTable } from "../../../chance/chance.js";
import { type Dice, parseDice } from "../../../chance/dice.js";
import type { Rules } from "../data/rules.js";

/** Feet between two who are in melee, and between one rank and the next. */
export const REACH = 5;

export const enum Critical {
  None,
  DoubleDice,
  MaxDamage,
}

export const enum IntoMelee {
  Penalty,
  Forbidden,
  FriendlyFire,
}

export const enum Way {
  Plain,
  Free,
  Riposte,
  SetSpear,
  Smash,
  Disarm,
  Shot,
  Throw,
}

/** The switches that are read at every blow, flat and with no text to compare. */
export interface Laws {
  readonly individual: boolean;
  readonly initiativeDie: number;
  /** Both sides' dice as one, since only the order matters. The grade is the winning side, or 2 for a tie. */
  readonly groupInitiative: GradeTable;
  readonly plateau: number;
  readonly extraDamage: boolean;
  readonly minDamage: number;
  readonly critical: Critical;
  /** Whether some rule looks at the face of an attack roll, and not only at whether it hits. */
  readonly readsFace: boolean;
  /** By `Way`. */
  readonly wayBonus: readonly number[];
  readonly intoMelee: IntoMelee;
  readonly targetsHelpless: boolean;
  readonly moraleDice: Dice;
}

const CRITICALS = { none: Critical.None, double_dice: Critical.DoubleDice, max_damage: Critical.MaxDamage };
const INTO_MELEE = {
  penalty: IntoMelee.Penalty,
  forbidden: IntoMelee.Forbidden,
  friendly_fire: IntoMelee.FriendlyFire,
};

export const TIE = 2;

/** Each side's die, from one face of the table that stands for both. */
export function initiativeFaces(face: number, die: number): readonly [number, number] {
  return [Math.ceil(face / die), ((face - 1) % die) + 1];
}

export function compileLaws({ initiative, attack, missiles, morale, retreat }: Rules): Laws {
  const { die } = initiative;
  return {
    individual: initiative.mode === "individual",
    initiativeDie: die,
    groupInitiative: gradeTable(die * die, (face) => {
      const [first, second] = initiativeFaces(face, die);
      return first === second ? TIE : first > second ? 0 : 1;
    }),
    plateau: attack.plateau,
    extraDamage: attack.extra_damage,
    minDamage: attack.min_damage,
    critical: CRITICALS[attack.criticals],
    readsFace: attack.criticals !== "none" || missiles.into_melee === "friendly_fire",
    wayBonus: [0, retreat.attack_bonus, 0, 0, attack.smash_penalty, 0, 0, 0],
    intoMelee: INTO_MELEE[missiles.into_melee],
    targetsHelpless: attack.helpless_targets === "any",
    moraleDice: parseDice(morale.dice),
  };
}
