import { type Dice, parseDice } from "../../../chance/dice.js";
import { unknownName } from "../../../diagnostics/names.js";
import type { Complain } from "../../../kernel/contract.js";
import type { Rules } from "../data/rules.js";
import { ANY_METHOD, DISTANCES } from "../terms.js";
import { Catalogue } from "./catalogue.js";

export const enum Fit {
  Impossible,
  Awkward,
  Comfortable,
}

export interface Weapon {
  readonly name: string;
  readonly index: number;
  readonly dice: Dice;
  /** By distance. */
  readonly fit: readonly Fit[];
  readonly long: boolean;
  readonly ranged: boolean;
  readonly lethal: boolean;
  readonly ammunition: number | undefined;
  readonly partOf: string | undefined;
  readonly difficulty: number;
  readonly check: string;
}

export function compileWeapons(rules: Rules, complain: Complain): Catalogue<Weapon> {
  const known = (name: string | undefined, noun: "weapon" | "check", path: string[]): string | undefined => {
    const catalogue = rules[`${noun}s`];
    if (name === undefined || Object.hasOwn(catalogue, name)) return name;
    complain(path, unknownName(noun, name, Object.keys(catalogue)));
    return undefined;
  };
  const make = (name: string, index: number): Weapon => {
    const rule = rules.weapons[name];
    const path = ["rules", "weapons", name];
    const fit = DISTANCES.map((at) =>
      rule.comfortable?.includes(at) ? Fit.Comfortable : rule.awkward?.includes(at) ? Fit.Awkward : Fit.Impossible,
    );
    if (name === ANY_METHOD) complain(path, `"${name}" has a meaning of its own after \`with\`. Choose another name.`);
    if (!rule.comfortable && !rule.awkward) {
      complain(path, "a weapon needs `comfortable` or `awkward` distances, or it can never attack.");
    }
    return {
      name,
      index,
      dice: parseDice(rule.damage),
      fit,
      long: rule.long ?? false,
      ranged: rule.ranged ?? false,
      lethal: rule.lethal ?? false,
      ammunition: rule.ammunition,
      partOf: known(rule.part_of, "weapon", [...path, "part_of"]),
      difficulty: rule.difficulty ?? 0,
      check: known(rule.check, "check", [...path, "check"]) ?? (rule.ranged ? "ranged" : "melee"),
    };
  };
  return new Catalogue("weapon", Object.keys(rules.weapons), make, complain);
}
