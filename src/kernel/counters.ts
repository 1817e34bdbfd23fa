/** A designer's counters. One that nothing in the fight mentions takes no room in it. */

import { attempt } from "../diagnostics/problem.js";
import { numeral } from "../language/code.js";
import { compileFormula } from "../language/compile.js";
import type { Reads } from "../language/formula.js";
import { FUNCTIONS } from "../language/runtime.js";
import type { Variable, Vocabulary, Whose } from "../language/vocabulary.js";
import type { CounterRule } from "./common-rules.js";
import type { Compilation } from "./compilation.js";
import { Status } from "./fight.js";
import type { CounterRange, Member, Profile } from "./model.js";
import { merge } from "./state.js";

type Holder = Pick<Member, "profile" | "maxHp">;

interface Bound {
  readonly constant: number | undefined;
  readonly readsHp: boolean;
  of(member: Holder): number;
}

const LIMIT = 1_000_000_000;
const floor = FUNCTIONS.get("floor")?.apply as (value: number) => number;
const RESTRICTIONS = {
  noDice: "a counter's start and bounds have no dice. Roll it in `on_start`.",
  noTarget: "a counter's start and bounds have no target.",
};

function setCounter(member: Member, index: number, value: number, min: number, max: number): boolean {
  const bounded = Math.min(max, Math.max(min, value));
  if (member.counters[index] === bounded || member.status !== Status.Fighting) return false;
  member.counters[index] = bounded;
  return true;
}

export class Counter {
  /** Its place in each member's list, once something has mentioned it. */
  index = -1;
  private bounds: Readonly<Record<"start" | "min" | "max", Bound>> | undefined;

  constructor(
    readonly name: string,
    readonly rule: CounterRule,
    private readonly context: Compilation,
    private readonly profiles: readonly Profile[],
    private readonly vocabulary: Vocabulary<Holder>,
    private readonly reads: Reads,
  ) {}

  /** The range of each entry. */
  ranges(): CounterRange[] {
    this.bounds ??= { start: this.bound("start"), min: this.bound("min"), max: this.bound("max") };
    const { start, min, max } = this.bounds;
    const carries = !this.rule.per_target && (this.rule.carries ?? true);
    return this.profiles.map((profile) => {
      const range = { min: LIMIT, max: -LIMIT, carries };
      const varies = !profile.isHpFixed && [start, min, max].some(({ readsHp }) => readsHp);
      for (let maxHp = varies ? 1 : profile.hpLimit; maxHp <= profile.hpLimit; maxHp++) {
        const [first, least, most] = [start, min, max].map(({ of }) => of({ profile, maxHp }));
        if (maxHp === profile.hpLimit) this.checkOrder(first, least, most, profile);
        [range.min, range.max] = [Math.min(range.min, least, most), Math.max(range.max, least, most)];
      }
      const startOf = (member: Holder): number => Math.min(Math.max(start.of(member), min.of(member)), max.of(member));
      const fixed = startOf({ profile, maxHp: profile.hpLimit });
      return merge(range, { start: varies ? startOf : () => fixed });
    });
  }

  allot(): number {
    if (this.index < 0) {
      this.index = this.profiles[0].counters.length;
      const copies = this.rule.per_target ? this.context.sizes[0] + this.context.sizes[1] : 1;
      for (const [entry, range] of this.ranges().entries())
        this.profiles[entry].counters.push(...Array(copies).fill(range));
    }
    return this.index;
  }

  variable<M>(isClosed: () => boolean): Variable<M> {
    const place = ({ other }: Whose): string =>
      `${isClosed() ? Math.max(0, this.index) : this.allot()}${this.rule.per_target ? ` + ${other}.index` : ""}`;
    return {
      meaning: this.rule.description ?? "A counter.",
      needsTarget: this.rule.per_target,
      source: (whose) => `${whose.who}.counters[${place(whose)}]`,
      writeSource: (whose, value) => {
        const at = place(whose);
        const ends = [this.bounds?.min, this.bounds?.max].map((bound) =>
          bound && bound.constant === undefined ? whose.code.call(bound.of, whose.who) : numeral(bound?.constant ?? 0),
        );
        return whose.code.call(setCounter, whose.who, at, value, ...ends);
      },
    };
  }

  private bound(key: "start" | "min" | "max"): Bound {
    const { context, name } = this;
    const path = ["rules", "counters", name, key];
    const compile = (): ReturnType<typeof compileFormula<Holder>> =>
      compileFormula(String(this.rule[key] ?? 0), this.vocabulary, RESTRICTIONS);
    const formula = attempt(compile, path, context.complain) ?? compileFormula<Holder>("0", this.vocabulary);
    this.reads.add(formula.reads);
    const read = formula.constant === undefined ? formula.build() : (): number => formula.constant as number;
    const of = (member: Holder): number => {
      const value = floor(read(member, member));
      if (Number.isNaN(value) && member.maxHp === member.profile.hpLimit)
        context.complain(path, "this divides by zero.");
      return Math.max(-LIMIT, Math.min(LIMIT, value)) | 0;
    };
    const [profile] = this.profiles;
    const constant = formula.constant === undefined ? undefined : of({ profile, maxHp: profile.hpLimit });
    return { constant, of, readsHp: formula.reads.names.has("hp") || formula.reads.names.has("max_hp") };
  }

  private checkOrder(start: number, min: number, max: number, { listed }: Profile): void {
    const { complain } = this.context;
    const path = ["rules", "counters", this.name];
    if (min > max) complain([...path, "max"], `max (${max}) is below min (${min}) for ${listed.sheet.name}.`);
    else if (typeof this.rule.start === "number" && typeof this.rule.max === "number" && start > max) {
      this.context.warn(`The counter ${this.name} starts at ${max}, its max, and not at ${start}.`);
    }
  }
}
