/** A designer's traits and actions, as one scenario plays them. */

import { valueAt } from "../diagnostics/data.js";
import { attempt } from "../diagnostics/problem.js";
import { reusing } from "../diagnostics/reuse.js";
import { compileCondition, type Formula } from "../language/compile.js";
import { type Compiled, type Host, type Linked, Program } from "../language/program.js";
import { type Body, eventName, type Steps, walk } from "../language/steps.js";
import { aimedAt } from "../language/vocabulary.js";
import type { ActionRule, TraitRule } from "./common-rules.js";
import type { Compilation } from "./compilation.js";
import type { Repertoire } from "./contract.js";
import { Status } from "./fight.js";
import type { Action, Line, Member, Profile } from "./model.js";
import { type GameLanguage, Names } from "./names.js";
import { spoken, when } from "./words.js";

const NO_TARGET_AT_REST = "a fight's `rest` has no target.";

function handlersOf(name: string, trait: TraitRule): Map<string, Body> {
  const handlers = Object.entries(trait).filter(([key]) => key.startsWith("on_"));
  const rule = `the trait ${name}`;
  return new Map(
    handlers.map(([key, steps]) => [
      eventName(key),
      { name, rule, steps: steps as Steps, path: ["rules", "traits", name, key], quiet: trait.quiet },
    ]),
  );
}

type Traits = Readonly<Record<string, TraitRule>>;

const eventMap = reusing((events: GameLanguage<never>["events"]) => new Map(Object.entries(events)));

const bodiesOf = reusing(
  (made: Traits | undefined, own: Traits): ReadonlyMap<string, ReadonlyMap<string, Body>> =>
    new Map(Object.entries({ ...made, ...own }).map(([name, trait]) => [name, handlersOf(name, trait)])),
);

/** An action's steps, and its conditions, which are compiled when one is first read. */
class WrittenAction<M> {
  private conditions: readonly (Formula<M> | undefined)[] | undefined;

  constructor(
    readonly body: Body,
    private readonly compile: (key: "when" | "only") => Formula<M> | undefined,
  ) {}

  get when(): Formula<M> | undefined {
    return this.both()[0];
  }

  get only(): Formula<M> | undefined {
    return this.both()[1];
  }

  private both(): readonly (Formula<M> | undefined)[] {
    this.conditions ??= [this.compile("when"), this.compile("only")];
    return this.conditions;
  }
}

export class Written<M extends Member> {
  readonly names: Names<M>;
  readonly actions: readonly Action<M>[];
  /** By fight: its `rest`. */
  readonly rests: readonly (Body | undefined)[];
  /** The bodies that the fight runs, as `fight.run` numbers them. */
  readonly wanted: Body[] = [];
  /** The names in the designer's rules that are not in play. */
  readonly mentioned = new Set<string>();
  private readonly traits: ReadonlyMap<string, ReadonlyMap<string, Body>>;
  private readonly program: Program<M>;
  private readonly linked = new Map<boolean, Linked<M>>();
  private compiled: Compiled<M> | undefined;

  constructor(
    private readonly context: Compilation,
    private readonly profiles: readonly Profile[],
    readonly game: GameLanguage<M>,
  ) {
    const { rules, setup } = context;
    this.names = new Names(context, profiles, game);
    this.traits = bodiesOf(game.madeTraits, rules.traits);
    this.actions = Object.entries(rules.actions)
      .filter(([name]) => !game.reserved.includes(name))
      .map(([name, rule]) => this.actionOf(name, rule));
    this.rests = (setup.fights ?? []).map(({ name, rest: steps }, index) =>
      steps === undefined
        ? undefined
        : {
            name: "rest",
            rule: `the rest before ${name}`,
            steps,
            path: ["fights", index, "rest"],
            noTarget: NO_TARGET_AT_REST,
          },
    );
    const actions = new Map(this.actions.map(({ name, written }) => [name, written?.body as Body]));
    this.program = new Program(
      { actions, traits: this.traits },
      this.rests.filter((rest) => rest !== undefined),
      this.host(),
    );
    for (const name of this.names.areShipped ? [] : this.traits.keys())
      if (!this.isShipped("traits", name)) this.slotOf(name);
  }

  get valueCount(): number {
    return this.program.valueCount;
  }

  get traitCount(): number {
    return this.traits.size;
  }

  /** Once the policies are read: compiles the actions that they take, and the traits in play. */
  compile(policies: readonly (readonly Line<M>[])[]): Compiled<M> {
    const { context, names, game } = this;
    const bodies = new Set<Body>();
    for (const lines of policies) for (const { action } of lines) if (action.written) bodies.add(action.written.body);
    for (const rest of this.rests) if (rest) bodies.add(rest);
    this.wanted.push(...bodies);
    this.compiled = this.program.compile(this.wanted, context.complain, false);
    for (const counter of names.counters) {
      if (counter.rule.curve && counter.rule.per_target)
        context.complain(["rules", "counters", counter.name, "curve"], "a counter that is per_target has no curve.");
      if (counter.rule.curve) counter.allot();
      else if (!this.isShipped("counters", counter.name)) counter.ranges();
    }
    names.isClosed = true;
    if (game.conditions) game.conditions.isClosed = true;
    const live = new Set(this.compiled.bodies);
    const idle = this.program.check(
      (body) => !live.has(body) && !this.isShipped(String(body.path[1]), body.name),
      context.complain,
    );
    for (const name of idle.names) this.mentioned.add(name);
    return this.compiled;
  }

  /** Its number for `fight.run`, or -1 if it never runs. */
  numberOf(body: Body | undefined): number {
    return this.wanted.indexOf(body as Body);
  }

  link(traced: boolean): Linked<M> {
    const linked =
      this.linked.get(traced) ??
      (traced ? this.program.compile(this.wanted, () => {}, true) : (this.compiled as Compiled<M>)).link();
    this.linked.set(traced, linked);
    return linked;
  }

  /** The traits that have steps which can run in this fight. */
  liveTraits(): string[] {
    const live = new Set<string>();
    for (const { name, path } of this.compiled?.bodies ?? []) if (path[1] === "traits") live.add(name);
    return [...this.traits.keys()].filter((name) => live.has(name));
  }

  /** The designer's traits that have steps and do more than keep count, each with one who has it. */
  heldTraits(): Map<string, string> {
    if (this.names.areShipped) return new Map();
    const own = this.context.traitNames.filter(
      (name) =>
        this.traits.get(name)?.size && !this.isShipped("traits", name) && !this.context.rules.traits[name].quiet,
    );
    return new Map(
      own.flatMap((name) => {
        const holder = this.profiles.find(({ traits, weaponTraits }) => traits.has(name) || weaponTraits.has(name));
        return holder ? [[name, holder.listed.sheet.name] as const] : [];
      }),
    );
  }

  /** The written actions that could be taken, and conditions on the counters that the designer has added. */
  repertoire(entry: number, enemies: number): Repertoire {
    const usable = this.actions.filter(
      ({ written }) => written?.when?.source !== "false" && written?.only?.source !== "false",
    );
    const counters = this.names.counters.filter(({ name }) => !this.isShipped("counters", name));
    return {
      moves: usable.flatMap(({ name, aim }) => [
        { do: name },
        ...when(aim === "enemy" && enemies > 1, { do: name, target: "weakest" }),
      ]),
      conditions: counters.flatMap((counter) => {
        const { min, max } = counter.ranges()[entry];
        const levels = [...new Set([min + 1, Math.ceil((min + max) / 2), max])].filter(
          (level) => level > min && level <= max,
        );
        const both = [counter.name, `target.${counter.name}`];
        return both.flatMap((name) => levels.flatMap((level) => [`${name} >= ${level}`, `${name} < ${level}`]));
      }),
    };
  }

  /** Whether it is one of the game's own, as we ship it. */
  private isShipped(key: string, name: string): boolean {
    const { rules, system } = this.context;
    if (this.names.areShipped && key in rules) return true;
    const own = valueAt(rules, [key, name]);
    const ours = valueAt(system.rules.defaults, [key, name]);
    return own === undefined
      ? key === "traits"
      : own === ours || (ours !== undefined && JSON.stringify(own) === JSON.stringify(ours));
  }

  private slotOf(trait: string): number {
    return this.context.scoreboard.rule(trait, `The trait ${spoken(trait)} changed something`);
  }

  private actionOf(name: string, rule: ActionRule): Action<M> {
    const { code, complain } = this.context;
    const path = ["rules", "actions", name];
    const { aim = "enemy", description = `The action ${spoken(name)}.` } = rule;
    const body: Body = {
      name,
      rule: `the action ${name}`,
      steps: rule.do,
      path: [...path, "do"],
      aim,
    };
    const condition = (key: "when" | "only"): Formula<M> | undefined => {
      const text = rule[key];
      return text === undefined
        ? undefined
        : attempt(
            () => compileCondition(text, aimedAt(aim, this.names.vocabulary), { code }),
            [...path, key],
            complain,
          );
    };
    const written = new WrittenAction(body, condition);
    // Ours have no mistakes to find while the names in them are all ours too, so they can wait to be taken.
    if (!this.names.areShipped) for (const read of written.when?.reads.names ?? []) this.mentioned.add(read);
    let index = -1;
    return {
      name,
      description,
      aim,
      written,
      perform: (self, target) => {
        if (index < 0) index = this.numberOf(body);
        self.fight.run(index, self, target);
      },
      tell: (self, target) => `uses ${spoken(name)}${target === self ? "" : ` on ${target.name}`}`,
    };
  }

  private host(): Host<M> {
    const { context, names, game } = this;
    const { code } = context;
    const isMade = (trait: string): boolean => !Object.hasOwn(context.rules.traits, trait);
    const bodies = (): (Body | undefined)[] => [
      ...this.actions.map(({ written }) => written?.body),
      ...[...this.traits.values()].flatMap((own) => [...own.values()]),
    ];
    const raises = (event: string): boolean =>
      bodies().some((body) =>
        [...walk(body?.steps, [])].some(([step]) => typeof step !== "string" && eventName(step.event ?? "") === event),
      );
    return {
      vocabulary: names.vocabulary,
      code,
      events: eventMap(game.events),
      usable: game.usable,
      isInPlay: (trait) => {
        const isHeld = !isMade(trait) && names.isInPlay(trait);
        if (isHeld) this.slotOf(trait);
        return isHeld || isMade(trait);
      },
      has: (trait) => {
        const conditions = game.conditions?.such(({ traits }) => traits?.includes(trait)) ?? 0;
        const has = isMade(trait) ? "true" : names.has(trait, { who: "self", other: "target", code }, conditions);
        return `${has} && self.status === ${Status.Fighting}`;
      },
      count: (trait) => (isMade(trait) ? "" : `fight.counts.add(${this.slotOf(trait)}, 1);`),
      // Where the game raises no attacks of its own, `hit_rate` counts those that steps raise.
      raised: (event, who) => {
        const slot = { attack: "attacks", hit: "hits" }[event];
        return (event === "attack" || event === "hit") && !game.events.attack && raises("attack")
          ? `fight.counts.add(${who}.profile.slots.${slot}, 1);`
          : "";
      },
    };
  }
}
