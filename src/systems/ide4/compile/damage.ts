import type { Dice } from "../../../chance/dice.js";
import type { Complain, Listed } from "../../../kernel/contract.js";
import { attempt } from "../../../kernel/priority-list.js";
import { compileFormula, type Formula } from "../../../language/compile.js";
import type { Variable } from "../../../language/vocabulary.js";
import type { Rules } from "../data/rules.js";
import { attributeOf, type Sheet, skillOf } from "../data/sheet.js";
import { Outcome } from "../terms.js";
import { allTraits, TRAIT_KINDS } from "./traits.js";
import type { Weapon } from "./weapons.js";

const FORMULA_PATH = ["rules", "health", "damage"];
/** Past this many cells in all, as with huge dice in a crowd of unlike sheets, the formula is read at each hit. */
const MOST_CELLS = 1_000_000;
/** Enough to fell anyone, and small enough for a table's cell. */
const MOST_DAMAGE = 1_000_000_000;
/** So that 10 * 1.1 - 1 is not rounded down to 9. */
const DUST = 1e-9;
const HITS = [Outcome.Partial, Outcome.Success, Outcome.Triumph];

/** The damage of one weapon in one kind of hand against one kind of target. */
export interface Damage {
  of(outcome: Outcome, roll: number): number;
}

class DamageTable implements Damage {
  private readonly cells: Int32Array;
  private readonly least: number;

  constructor(dice: Dice, damage: Damage) {
    this.least = dice.min;
    this.cells = new Int32Array(cellsFor(dice)).map((_, cell) =>
      damage.of(HITS[cell % HITS.length], dice.min + Math.floor(cell / HITS.length)),
    );
  }

  of(outcome: Outcome, roll: number): number {
    return this.cells[(roll - this.least) * HITS.length + outcome - Outcome.Partial];
  }
}

function cellsFor(dice: Dice): number {
  return (dice.max - dice.min + 1) * HITS.length;
}

interface Trait {
  /** As on a sheet: `armour`, `attributes.strength`. */
  readonly path: string;
  readonly read: (sheet: Sheet) => number;
}

/** By each name that the formula may use. A bare name that is both an attribute and a skill is the attribute. */
function traitsByName(rules: Rules, entries: readonly Listed<Sheet>[]): Map<string, Trait> {
  const traits = new Map<string, Trait>();
  for (const kind of TRAIT_KINDS.toReversed()) {
    const read = kind === "skills" ? skillOf : attributeOf;
    for (const name of allTraits(rules, entries, kind)) {
      const trait: Trait = { path: `${kind}.${name}`, read: (sheet) => read(sheet, name, rules) };
      traits.set(name, trait).set(trait.path, trait);
    }
  }
  return traits.set("armour", { path: "armour", read: (sheet) => sheet.armour ?? rules.defaults.armour });
}

/** Works `health.damage` out before the fight. Sheets that the formula cannot tell apart share their tables. */
export class DamageFormula {
  /** The sheet values that it reads, and the `rules.` paths. */
  readonly reads = new Set<string>();
  /** For each entry, the number of its kind among those of its side. */
  readonly kinds: readonly number[];
  private readonly examples: readonly [Sheet[], Sheet[]] = [[], []];
  private readonly tables = new Map<string, readonly Damage[]>();
  private readonly blow = { roll: 0, multiplier: 0 };
  private readonly formula: Formula<Sheet> | undefined;
  private readonly health: Rules["health"];
  private readonly multipliers: readonly number[];
  private cellsLeft = MOST_CELLS;
  private complain: Complain | undefined;

  constructor(rules: Rules, entries: readonly Listed<Sheet>[], complain: Complain) {
    const { multiplier, damage } = rules.health;
    this.health = rules.health;
    this.multipliers = [0, 0, multiplier.partial, multiplier.success, multiplier.triumph];
    this.complain = complain;
    const traits = traitsByName(rules, entries);
    const variables = new Map<string, Variable<Sheet>>(traits)
      .set("roll", { read: () => this.blow.roll })
      .set("multiplier", { read: () => this.blow.multiplier });
    this.formula = attempt(() => compileFormula(damage, { variables, rules }), FORMULA_PATH, complain);
    const names = [...(this.formula?.names ?? [])];
    for (const name of names) this.reads.add(traits.get(name)?.path ?? name);
    const read = names.flatMap((name) => traits.get(name) ?? []);
    const kinds = new Map<string, number>();
    this.kinds = entries.map(({ sheet, side }) => {
      const key = `${side} ${read.map((trait) => trait.read(sheet))}`;
      const kind = kinds.get(key) ?? this.examples[side].push(sheet) - 1;
      kinds.set(key, kind);
      return kind;
    });
  }

  /** By the kind of the target. */
  against(weapon: Weapon, side: 0 | 1, entry: number): readonly Damage[] {
    const key = `${side} ${this.kinds[entry]} ${weapon.dice.min} ${weapon.dice.max}`;
    const attacker = this.examples[side][this.kinds[entry]];
    const tables =
      this.tables.get(key) ?? this.examples[1 - side].map((target) => this.tabulate(weapon.dice, attacker, target));
    this.tables.set(key, tables);
    return tables;
  }

  /** From here on nobody is left to complain to, and a division by zero gives the least damage. */
  finish(): void {
    this.complain = undefined;
  }

  private tabulate(dice: Dice, attacker: Sheet, target: Sheet): Damage {
    const direct: Damage = { of: (outcome, roll) => this.evaluate(outcome, roll, attacker, target) };
    if (cellsFor(dice) > this.cellsLeft) return direct;
    this.cellsLeft -= cellsFor(dice);
    return new DamageTable(dice, direct);
  }

  private evaluate(outcome: Outcome, roll: number, attacker: Sheet, target: Sheet): number {
    this.blow.roll = roll;
    this.blow.multiplier = this.multipliers[outcome];
    const damage = this.formula?.read(attacker, target) ?? 0;
    if (!Number.isNaN(damage))
      return Math.max(this.health.min_damage, Math.min(MOST_DAMAGE, Math.floor(damage + DUST)));
    const when = `when ${attacker.name} hits ${target.name} with a roll of ${roll}`;
    this.complain?.(FORMULA_PATH, `this divides by zero ${when}. Guard the divisor with max(1, …).`);
    this.complain = undefined;
    return this.health.min_damage;
  }
}
