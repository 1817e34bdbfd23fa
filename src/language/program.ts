import { nearestName, unknownName } from "../diagnostics/names.js";
import { type Complain, NotationError } from "../diagnostics/problem.js";
import { oncePer } from "../diagnostics/reuse.js";
import { BodyCompiler, type Later, type Links } from "./body.js";
import { type Code, numeral } from "./code.js";
import { type Local, Reads } from "./formula.js";
import { fill, recall, templateOf } from "./recall.js";
import { actionsReached, type Body, eventName, letName, raisesEvents, walk } from "./steps.js";
import { aimedAt, type Scale, type Vocabulary } from "./vocabulary.js";

/** A value that the game hands to the traits that listen to one of its events. */
export interface EventValue {
  readonly meaning: string;
  /** Its place in `fight.values`. */
  readonly index: number;
  readonly changes?: boolean;
  readonly scale?: Scale;
  /** A `let` may take its name. */
  readonly yields?: boolean;
}

/** An event that the game itself raises. */
export interface GameEvent {
  readonly meaning: string;
  readonly hasTarget: boolean;
  readonly values?: Readonly<Record<string, EventValue>>;
}

export interface WrittenRules {
  readonly actions: ReadonlyMap<string, Body>;
  /** In the order in which they run; for each, its steps by event. */
  readonly traits: ReadonlyMap<string, ReadonlyMap<string, Body>>;
}

/** What a game tells the language. Its answers are source over `self`, `target` and `fight`. */
export interface Host<M> {
  readonly vocabulary: Vocabulary<M>;
  readonly code: Code;
  readonly events: ReadonlyMap<string, GameEvent>;
  /** The game's own actions that `use` can take. */
  readonly usable: ReadonlyMap<string, (self: M, target: M) => boolean>;
  /** Whether anyone could have the trait. The answer may grow as steps turn out to give conditions. */
  isInPlay(trait: string): boolean;
  /** Whether `self` has it now, and is in the fight. */
  has(trait: string): string;
  /** The statement that counts an event in which it changed something. */
  count(trait: string): string;
  /** The statement that counts an event that a step has raised, if the game counts it. */
  raised(event: string, who: string): string;
}

/** Declared as a method, so that a game's fight can stand where any fight is wanted. */
export type Handler<M> = { run(self: M, target: M): void }["run"];

export type Listener<M> = Handler<M> & {
  isHeardBy(self: M): boolean;
  /** Its traits may read or touch anyone but their own member, so that the order of members can matter. */
  readonly reachesOthers: boolean;
};

export interface Linked<M> {
  /** Runs one of the bodies that were asked for. */
  run(body: number, self: M, target: M): void;
  /** Only the game's events that someone in this fight can listen to. */
  readonly events: ReadonlyMap<string, Listener<M>>;
}

export interface Compiled<M> {
  readonly reads: Reads;
  /** Those that can run, and the game's own actions that they use. */
  readonly bodies: readonly Body[];
  readonly uses: readonly string[];
  link(): Linked<M>;
}

interface Done {
  readonly source: Later;
  readonly reads: Reads;
  readonly callsOut: boolean;
  readonly reachesOthers: boolean;
}

interface Raised {
  readonly names: ReadonlySet<string>;
  readonly hasTarget: boolean;
}

const ofGame = oncePer((events: ReadonlyMap<string, GameEvent>) => {
  const raised = new Map<string, Raised>();
  const registers = new Map<string, number>();
  for (const [event, { values = {}, hasTarget }] of events) {
    raised.set(event, { names: new Set(Object.keys(values)), hasTarget });
    for (const [name, { index }] of Object.entries(values)) registers.set(name, index);
  }
  return { raised, registers };
});

const handlersIn = oncePer((traits: WrittenRules["traits"]) =>
  [...traits.values()].flatMap((handlers) => Array.from(handlers, ([event, body]) => ({ body, event }))),
);

/** A scenario's traits and actions. Only those that can come into play are turned into code. */
export class Program<M> {
  /** For each event, the names that stand wherever it is raised, and whether it ever has a target. */
  private readonly raised: Map<string, Raised>;
  private readonly registers: Map<string, number>;
  private readonly locals = new Map<string | undefined, ReadonlyMap<string, Local>>();
  private readonly bodies: readonly { readonly body: Body; readonly event?: string }[];

  constructor(
    private readonly rules: WrittenRules,
    others: readonly Body[],
    private readonly host: Host<M>,
  ) {
    this.bodies = [...rules.actions.values(), ...others].map((body) => ({ body })).concat(handlersIn(rules.traits));
    const own = ofGame(host.events);
    this.raised = new Map(own.raised);
    this.registers = new Map(own.registers);
    if (!this.bodies.some(({ body }) => raisesEvents(body.steps))) return;
    let next = this.valueCount;
    while (this.findEvents());
    for (const { names } of this.raised.values()) {
      for (const name of names) if (!this.registers.has(name)) this.registers.set(name, next++);
    }
  }

  /** The length that `fight.values` needs. */
  get valueCount(): number {
    return Math.max(-1, ...this.registers.values()) + 1;
  }

  /** Says whether it found anything new, since a trait may hand on what it was given. */
  private findEvents(): boolean {
    let grew = false;
    for (const { body, event } of this.bodies) {
      if (!raisesEvents(body.steps)) continue;
      const outer = event === undefined ? { names: [], hasTarget: !body.noTarget } : this.raised.get(event);
      const names = new Set(outer?.names);
      for (const [step, , inEach] of outer ? walk(body.steps, []) : []) {
        const name = letName(step);
        if (name !== undefined) names.add(name);
        if (typeof step === "string" || step.event === undefined) continue;
        const known = this.raised.get(eventName(step.event));
        const hasTarget = Boolean(known?.hasTarget || inEach || outer?.hasTarget);
        const merged = new Set([...(known?.names ?? []), ...names]);
        grew ||= merged.size !== known?.names.size || hasTarget !== known.hasTarget;
        this.raised.set(eventName(step.event), { names: merged, hasTarget });
      }
    }
    return grew;
  }

  private shared(event: string | undefined): ReadonlyMap<string, Local> {
    const known = this.locals.get(event) ?? this.localsOf(event);
    this.locals.set(event, known);
    return known;
  }

  private localsOf(event: string | undefined): Map<string, Local> {
    const values = new Map(Object.entries(this.host.events.get(event ?? "")?.values ?? {}));
    return new Map(
      Array.from(this.raised.get(event ?? "")?.names ?? [], (name) => {
        const { scale, changes = !values.has(name), yields = !values.has(name) } = values.get(name) ?? {};
        const source = `s${this.registers.get(name)}`;
        return [name, { source, scale, yields, isFixed: !changes, isSet: values.has(name), isShared: true }];
      }),
    );
  }

  private compileBody(body: Body, event: string | undefined, links: Links, complain: Complain, traced = false): Done {
    const lacksTarget = event !== undefined && !this.raised.get(event)?.hasTarget;
    const noTarget = lacksTarget
      ? `on_${event} has no target. Use { each: enemies, do: … } to reach others.`
      : body.noTarget;
    const [shared, isTraced] = [this.shared(event), traced && !body.quiet];
    const options: unknown[] = [body.name, body.rule, noTarget, isTraced];
    for (const [name, { source, scale, yields, isFixed, isSet }] of shared)
      options.push(name, source, scale, yields, isFixed, isSet);
    const place = { vocabulary: aimedAt(body.aim, this.host.vocabulary), code: this.host.code };
    const [made, filled] = recall(body.steps, options, place, (vocabulary, draft) => {
      // What the other rules have to say cannot be recalled, and a complaint must be made each time.
      const noting =
        <Args extends unknown[], Result>(ask: (...args: Args) => Result) =>
        (...args: Args): Result => {
          draft.canBeKept = false;
          return ask(...args);
        };
      const scope = { vocabulary, code: draft, reads: new Reads(), traced: isTraced };
      const others = { use: noting(links.use), raise: noting(links.raise) };
      const compiler = new BodyCompiler({ ...body, noTarget }, scope, shared, others, noting(complain));
      const later = compiler.compile();
      const { reads } = scope;
      const reachesOthers = compiler.reachesOthers || reads.looksAround > 0;
      const template = draft.canBeKept ? templateOf(later()) : later;
      return { template, reads, callsOut: compiler.callsOut, reachesOthers };
    });
    const { template, reads, callsOut, reachesOthers } = made;
    const source = (): string => fill(typeof template === "function" ? templateOf(template()) : template, filled);
    return { source, reads, callsOut, reachesOthers };
  }

  private checkUse(action: string, hasTarget: boolean, from: Body): void {
    const { actions } = this.rules;
    const used = actions.get(action);
    if (!used && !this.host.usable.has(action)) {
      throw new NotationError(unknownName("action", action, [...actions.keys(), ...this.host.usable.keys()]));
    }
    if (!hasTarget && used?.aim !== "self") {
      throw new NotationError(`${action} needs a target, and there is none here. Use { each: enemies, do: … }.`);
    }
    if ([...actionsReached(action, (name) => actions.get(name)?.steps)].some((name) => actions.get(name) === from))
      throw new NotationError(`${from.name} comes back to itself through \`use\`, and would never end.`);
  }

  /** Looks for mistakes in the bodies that `isWanted`, whether or not they are in play. */
  check(isWanted: (body: Body) => boolean, complain: Complain): Reads {
    const reads = new Reads();
    for (const { body, event } of this.bodies) {
      if (!isWanted(body)) continue;
      if (event !== undefined && !this.raised.has(event)) {
        const names = Array.from(this.raised.keys(), (name) => `on_${name}`);
        const meant = nearestName(`on_${event}`, names);
        const advice = meant ? `Did you mean "${meant}"?` : `The events are ${names.join(", ")}.`;
        complain(
          body.path,
          `nothing raises the event "on_${event}". ${advice} A step raises one with { event: ${event} }.`,
        );
        continue;
      }
      const links: Links = {
        use: (action, hasTarget) => `${this.checkUse(action, hasTarget, body)}`,
        raise: () => () => "",
      };
      reads.add(this.compileBody(body, event, links, complain).reads);
    }
    return reads;
  }

  /** Compiles these bodies, the traits in play, and all that they lead to. */
  compile(wanted: readonly Body[], complain: Complain, traced: boolean): Compiled<M> {
    const { host, rules } = this;
    const reads = new Reads();
    const done = new Map<Body, Done>();
    const actions = new Set(wanted);
    const events = new Set(host.events.keys());
    const reachOthers = new Set<string>();
    const uses = new Set<string>();
    const listeners = (event: string): [string, Body][] =>
      this.bodies.filter((one) => one.event === event && done.has(one.body)).map(({ body }) => [body.name, body]);
    const nameOf = (event: string): string => `event${[...events].indexOf(event)}`;
    const linksFrom = (body: Body): Links => ({
      use: (action, hasTarget) => {
        this.checkUse(action, hasTarget, body);
        const used = rules.actions.get(action);
        if (used) return `action${[...actions.add(used)].indexOf(used)}(self, target)`;
        uses.add(action);
        return `if (${host.code.ref(host.usable.get(action))}(self, target)) fight.changes++`;
      },
      raise: (event, who, other, locals) => {
        events.add(event);
        return () =>
          host.raised(event, who) +
          (listeners(event).length > 0 ? this.raising(event, `${nameOf(event)}(${who}, ${other});`, locals) : "");
      },
    });
    for (let size = -1; size < done.size; ) {
      size = done.size;
      for (const { body, event } of this.bodies) {
        const isLive = event === undefined ? actions.has(body) : events.has(event) && host.isInPlay(body.name);
        if (!isLive || done.has(body)) continue;
        const own = this.compileBody(body, event, linksFrom(body), complain, traced);
        done.set(body, own);
        reads.add(own.reads);
        if (event !== undefined && own.reachesOthers) reachOthers.add(event);
      }
    }
    // One that may set off such a trait is no better.
    for (const event of reachOthers.size > 0 ? events : [])
      if (listeners(event).some(([, body]) => done.get(body)?.callsOut)) reachOthers.add(event);
    const link = (): Linked<M> => {
      const live = new Set(this.bodies.filter(({ body }) => done.has(body)).map(({ event }) => event));
      const heard = [...events].filter((event) => live.has(event));
      const own = heard.filter((event) => host.events.has(event));
      const define = (name: string, source: string): string =>
        `const ${name} = (self, target) => { const fight = self.fight;\n${source}\n};`;
      const cases = wanted.map(
        (body, index) => `case ${index}: return action${[...actions].indexOf(body)}(self, target);`,
      );
      const listenerOf = (event: string): string => {
        const hears = listeners(event).map(([trait]) => host.has(trait));
        const facts = `{ reachesOthers: ${reachOthers.has(event)}, isHeardBy: (self) => ${hears.join(" || ")} }`;
        return `Object.assign(${this.entry(event, nameOf(event))}, ${facts})`;
      };
      const source = [
        "const line = undefined;",
        ...[...actions].map((body, index) => define(`action${index}`, (done.get(body) as Done).source())),
        ...heard.map((event) => define(nameOf(event), this.listening(event, listeners(event), done))),
        `return [(body, self, target) => { switch (body) { ${cases.join(" ")} } }, [${own.map(listenerOf)}]];`,
      ];
      const [run, handlers] = host.code.build<[Linked<M>["run"], Listener<M>[]]>(source.join("\n"));
      return { run, events: new Map(own.map((event, index) => [event, handlers[index]])) };
    };
    return { reads, bodies: [...done.keys()], uses: [...uses], link };
  }

  private register(name: string): string {
    return `fight.values[${this.registers.get(name)}]`;
  }

  /** A step hands its names to the traits, and takes back what they made of them. */
  private raising(event: string, call: string, locals: ReadonlyMap<string, Local>): string {
    const shared = [...this.shared(event)];
    const give = shared.map(
      ([name, { isSet }]) => `${this.register(name)} = ${locals.get(name)?.source ?? numeral(isSet ? 0 : Number.NaN)};`,
    );
    const take = shared.flatMap(([name]) =>
      locals.has(name) ? `${locals.get(name)?.source} = ${this.register(name)};` : [],
    );
    return [...give, call, ...take].join(" ");
  }

  /** When the game raises an event, the names that only a step would give have no value. */
  private entry(event: string, handler: string): string {
    const unset = [...this.shared(event)].flatMap(([name, { isSet }]) =>
      isSet ? [] : `${this.register(name)} = NaN;`,
    );
    return unset.length === 0
      ? handler
      : `(self, target) => { const fight = self.fight; ${unset.join(" ")} ${handler}(self, target); }`;
  }

  private listening(event: string, listeners: readonly [string, Body][], done: ReadonlyMap<Body, Done>): string {
    const { host, rules } = this;
    const shared = [...this.shared(event)];
    const traits = listeners.map(([trait, body]) => {
      const mayReturn = [...(rules.traits.get(trait)?.values() ?? [])].some((other) => done.get(other)?.callsOut);
      const running = `self.running[${[...rules.traits.keys()].indexOf(trait)}]`;
      const steps = (done.get(body) as Done).source();
      const guarded = mayReturn ? `${running} = 1; ${steps} ${running} = 0;` : steps;
      const count = `if (fight.changes !== changes) { ${host.count(trait)} }`;
      return `if (${host.has(trait)}${mayReturn ? ` && ${running} === 0` : ""}) { const changes = fight.changes; ${guarded} ${count} }`;
    });
    return [
      ...shared.map(([name, { source }]) => `let ${source} = ${this.register(name)};`),
      ...traits,
      ...shared.map(([name, { source }]) => `${this.register(name)} = ${source};`),
    ].join("\n");
  }
}
