import type { Dice } from "../chance/dice.js";
import { hasFormula, parseDice } from "../chance/notation.js";
import { type DataPath, type Mapping, valueAt } from "../diagnostics/data.js";
import { LIMITS } from "../diagnostics/limits.js";
import { unknownName } from "../diagnostics/names.js";
import { attempt, type Complain, NotationError } from "../diagnostics/problem.js";
import { reusing } from "../diagnostics/reuse.js";
import { Code } from "../language/code.js";
import { compileFormula } from "../language/compile.js";
import { Reads } from "../language/formula.js";
import { layered } from "../language/lookup.js";
import { tablesOf, type Variable, type Vocabulary } from "../language/vocabulary.js";
import type { CommonRules } from "./common-rules.js";
import type { RuleSystem, Warning } from "./contract.js";
import type { Scoreboard, Slot } from "./counts.js";
import type { Profile, Stage } from "./model.js";
import { type Amount, type Combatant, countOf, fightsOf, type Listed, listEntries, type Setup } from "./setup.js";
import { merge } from "./state.js";

/** What a game works out from a sheet for the kernel. */
export interface Basics {
  /** Unless the sheet lists each member's. */
  readonly hp: readonly Dice[];
  readonly traits: Iterable<string>;
  readonly weaponTraits?: Iterable<string>;
  readonly conditions?: number;
  readonly actsAsOne?: boolean;
}

/** One fight's own keys, and where each was written. */
export interface StageKeys<Field> {
  readonly field: Field;
  readonly stage: Stage;
  pathOf(key: keyof Field & string): DataPath;
}

/** A rule that many sheets use is compiled for each, but its fault is told once. */
function once(complain: Complain): Complain {
  const told = new Set<string>();
  return (path, message, offset) => {
    const key = JSON.stringify([path, message]);
    if (!told.has(key)) complain(path, message, offset);
    told.add(key);
  };
}

/** For each entry, the first on its side whose sheet differs at most in its name. */
function firstsAlike(entries: readonly Listed[]): number[] {
  const firsts = new Map<string, number>();
  return entries.map(({ side, sheet: { name: _, ...rest } }, index) => {
    const key = side + JSON.stringify(rest);
    if (!firsts.has(key)) firsts.set(key, index);
    return firsts.get(key) as number;
  });
}

const constantsOf = reusing(
  (numbers: CommonRules["numbers"]): ReadonlyMap<string, Variable<never>> =>
    new Map(Object.entries(numbers).map(([name, constant]) => [name, { constant }])),
);
const listTraits = reusing((traits: CommonRules["traits"]) => {
  const names = Object.keys(traits);
  return { names, none: names.map(() => 0), everyone: names.filter((name) => traits[name].everyone) };
});
const lookUpsOf = reusing(tablesOf);

/** What all the parts of compiling one scenario share. */
export class Compilation<
  Rules extends CommonRules = CommonRules,
  Field = unknown,
  Sheet extends Combatant = Combatant,
> {
  readonly rules: Rules;
  readonly entries: readonly Listed<Sheet>[];
  /** The most members on each side. */
  readonly sizes = [0, 0];
  readonly complain: Complain;
  readonly warnings: Warning[] = [];
  readonly code = new Code();
  /** The `numbers` and `tables`. */
  readonly constants: Required<Pick<Vocabulary<never>, "variables" | "tables" | "rules">>;
  /** What the formulas in the game's own keys read. */
  readonly reads = new Reads();
  readonly traitNames: readonly string[];
  private readonly noTraits: readonly number[];
  private readonly everyone: readonly string[];
  private hasComplaints = false;
  private twins: readonly number[] | undefined;
  private readonly warned = new Set<string>();
  private readonly firsts: number[] = [];

  constructor(
    readonly system: Pick<RuleSystem<Rules>, "actions" | "presets" | "rules">,
    readonly setup: Setup<Rules, Field, Sheet>,
    readonly scoreboard: Scoreboard,
    complain: Complain,
  ) {
    const { rules } = setup;
    this.rules = rules;
    this.entries = listEntries(setup);
    this.complain = once((...complaint) => {
      this.hasComplaints = true;
      complain(...complaint);
    });
    const traits = listTraits(rules.traits);
    this.traitNames = traits.names;
    this.noTraits = traits.none;
    this.everyone = traits.everyone;
    for (const { side, count } of this.entries) {
      this.firsts.push(this.sizes[0] + this.sizes[1]);
      this.sizes[side] += count;
    }
    this.constants = { variables: constantsOf(rules.numbers), tables: lookUpsOf(rules.tables), rules };
    this.checkFights();
  }

  warn(message: string, combatant?: string, kind: Warning["kind"] = "input"): void {
    if (!this.warned.has(message)) this.warnings.push({ kind, combatant, message });
    this.warned.add(message);
  }

  /** Whether these parts of the rules are the very ones that we ship, which need no checking against one another. */
  areShipped(...keys: readonly string[]): boolean {
    const [own, ours] = [this.rules as object as Mapping, this.system.rules.defaults as object as Mapping];
    return keys.every((key) => own[key] === ours[key]);
  }

  /**
   * An earlier entry on the same side whose sheet differs only in its name, and whose compiled parts this one may share.
   * A crowd then plays from far less memory. After a complaint there is none, so that each is told where it stands.
   */
  twinOf(entry: number): number | undefined {
    if (this.hasComplaints || this.entries.length <= 2) return undefined;
    this.twins ??= firstsAlike(this.entries);
    return this.twins[entry] < entry ? this.twins[entry] : undefined;
  }

  /** Looks up what a designer named at `path`. `words` are what else would have been understood there. */
  find<T>(
    noun: string,
    items: Readonly<Record<string, T>>,
    name: string,
    path: DataPath,
    words: string[] = [],
  ): T | undefined {
    const item = valueAt(items, [name]) as T | undefined;
    if (item === undefined) this.complain(path, unknownName(noun, name, [...words, ...Object.keys(items)]));
    return item;
  }

  /** Dice, whose count or faces may be a formula of `numbers` and of a sheet's own. */
  dice(notation: Amount, path: DataPath, sheet?: () => Iterable<readonly [string, number]>): Dice {
    if (!hasFormula(notation)) return parseDice(notation);
    const own = Array.from(sheet?.() ?? [], ([name, constant]): [string, Variable<never>] => [name, { constant }]);
    const vocabulary = { ...this.constants, variables: layered(new Map(own), this.constants.variables) };
    const evaluate = (text: string, offset: number): number => {
      const options = {
        noDice: "a number of dice cannot be rolled here. Use a step.",
        noTarget: "there is no target here.",
      };
      const formula = compileFormula(" ".repeat(offset) + text, vocabulary, options);
      this.reads.add(formula.reads);
      const value = formula.build()({} as never, {} as never);
      if (Number.isFinite(value)) return value;
      throw new NotationError("this divides by zero.", offset);
    };
    return attempt(() => parseDice(notation, evaluate), path, this.complain) ?? parseDice(1);
  }

  /** The traits that something lists, each of which must exist. */
  traits(names: readonly string[] | undefined, path: DataPath): string[] {
    if (!names) return [];
    return names.filter((name, index) => this.find("trait", this.rules.traits, name, [...path, "traits", index]));
  }

  /** By trait, whether it is one of these. */
  traitFlags(names: readonly string[]): readonly number[] {
    return names.length === 0 ? this.noTraits : this.traitNames.map((name) => Number(names.includes(name)));
  }

  /** Each is the metric `rule.<name>`. */
  coverage<Name extends string>(labels: Readonly<Record<Name, string>>): Readonly<Record<Name, Slot>> {
    const slots = { ...labels } as Record<string, unknown>;
    for (const name in labels) slots[name] = this.scoreboard.rule(name, labels[name]);
    return merge({}, slots) as Record<Name, Slot>;
  }

  profile(entry: number, basics: Basics): Profile & { readonly listed: Listed<Sheet> } {
    const listed = this.entries[entry];
    const { sheet, path } = listed;
    const [count, listedHp] = [countOf(sheet), Array.isArray(sheet.hp) ? sheet.hp : undefined];
    if (listedHp && count !== listedHp.length) {
      this.complain(
        [...path, "count"],
        `hp lists ${listedHp.length} members, and count says ${sheet.count}. Remove count.`,
      );
    }
    if (hasFormula(sheet.count ?? 1)) this.complain([...path, "count"], "a count is a number or plain dice.");
    const hp = listedHp?.map((value) => [parseDice(value)]) ?? [basics.hp];
    const ends = (end: "min" | "max"): number[] =>
      hp.map((parts) => parts.reduce((sum, dice) => sum + Math.max(1, dice[end]), 0));
    const hpLimit = Math.max(...ends("max"));
    if (hpLimit > 100 * LIMITS.amount) this.complain([...path, "hp"], "these hp are over the limit of 100,000,000.");
    const optional = (key: "wounds" | "arrives"): Dice | undefined =>
      sheet[key] === undefined ? undefined : this.dice(sheet[key], [...path, key]);
    return {
      listed,
      entry,
      first: this.firsts[entry],
      hp,
      hpLimit,
      isHpFixed: Math.min(...ends("min")) === hpLimit,
      rolledCount: typeof count === "number" ? undefined : count,
      wounds: optional("wounds"),
      arrives: optional("arrives"),
      fights: fightsOf(sheet, this.setup),
      actsAsOne: basics.actsAsOne ?? false,
      slots: this.scoreboard.entry(entry),
      conditions: basics.conditions ?? 0,
      traits: new Set([...this.everyone, ...basics.traits]),
      weaponTraits: new Set(basics.weaponTraits),
      numbers: [],
      dice: [],
      counters: [],
      firstFired: 0,
    };
  }

  /** The scenario's fights, or its only one. `distanceOf` gives the dice that the kernel rolls as each begins. */
  stages(profiles: readonly Profile[], distanceOf: (field: Field) => Amount = () => 0): StageKeys<Field>[] {
    const { fights, maxRounds } = this.setup;
    return (fights ?? [undefined]).map((fight, index) => {
      const field = { ...this.setup.field, ...fight };
      const pathOf = (key: string): DataPath => (fight && key in fight ? ["fights", index, key] : ["field", key]);
      const stage: Stage = {
        name: fight?.name,
        maxRounds: fight?.max_rounds ?? maxRounds,
        distance: this.dice(distanceOf(field), pathOf("distance")),
        profiles: profiles.filter((profile) => profile.fights.includes(index)),
        slots: fight && this.scoreboard.fight(index),
        falls: [],
      };
      return { field, stage, pathOf };
    });
  }

  private checkFights(): void {
    const { fights = [], sides } = this.setup;
    const names = fights.map(({ name }) => name);
    for (const { sheet, path } of this.entries) {
      for (const [index, name] of (sheet.fight ?? []).entries()) {
        const why =
          fights.length > 0 ? unknownName("fight", name, names) : "`fight` needs a list of `fights` in the scenario.";
        if (!names.includes(name)) this.complain([...path, "fight", index], why);
      }
    }
    for (const [index, name] of names.entries()) {
      if (names.indexOf(name) < index)
        this.complain(["fights", index, "name"], `two fights are named "${name}". Rename one.`);
      for (const side of sides) {
        if (side.combatants.some(({ fight }) => fight?.some((own) => own === name || !names.includes(own)) ?? true))
          continue;
        this.complain(
          ["fights", index, "name"],
          `nobody of the side "${side.name}" is in this fight. Give someone \`fight: ${name}\`.`,
        );
      }
    }
  }
}
