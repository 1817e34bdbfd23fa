/** The one space of names that formulas and steps share: the game's own, and the designer's. */

import { type Dice, makeDice } from "../chance/dice.js";
import type { DataPath } from "../diagnostics/data.js";
import { oncePer, reusing } from "../diagnostics/reuse.js";
import { Reads } from "../language/formula.js";
import { LazyLookup, type Lookup, layered } from "../language/lookup.js";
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
  readonly sheet: Lookup<SheetValue>;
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
type Kind = keyof typeof KINDS;
const KIND_KEYS = Object.keys(KINDS) as Kind[];

/** Whether a formula would read this as a name that means nothing yet, in any game. */
export function isFreeName(name: string): boolean {
  return isName(name) && ![...WORDS_OF_STEPS, ...Object.keys(COMMON), "max_hp", "flee", "surrender"].includes(name);
}

/** A value of the sheet. Where all sheets agree it is a constant. */
function sheetVariable<M>(profiles: readonly Profile[], { of, meaning, yields }: SheetValue): Variable<M> {
  const values = profiles.map(({ entry }) => of(entry));
  const [first] = values;
  const constant = typeof first === "number" && values.every((value) => value === first) ? first : undefined;
  let index: number | undefined;
  return {
    meaning,
    yields,
    rolls: values.some((value) => typeof value !== "number"),
    constant,
    source({ who }: Whose): string {
      if (constant !== undefined) return `(${constant})`;
      index ??= profiles[0].numbers.length;
      for (const [entry, value] of values.entries()) profiles[entry].numbers[index] = value as number;
      return `${who}.profile.numbers[${index}]`;
    },
    dice({ who }: Whose): string {
      index ??= profiles[0].dice.length;
      for (const [entry, value] of values.entries())
        profiles[entry].dice[index] ??= typeof value === "number" ? makeDice([], value) : value;
      return `${who}.profile.dice[${index}]`;
    },
  };
}

/** The fields of a member that a formula can read. */
const fieldVariables = oncePer((state: Fields): ReadonlyMap<string, Variable<Member>> => {
  const variables = new Map<string, Variable<Member>>();
  for (const [key, { name, meaning, kind }] of Object.entries(state)) {
    if (name) variables.set(name, { meaning, isFlag: kind === "flag", source: ({ who }) => `${who}.${key}` });
  }
  return variables.set("hp", { ...variables.get("hp"), write: setHp });
});

const namesIn = reusing(
  (state: Fields, ...catalogues: (object | undefined)[]): ReadonlySet<string> =>
    new Set([
      ...Object.keys(COMMON),
      ...fieldVariables(state).keys(),
      ...catalogues.flatMap((catalogue) => Object.keys(catalogue ?? {})),
    ]),
);
const scaledIn = oncePer((variables: GameLanguage<never>["variables"]) =>
  Object.keys(variables).filter((name) => variables[name].scale),
);

type SetCondition = NonNullable<GameLanguage<Member>["setCondition"]>;

const ifFighting = oncePer(
  (set: SetCondition): SetCondition =>
    (member, condition, isOn, by) =>
      member.status === Status.Fighting && set(member, condition, isOn, by),
);

const MAX_HP: Variable<never> = { source: ({ who }) => `${who}.maxHp` };
const FULL_HP = new Map([
  ["hp", MAX_HP],
  ["max_hp", MAX_HP],
]);

export class Names<M extends Member> {
  readonly vocabulary: Vocabulary<M>;
  /** The numbers of the sheet, some of which other names hide. */
  readonly sheet: Lookup<Variable<M>>;
  readonly counters: readonly Counter[];
  /** Whether the rules have left alone all the catalogues that hold names. */
  readonly areShipped: boolean;
  /** What counters' bounds read. */
  readonly reads = new Reads();
  /** Once it is, looking for mistakes in rules that nobody uses adds nothing to the fight. */
  isClosed = false;
  private readonly queries: Map<string, Query<M>>;
  private readonly onSheet: Lookup<Variable<M>>;
  /** The vocabulary without the names of `KINDS`. */
  private readonly ours: Vocabulary<M>;

  constructor(
    private readonly context: Compilation,
    private readonly profiles: readonly Profile[],
    private readonly game: GameLanguage<M>,
  ) {
    const { rules, constants } = context;
    this.sheet = new LazyLookup(
      (name) => (game.sheet.has(name) ? sheetVariable(profiles, game.sheet.get(name) as SheetValue) : undefined),
      () => game.sheet.keys(),
    );
    this.onSheet = new LazyLookup(
      (name) => (Object.hasOwn(rules.traits, name) ? this.traitOnSheet(name) : undefined),
      () => context.traitNames,
    );
    const verb = (meaning: string, call: (self: M) => boolean): Query<M> => ({ meaning, takes: [], acts: true, call });
    const queries = new Map(Object.entries(game.queries))
      .set("flee", verb("Leaves the fight. It is out, but not down.", game.flee))
      .set("surrender", verb("Gives up. It is out, but not down.", game.surrender));
    this.queries = queries;
    const { numbers, traits, counters } = rules;
    const known = namesIn(game.state, game.variables, game.conditions?.rules, numbers, traits, counters);
    const candidates = (): string[] => [...game.sheet.keys(), ...known];
    const ours = new LazyLookup((name) => this.conditionVariable(name) ?? this.gameVariable(name), candidates);
    // Most that is asked for is no name at all, but a run of words that might have been one.
    const variables = new LazyLookup(
      (name) => (known.has(name) || game.sheet.has(name) ? (ours.get(name) ?? this.writtenVariable(name)) : undefined),
      candidates,
    );
    const scaled = scaledIn(game.variables);
    const { tables } = constants;
    this.ours = { variables: ours, scaled, queries, tables, rules };
    this.vocabulary = { variables, scaled, queries, tables, rules: constants.rules };
    this.areShipped = context.areShipped(...KIND_KEYS, "conditions");
    if (!this.areShipped) {
      this.checkConditions();
      this.checkNames();
    }
    const fixed = layered<Variable<never>>(this.sheet, constants.variables, this.onSheet, FULL_HP);
    const ofSheet = { variables: fixed, scaled: [], tables, rules: constants.rules };
    this.counters = Object.keys(rules.counters).map(
      (name) => new Counter(name, rules.counters[name], context, profiles, ofSheet, this.reads),
    );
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
    const { variables } = this.vocabulary;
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
      ...Array.from(variables.keys(), (name): KnownName => {
        const { meaning = "One of the `numbers`.", scale, write, writeSource } = variables.get(name) as Variable<M>;
        return { name, kind: "value", meaning, changes: Boolean(write ?? writeSource), words: wordsOf(scale) };
      }),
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

  /** What a name means, unless a condition has taken it. */
  private gameVariable(name: string): Variable<M> | undefined {
    const { variables, state } = this.game;
    const field = fieldVariables(state).get(name);
    if (Object.hasOwn(variables, name)) return field ? { ...field, ...variables[name] } : variables[name];
    return field ?? (Object.hasOwn(COMMON, name) ? COMMON[name] : this.sheet.get(name));
  }

  private writtenVariable(name: string): Variable<M> | undefined {
    const owner = this.ownerOf(name);
    if (owner === "numbers") return this.context.constants.variables.get(name);
    if (owner === "traits") return this.traitVariable(name);
    if (owner !== "counters") return undefined;
    return this.counters.find((counter) => counter.name === name)?.variable(() => this.isClosed);
  }

  private traitOnSheet(name: string): Variable<M> {
    const { profiles, context } = this;
    const meaning = context.rules.traits[name].description ?? "Whether it has this trait.";
    return sheetVariable(profiles, { meaning, of: (entry) => Number(profiles[entry].traits.has(name)) });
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
  private suitsCondition(name: string): boolean {
    const taken = this.gameVariable(name);
    return !taken || taken.yields || taken === this.sheet.get(name) || name === "max_hp";
  }

  private conditionVariable(name: string): Variable<M> | undefined {
    const { conditions, setCondition } = this.game;
    if (!conditions || !setCondition || !Object.hasOwn(conditions.rules, name) || !this.suitsCondition(name))
      return undefined;
    const setIfFighting = ifFighting(setCondition as SetCondition);
    return {
      meaning: "A condition.",
      isFlag: true,
      source: ({ who }) => `((${who}.effects.bits & ${conditions.find(name)?.bit ?? 0}) !== 0)`,
      writeSource: ({ who, code }, value) =>
        code.call(setIfFighting, who, code.ref(conditions.bring(name)), `${value} !== 0`, "self"),
    };
  }

  private checkConditions(): void {
    const { context, game } = this;
    const rules = game.conditions?.rules ?? {};
    for (const name of Object.keys(rules)) {
      const path = ["rules", "conditions", name];
      if (rules[name].traits) context.traits(rules[name].traits, path);
      if (!this.suitsCondition(name))
        context.complain(path, `"${name}" already has a meaning of its own. Choose another name.`);
    }
  }

  private isTaken(key: Kind, name: string): boolean {
    const { ours, game } = this;
    // An action is never read, so it may share its name with a step or a function.
    if (ours.variables.has(name) || key === "actions") return ours.variables.has(name);
    return (
      WORDS_OF_STEPS.includes(name) ||
      this.queries.has(name) ||
      Object.values(game.events).some(({ values }) => values && Object.hasOwn(values, name)) ||
      findWord(name, ours)?.scale.ordered === true
    );
  }

  private isShipped(key: Kind, name: string): boolean {
    return Object.hasOwn(this.context.system.rules.defaults[key], name);
  }

  /** Why a name cannot be one of this kind, whatever else has it. */
  private objection(key: Kind, name: string): string | undefined {
    if (key !== "actions" && !isName(name))
      return `a formula could not read "${name}" as a name. Start with a letter, and use only letters, digits and _.`;
    if (this.isTaken(key, name) || (this.game.reserved.includes(name) && !this.isShipped(key, name)))
      return `"${name}" already has a meaning in this game. Choose another name.`;
    return undefined;
  }

  /** The first kind that has this name, and may. */
  private ownerOf(name: string): Kind | undefined {
    const { rules } = this.context;
    return KIND_KEYS.find((key) => Object.hasOwn(rules[key], name) && !this.objection(key, name));
  }

  /** Complains of each of the designer's names that is taken. */
  private checkNames(): void {
    const { rules, complain } = this.context;
    for (const key of KIND_KEYS) {
      for (const name of Object.keys(rules[key])) {
        const isShipped = this.isShipped(key, name);
        if (isShipped && KIND_KEYS.every((other) => other === key || !Object.hasOwn(rules[other], name))) continue;
        const path: DataPath = ["rules", key, name];
        const objection = this.objection(key, name);
        const owner = objection ? undefined : this.ownerOf(name);
        // A stored file's condition may have the name of one of ours.
        if (objection && !isShipped) complain(path, objection);
        else if (owner && owner !== key)
          complain(path, `"${name}" is already the name of a ${KINDS[owner]}. Choose another name.`);
      }
    }
  }
}
