/** Puts a compiled scenario together. */

import type { Chance } from "../chance/chance.js";
import { Reads } from "../language/formula.js";
import type { Compiled } from "../language/program.js";
import type { Compilation } from "./compilation.js";
import type { Advice, Game, Observed, Repertoire } from "./contract.js";
import { type Counts, listOf, type MetricOptions } from "./counts.js";
import { hpLeft, type Observer, Status } from "./fight.js";
import { Group } from "./group.js";
import type { Line } from "./model.js";
import {
  Aim,
  type Fight,
  type Mechanics,
  type Member,
  type Needs,
  type Policy,
  type Profile,
  type Stage,
  type Team,
} from "./model.js";
import { Narrator } from "./narrator.js";
import { type Door, type Plan, PlayedFight } from "./rounds.js";
import { createHolder, merge, record, sizeLists } from "./state.js";
import { watching } from "./watching.js";
import { spoken, when } from "./words.js";
import type { Written } from "./written.js";

/** Something that a member has left, which is worth showing at the door of each of several fights. */
export interface Supply<M> extends Pick<MetricOptions, "family" | "label"> {
  has(entry: number): boolean;
  read(member: M): number;
}

/** What a game has worked out, once its policies are read and its written rules compiled. */
export interface Parts<M extends Member> {
  readonly mechanics: Mechanics<M>;
  readonly stages: readonly Stage[];
  /** What the game adds to `needs`, to the fight and to each team. The same keys every time. */
  readonly needs?: object;
  fixed(newGroup: () => Group<M>): object;
  fixedTeam?(newGroup: () => Group<M>): object;
  /** Makes each entry's `choose`. It is put off until a fight is wanted, since many scenarios are only checked. */
  chooser(entry: number): Policy<M>["choose"];
  readonly gauges?: readonly { read(member: M): number; max(entry: number): number }[];
  readonly supplies?: readonly Supply<M>[];
  /** Whether a saved state can swap the members of one entry, if it swaps the fields of kind `member` too. */
  readonly isSymmetric: boolean;
  readonly party?: 0 | 1;
  /** Adds the warnings that take a search. Playing needs none, so it is put off until they are wanted. */
  warn?(): void;
  /** `reads` is what the lines read that could have mattered, if that is less than all. */
  advise(observed: Observed): Advice & { readonly reads?: Reads };
  repertoire(entry: number): Repertoire;
}

/** All that the policies and the written rules in play turn out to do. */
export class Assembly<M extends Member> {
  readonly compiled: Compiled<M>;
  readonly reads: Reads;
  readonly pairsOff: boolean;

  constructor(
    private readonly context: Compilation,
    private readonly profiles: readonly Profile[],
    private readonly policies: readonly Policy<M>[],
    private readonly written: Written<M>,
  ) {
    this.compiled = written.compile(policies.map(({ lines }) => lines));
    this.reads = this.readsOf(() => true);
    this.pairsOff = policies.some(
      ({ lines }, entry) =>
        context.sizes[1 - profiles[entry].listed.side] > 1 &&
        lines.some(({ aim, action }) => aim === Aim.Nearest && action.aim !== "nobody"),
    );
  }

  /** What the rules read, and those lines of each entry's policy that pass a test. */
  readsOf(counts: (line: Line<M>, entry: number) => boolean): Reads {
    const all = new Reads();
    const parts = new Set([this.compiled.reads, this.context.reads, this.written.names.reads]);
    for (const { reads } of this.policies) parts.add(reads);
    this.policies.forEach(({ lines }, entry) => {
      for (const line of lines) {
        if (!counts(line, entry)) continue;
        for (const { reads } of line.conditions) parts.add(reads);
        if (line.action.written?.only) parts.add(line.action.written.only.reads);
      }
    });
    for (const part of parts) all.add(part);
    return all;
  }

  /** Whether a trait in play listens to this event. */
  hears(event: string): boolean {
    return this.compiled.bodies.some(({ path }) => path[1] === "traits" && path[3] === `on_${event}`);
  }

  /** `readsMaxHp` is whether the game's own rules do, in this fight. */
  game(parts: Parts<M>, readsMaxHp: boolean): Game {
    const { context, profiles, policies, written, reads } = this;
    const { conditions } = written.game;
    const counters = written.names.counters.filter(({ index }) => index >= 0);
    const curves = counters.filter(({ rule }) => rule.curve);
    const needs: Needs = merge(parts.needs ?? {}, {
      conditionCount: conditions?.known.length ?? 0,
      hasConditions: Boolean(conditions?.possible),
      hasStartEvent: this.hears("start"),
      hasArrivals: profiles.some(({ arrives }) => arrives),
      pairsOff: this.pairsOff,
      readsMaxHp:
        readsMaxHp ||
        reads.changed.has("hp") ||
        written.names.reads.names.has("hp") ||
        ["max_hp", "hp_fraction"].some((name) => reads.names.has(name)) ||
        policies.some(({ lines }) => lines.some(({ aim }) => aim > Aim.Self)),
    });
    const plan: Plan<M> = {
      stages: parts.stages,
      doors: parts.stages.map((stage, index) => (stage.slots ? this.doorsOf(stage, index, parts.supplies) : [])),
      rests: parts.stages.map((_, index) => written.numberOf(written.rests[index])),
      gauges: [
        ...(parts.gauges ?? []).map(({ read }) => read),
        ...curves.map(
          ({ index }) =>
            (member: M) =>
              member.counters[index],
        ),
      ],
      isSymmetric: parts.isSymmetric && !counters.some(({ rule }) => rule.per_target),
      notes: (member) =>
        counters.flatMap(({ name, index, rule }) =>
          when(member.counters[index] && !rule.per_target, `${spoken(name)} ${member.counters[index]}`),
        ),
    };
    const withChoosers = new Set<Policy<M>>();
    return {
      entries: profiles.map(({ hpLimit, entry, counters: ranges }) => ({
        hpLimit,
        gaugeRanges: [
          ...(parts.gauges ?? []).map(({ max }) => ({ min: 0, max: max(entry) })),
          ...curves.map(({ index }) => ranges[index]),
        ],
        policy: policies[entry].entries,
        preset: policies[entry].preset,
      })),
      lastSpecialRound: reads.lastSpecialRound,
      party: parts.party,
      warnings: () => {
        parts.warn?.();
        return context.warnings;
      },
      heldTraits: written.heldTraits(),
      createFight: (chance, counts, observer, isWatched) => {
        for (const [entry, policy] of policies.entries()) {
          if (!withChoosers.has(policy)) policy.choose = parts.chooser(entry);
          withChoosers.add(policy);
        }
        return this.createFight(parts, needs, plan, chance, counts, observer, isWatched) as Fight<Member>;
      },
      advise: (observed) => {
        const advice = parts.advise(observed);
        return {
          rulesUsed: () => [...this.rulesUsed(advice.reads), ...advice.rulesUsed()],
          likelyCause: (symptom) =>
            (symptom.kind === "never_fired" && policies[symptom.entry].obstacles[symptom.line]) ||
            advice.likelyCause(symptom),
        };
      },
      repertoire: (entry) => {
        const [own, added] = [
          parts.repertoire(entry),
          written.repertoire(entry, context.sizes[1 - profiles[entry].listed.side]),
        ];
        return {
          moves: [...own.moves, ...added.moves],
          conditions: [...new Set([...own.conditions, ...added.conditions])],
        };
      },
      names: () => written.names.list(),
    };
  }

  private doorsOf(stage: Stage, fight: number, supplies: readonly Supply<M>[] = []): Door<M>[] {
    const { scoreboard } = this.context;
    const hp: Supply<M> = { family: "hp_before", label: "hp on going in", has: () => true, read: hpLeft };
    return stage.profiles
      .filter(({ listed }) => listed.side === 0)
      .map((profile) => {
        const { entry } = profile;
        const { slot, members } = scoreboard.inFight(fight, entry, {
          family: "fell_rate",
          label: "went down there",
          unit: "share",
        });
        stage.falls[entry] = slot;
        const left = [hp, ...supplies.filter(({ has }) => has(entry))].map(({ family, label, read }) => ({
          slot: scoreboard.inFight(fight, entry, { family, label, unit: "amount" }).slot,
          read,
        }));
        return { profile, members, left };
      });
  }

  private rulesUsed(reads = this.reads): string[] {
    const { context, profiles, written, compiled } = this;
    const read = [...reads.names].flatMap((name) =>
      name.startsWith("rules.")
        ? name.slice("rules.".length)
        : ["numbers", "tables", "counters"].map((key) => `${key}.${name}`),
    );
    const targets = [0, 1].flatMap((side) =>
      when(
        context.sizes[1 - side] > 1 &&
          profiles.some(({ listed }) => listed.side === side && listed.sheet.target === undefined),
        `default_target.${side === 0 ? "first" : "second"}_side`,
      ),
    );
    const actions = compiled.bodies.flatMap(({ path, name }) => when(path[1] === "actions", `actions.${name}`));
    return [...read, ...targets, ...actions, ...written.liveTraits().map((name) => `traits.${name}`)];
  }

  private createFight(
    parts: Parts<M>,
    needs: Needs,
    plan: Plan<M>,
    dice: Chance,
    counts: Counts,
    observer?: Observer,
    isWatched = false,
  ): Fight<M> {
    const { context, profiles, policies, written } = this;
    const { mechanics } = parts;
    const { state } = mechanics;
    const narrator = observer && new Narrator(observer, dice);
    const { run, events } = written.link(narrator !== undefined);
    const on = record(Object.keys(written.game.events).map((event) => [event, events.get(event)]));
    const chance = narrator?.chance ?? dice;
    const values = listOf(written.valueCount, 0);
    const newGroup = (): Group<M> => new Group(context.sizes[0] + context.sizes[1]);
    const teams = context.setup.sides.map(({ name }, side) =>
      createHolder<Team<M>>(state.team, {
        name,
        side,
        members: [],
        standing: newGroup(),
        ...parts.fixedTeam?.(newGroup),
      }),
    );
    const fight = createHolder<PlayedFight<M>>(
      state.fight,
      {
        stage: plan.stages[0],
        narrator,
        chance,
        counts,
        needs,
        mechanics,
        values,
        on,
        run,
        plan,
        gauges: plan.gauges,
        teams,
        first: teams[0],
        second: teams[1],
        candidates: newGroup(),
        equals: newGroup(),
        gathered: newGroup(),
        veterans: newGroup(),
        ...parts.fixed(newGroup),
      },
      PlayedFight,
    );
    const { members } = fight;
    for (const profile of profiles) {
      const { side, count, sheet } = profile.listed;
      const { entry } = profile;
      const firstEffects = written.game.conditions?.effects(profile.conditions) ?? { bits: 0 };
      for (let ordinal = 0; ordinal < count; ordinal++) {
        const [allies, enemies] = [teams[side], teams[1 - side]];
        const name = count > 1 ? `${sheet.name} ${ordinal + 1}` : sheet.name;
        const [index, seat, hpParts] = [members.length, allies.members.length, profile.hp[ordinal] ?? profile.hp[0]];
        const running = new Uint8Array(written.traitCount);
        const fixed = {
          fight,
          allies,
          enemies,
          profile,
          policy: policies[entry],
          needs,
          entry,
          side,
          index,
          seat,
          ordinal,
          firstAction: profile.slots.actions[0] ?? 0,
          firstFired: profile.firstFired,
          firstFight: profile.fights[0],
          name,
          hpParts,
          firstEffects,
          running,
          next: undefined,
        };
        const { fields, base } = isWatched ? watching(state.member) : { fields: state.member, base: Object };
        const member = createHolder<M>(fields, fixed, base);
        sizeLists(state.member, member);
        [member.status, member.maxHp] = [Status.Absent, profile.hpLimit];
        members.push(member);
        allies.members.push(member);
      }
    }
    sizeLists(state.fight, fight);
    fight.prepare();
    return fight;
  }
}
