/** The one space of names that formulas and steps share: the game's own, and the designer's. */

import { type Dice, makeDice } from "../chance/dice.js";
import type { DataPath } from "../diagnostics/data.js";
import { Reads } from "../language/formula.js";
import type { GameEvent } from "../language/program.js";
import { FUNCTIONS } from "../language/runtime.js";
import { isName } from "../language/tokens.js";
import { findWord, type Query, TRUTHS, type Variable, type Vocabulary, type Whose } from "../language/vocabulary.js";
import type { TraitRule } from "./common-rules.js";
import type { Compilation } from "./compilation.js";
import type { Condition, Conditions } from "./conditions.js";
import type { KnownName } from "./contract.js";
import { Counter } from "./counters.js";
import { setHp } from "./effects.js";
import { Status } from "./fight.js";
import type { Member, Profile } from "./model.js";
import type { Fields } from "./state.js";
import { shareLeft } from "./targets.js";

/** A number on every sheet, as a formula reads it. */
export interface SheetValue {
  readonly meaning: string;
  readonly yields?: boolean;
  of(entry: number): number | Dice;
}

/** What one game adds to the language. */
export interface GameLanguage<M> {
  /** The fields of a member. Those with a `name` can be read. */
  readonly state: Fields;
  readonly variables: Readonly<Record<string, Variable<M>>>;
  readonly queries: Readonly<Record<string, Query<M>>>;
  readonly sheet: ReadonlyMap<string, SheetValue>;
  readonly events: Readonly<Record<string, GameEvent>>;
  /** Its own actions that `use` can take. Each says whether it could. */
  readonly usable: ReadonlyMap<string, (self: M, target: M) => boolean>;
  /** Other names that a designer's may not take: its actions, and what it counts under `rule.`. */
  readonly reserved: readonly string[];
  /** Traits that it makes of other keys, such as lenses. Everyone has them, and the game does its own counting. */
  readonly madeTraits?: Readonly<Record<string, TraitRule>>;
  readonly conditions?: Conditions;
  setCondition?(member: M, condition: Condition, isOn: boolean, by: M): boolean;
  /** By trait, whether the weapon that it is using has it. */
  weaponTraits?(member: M): readonly number[];
  flee(member: M): boolean;
  surrender(member: M): boolean;
}

const COMMON: Readonly<Record<string, Variable<Member>>> = {
  round: { meaning: "The round of this fight, from 1.", source: () => "fight.round" },
  hp_fraction: {
    meaning: "Its share of hp left, from 0 to 1.",
    source: ({ who, code }) => code.call(shareLeft, who, who),
  },
  allies: {
    meaning: "Its allies in the fight, itself not counted.",
    read: (self) => self.allies.standing.size - Number(self.status === Status.Fighting),
  },
  enemies: { meaning: "Its enemies in the fight.", read: (self) => self.enemies.standing.size },
};

const WORDS_OF_STEPS = ["let", "target", "self", "count", "rules", ...FUNCTIONS.keys(), ...TRUTHS.keys()];
const KINDS = { numbers: "number", tables: "table", counters: "counter", traits: "trait", actions: "action" } as const;

/** Whether a formula would read this as a name that means nothing yet, in any game. */
export function isFreeName(name: string): boolean {
  return isName(name) && ![...WORDS_OF_STEPS, ...Object.keys(COMMON), "max_hp", "flee", "surrender"].includes(name);
}

/** A value of the sheet. Where all sheets agree it is a constant. */
function sheetVariable<M>(profiles: readonly Profile[], { of, meaning, yields }: SheetValue): Variable<M> {
  let values: (number | Dice)[] | undefined;
  let index: number | undefined;
  const all = (): (number | Dice)[] => (values ??= profiles.map(({ entry }) => of(entry)));
  return {
    meaning,
    yields,
    get rolls(): boolean {
      return all().some((value) => typeof value !== "number");
    },
    get constant(): number | undefined {
      const [first] = all();
      return typeof first === "number" && all().every((value) => value === first) ? first : undefined;
    },
    source({ who }: Whose): string {
      if (this.constant !== undefined) return `(${this.constant})`;
      index ??= profiles[0].numbers.length;
      for (const [entry, value] of all().entries()) profiles[entry].numbers[index] = value as number;
      return `${who}.profile.numbers[${index}]`;
    },
    dice({ who }: Whose): string {
      index ??= profiles[0].dice.length;
      for (const [entry, value] of all().entries())
        profiles[entry].dice[index] ??= typeof value === "number" ? makeDice([], value) : value;
      return `${who}.profile.dice[${index}]`;
    },
  };
}

export class Names<M extends Member> {
  readonly vocabulary: Vocabulary<M>;
  /** The numbers of the sheet, some of which other names hide. */
  readonly sheet: ReadonlyMap<string, Variable<M>>;
  readonly counters: readonly Counter[];
  /** What counters' bounds read. */
  readonly reads = new Reads();
  /** Once it is, looking for mistakes in rules that nobody uses adds nothing to the fight. */
  isClosed = false;
  private readonly variables = new Map<string, Variable<M>>();
  private readonly queries: Map<string, Query<M>>;
  private readonly onSheet = new Map<string, Variable<M>>();

  constructor(
    private readonly context: Compilation,
    private readonly profiles: readonly Profile[],
    private readonly game: GameLanguage<M>,
  ) {
    const { variables, onSheet } = this;
    const { rules, constants } = context;
    const sheet = new Map(Array.from(game.sheet, ([name, value]) => [name, sheetVariable<M>(profiles, value)]));
    this.sheet = sheet;
    for (const [name, variable] of [...sheet, ...Object.entries(COMMON)]) variables.set(name, variable);
    for (const [key, { name, meaning, kind }] of Object.entries(game.state)) {
      if (name) variables.set(name, { meaning, isFlag: kind === "flag", source: ({ who }) => `${who}.${key}` });
    }
    variables.set("hp", { ...variables.get("hp"), write: setHp });
    for (const [name, variable] of Object.entries(game.variables)) {
      const isField = Object.values(game.state).some((field) => field.name === name);
      variables.set(name, isField ? { ...variables.get(name), ...variable } : variable);
    }
    const verb = (meaning: string, call: (self: M) => boolean): Query<M> => ({ meaning, takes: [], acts: true, call });
    this.queries = new Map(Object.entries(game.queries))
      .set("flee", verb("Leaves the fight. It is out, but not down.", game.flee))
      .set("surrender", verb("Gives up. It is out, but not down.", game.surrender));
    this.vocabulary = { ...constants, variables, queries: this.queries };
    this.addConditions(sheet);
    const isFree = this.freeNames();
    for (const [name, variable] of constants.variables) if (isFree("numbers", name)) variables.set(name, variable);
    for (const name of context.traitNames) {
      const meaning = rules.traits[name].description ?? "Whether it has this trait.";
      onSheet.set(name, sheetVariable(profiles, { meaning, of: (entry) => Number(profiles[entry].traits.has(name)) }));
      if (isFree("traits", name)) variables.set(name, this.traitVariable(name));
    }
    const maxHp: Variable<M> = { source: ({ who }) => `${who}.maxHp` };
    const fixed = new Map([...sheet, ...constants.variables, ...onSheet, ["hp", maxHp], ["max_hp", maxHp]]);
    const ofSheet = { ...constants, variables: fixed } as Vocabulary<never>;
    this.counters = Object.entries(rules.counters).map(
      ([name, rule]) => new Counter(name, rule, context, profiles, ofSheet, this.reads),
    );
    for (const counter of this.counters) {
      if (isFree("counters", counter.name))
        variables.set(
          counter.name,
          counter.variable(() => this.isClosed),
        );
    }
  }

  /** Whether anyone could have the trait, as far as is known so far. */
  isInPlay(trait: string): boolean {
    const isHeld = ({ traits, weaponTraits }: Profile): boolean => traits.has(trait) || weaponTraits.has(trait);
    return this.profiles.some(isHeld) || Boolean(this.game.conditions?.such(({ traits }) => traits?.includes(trait)));
  }

  /** The source of whether a member has a trait now. `conditions` are those that bring it, as bits. */
  has(trait: string, whose: Whose, conditions: number): string {
    const { who, code } = whose;
    const ways = [`${this.onSheet.get(trait)?.source?.(whose)} === 1`];
    if (this.profiles.some(({ weaponTraits }) => weaponTraits.has(trait))) {
      ways.push(`${code.ref(this.game.weaponTraits)}(${who})[${this.context.traitNames.indexOf(trait)}] === 1`);
    }
    if (conditions !== 0) ways.push(`(${who}.effects.bits & ${conditions}) !== 0`);
    return `(${ways.join(" || ")})`;
  }

  list(): KnownName[] {
    const wordsOf = (...scales: (Query<M>["scale"] | undefined)[]): string[] =>
      scales.flatMap((scale) => [...(scale?.words.keys() ?? [])]);
    const events = Object.entries(this.game.events);
    // A value that steps can change in only some of its events is listed twice.
    const values = new Map<string, KnownName>();
    for (const [event, { values: own = {} }] of events) {
      for (const [name, { meaning, scale, changes = false }] of Object.entries(own)) {
        const key = `${name} ${changes}`;
        const inEvents = [...(values.get(key)?.events ?? []), `on_${event}`];
        values.set(key, { name, kind: "event_value", meaning, changes, words: wordsOf(scale), events: inEvents });
      }
    }
    return [
      ...Array.from(
        this.variables,
        ([name, { meaning = "One of the `numbers`.", scale, write, writeSource }]): KnownName => ({
          name,
          kind: "value",
          meaning,
          changes: Boolean(write ?? writeSource),
          words: wordsOf(scale),
        }),
      ),
      ...Array.from(
        this.queries,
        ([name, { meaning = "", acts, takes }]): KnownName => ({
          name,
          kind: acts ? "step" : "function",
          meaning,
          words: wordsOf(...takes),
        }),
      ),
      ...Array.from(
        this.context.constants.tables.keys(),
        (name): KnownName => ({ name, kind: "function", meaning: "A table." }),
      ),
      ...events.map(([name, { meaning }]): KnownName => ({ name: `on_${name}`, kind: "event", meaning })),
      ...values.values(),
    ];
  }

  private traitVariable(name: string): Variable<M> {
    const { conditions } = this.game;
    const onSheet = this.onSheet.get(name) as Variable<M>;
    const bringers = Object.keys(conditions?.rules ?? {}).filter((key) =>
      conditions?.rules[key].traits?.includes(name),
    );
    if (bringers.length === 0 && !this.profiles.some(({ weaponTraits }) => weaponTraits.has(name))) return onSheet;
    const bits = (): number => bringers.reduce((all, key) => all | (conditions?.find(key)?.bit ?? 0), 0);
    return { meaning: onSheet.meaning, isFlag: true, source: (whose) => this.has(name, whose, bits()) };
  }

  /** A stored file's condition keeps its name, though a sheet's number or one of ours has come to share it. */
  private addConditions(sheet: ReadonlyMap<string, Variable<M>>): void {
    const { conditions, setCondition } = this.game;
    const setIfFighting = (member: M, condition: Condition, isOn: boolean, by: M): boolean =>
      member.status === Status.Fighting && setCondition?.(member, condition, isOn, by) === true;
    for (const [name, rule] of Object.entries(conditions?.rules ?? {})) {
      const path = ["rules", "conditions", name];
      const taken = this.variables.get(name);
      this.context.traits(rule.traits, path);
      if (taken && !taken.yields && taken !== sheet.get(name) && name !== "max_hp") {
        this.context.complain(path, `"${name}" already has a meaning of its own. Choose another name.`);
        continue;
      }
      this.variables.set(name, {
        meaning: "A condition.",
        isFlag: true,
        source: ({ who }) => `((${who}.effects.bits & ${conditions?.find(name)?.bit ?? 0}) !== 0)`,
        writeSource: ({ who, code }, value) =>
          code.call(setIfFighting, who, code.ref(conditions?.bring(name)), `${value} !== 0`, "self"),
      });
    }
  }

  /** Complains of each of the designer's names that is taken, and tells whether one was free. */
  private freeNames(): (key: keyof typeof KINDS, name: string) => boolean {
    const { context, game } = this;
    const eventValues = Object.values(game.events).flatMap(({ values = {} }) => Object.keys(values));
    const ours = new Set([...WORDS_OF_STEPS, ...this.variables.keys(), ...this.queries.keys(), ...eventValues]);
    const owners = new Map<string, keyof typeof KINDS>();
    for (const key of Object.keys(KINDS) as (keyof typeof KINDS)[]) {
      const shipped = context.system.rules.defaults[key];
      for (const name of Object.keys(context.rules[key])) {
        const path: DataPath = ["rules", key, name];
        const owner = owners.get(name);
        const isReserved = game.reserved.includes(name) && !Object.hasOwn(shipped, name);
        // An action is never read, so it may share its name with a step or a function.
        const isTaken =
          key === "actions"
            ? this.variables.has(name)
            : ours.has(name) || findWord(name, this.vocabulary)?.scale.ordered;
        if (key !== "actions" && !isName(name))
          context.complain(
            path,
            `a formula could not read "${name}" as a name. Start with a letter, and use only letters, digits and _.`,
          );
        // A stored file's condition may have the name of one of ours.
        else if (isTaken && Object.hasOwn(shipped, name)) continue;
        else if (isTaken || isReserved)
          context.complain(path, `"${name}" already has a meaning in this game. Choose another name.`);
        else if (owner)
          context.complain(path, `"${name}" is already the name of a ${KINDS[owner]}. Choose another name.`);
        else owners.set(name, key);
      }
    }
    return (key, name) => owners.get(name) === key;
  }
}
