import { isMapping, leaves, type Mapping, type Value, valueAt } from "../../diagnostics/data.js";
import { type Combatant, listEntries, sideNames } from "../../kernel/contract.js";
import { mostMembers } from "../../kernel/setup.js";
import { planFight } from "../../metrics/plan.js";
import { playedSheet } from "../../scenario/paths.js";
import type { Scenario } from "../../scenario/scenario.js";
import { describePath } from "../../scenario/values.js";
import { systemOf } from "../../systems/registry.js";
import { differingKeys, type Key, matchMembers, type Slot } from "./members.js";

/** One way in which the two sides differ. */
export interface Difference {
  /** As `--set` takes it, on the first side if that has it. A whole member's ends at its name. */
  readonly path: string;
  /** On the first side and on the second. */
  readonly values: readonly [Value, Value];
  /** Of a sheet: its slot, and its key unless it is the whole member. */
  readonly slot?: Slot;
  readonly key?: Key;
  /** Of a sheet's `traits`, the one that it is about. */
  readonly trait?: string;
}

/** A fight whose result is known without play, and the differences that lead from it to the real one. */
export interface Start {
  readonly scenario: Scenario;
  readonly differences: readonly Difference[];
  pathOf(slot: Slot): string;
  /** The fight with only these differences, reached by changing this side. A side may be empty. */
  fight(side: 0 | 1, own: ReadonlySet<Difference>): Scenario;
}

export function withValue(mapping: Mapping, [key, ...rest]: Key, value: unknown): Mapping {
  const inner = rest.length > 0 ? withValue((valueAt(mapping, [key]) ?? {}) as Mapping, rest, value) : value;
  const isEmpty = inner === undefined || (rest.length > 0 && Object.keys(inner as Mapping).length === 0);
  return Object.fromEntries([
    ...Object.entries(mapping).filter(([other]) => other !== key),
    ...(isEmpty ? [] : [[key, inner]]),
  ]);
}

/** How many members an entry has, or the dice for that. */
export function sizeOf(sheet: Combatant | undefined): Value {
  return sheet ? (sheet.count ?? mostMembers(sheet)) : 0;
}

/** One side of a fight, made a copy of the other, and then given back its own ways a few at a time. */
export class Mirror implements Start {
  readonly scenario: Scenario;
  readonly differences: readonly Difference[];
  private readonly slots: readonly Slot[];
  private readonly order: Difference | undefined;

  /** With `fairField`, whatever the field gives to a side is known to go to both alike. */
  constructor(scenario: Scenario, fairField: boolean) {
    this.scenario = scenario;
    this.slots = matchMembers(scenario);
    const [first, second] = ([0, 1] as const).map((side) => this.lineUp(side).filter(([a, b]) => a && b));
    const path = `sides.${scenario.sides[0].name}`;
    this.order = first.every((slot, place) => slot === second[place]) ? undefined : { path, values: [null, null] };
    this.differences = [
      ...this.slots.flatMap((slot) => this.differencesIn(slot)),
      ...(this.order ? [this.order] : []),
      ...(fairField ? [] : this.fieldDifferences()),
    ];
  }

  pathOf(slot: Slot): string {
    const side = slot[0] ? 0 : 1;
    return `sides.${this.scenario.sides[side].name}.${slot[side]?.name}`;
  }

  private differencesIn(slot: Slot): Difference[] {
    const [a, b] = slot;
    if (!a || !b) return [{ path: this.pathOf(slot), values: [sizeOf(a), sizeOf(b)], slot }];
    const [first, second] = [a, b].map((sheet) => playedSheet(this.scenario, sheet));
    const traits = [...new Set([...(a.traits ?? []), ...(b.traits ?? [])])].filter(
      (trait) => !(a.traits?.includes(trait) && b.traits?.includes(trait)),
    );
    return differingKeys(this.scenario, a, b).flatMap((key): Difference[] => {
      const path = [this.pathOf(slot), ...key].join(".");
      if (key[0] !== "traits" || traits.length === 1) {
        return [
          {
            path,
            values: [(valueAt(first, key) ?? null) as Value, (valueAt(second, key) ?? null) as Value],
            slot,
            key,
          },
        ];
      }
      const has = (sheet: Combatant, trait: string): boolean => sheet.traits?.includes(trait) ?? false;
      return traits.map((trait) => ({
        path: `${path}.${trait}`,
        values: [has(a, trait), has(b, trait)],
        slot,
        key,
        trait,
      }));
    });
  }

  /** The keys of the scenario that name a side or a combatant, as an ambush does. */
  private fieldDifferences(): Difference[] {
    const { scenario } = this;
    const names = new Set<unknown>([...sideNames(scenario), ...listEntries(scenario).map(({ sheet }) => sheet.name)]);
    const mentions = (value: unknown): boolean =>
      Array.isArray(value)
        ? value.some(mentions)
        : isMapping(value)
          ? [...leaves(value)].some(([, inner]) => mentions(inner))
          : names.has(value);
    return Object.entries(scenario.field)
      .filter(([path, value]) => mentions(value) && describePath(scenario, path).kind !== "choice")
      .map(([path, value]) => ({ path, values: [value as Value, null] }));
  }

  /** Every slot in one side's listed order. One that only the other side fills follows the slot that it follows there. */
  private lineUp(side: 0 | 1): Slot[] {
    const listed = (of: number): Slot[] =>
      this.scenario.sides[of].combatants.map((sheet) => this.slots.find((slot) => slot[of] === sheet) as Slot);
    const line = listed(side);
    const others = listed(1 - side);
    for (const [place, slot] of others.entries())
      if (!slot[side]) line.splice(line.indexOf(others[place - 1]) + 1, 0, slot);
    return line;
  }

  /** The sheet in a slot of the changing side, if anyone stands there. */
  private sheetIn(slot: Slot, side: 0 | 1, own: ReadonlySet<Difference>): Combatant | undefined {
    const [mine, theirs] = [slot[side], slot[1 - side]];
    const differences = this.differences.filter((difference) => difference.slot === slot);
    const copy = theirs && this.copyOf(theirs, side);
    if (differences.every((difference) => own.has(difference))) return mine;
    if (!mine || !copy || !differences.some((difference) => own.has(difference))) return copy;
    // What only one sheet writes, though both play it alike, stays written: it may hold a derived value in place.
    const written = Object.entries({ ...copy, ...mine }).map(([key, value]) => [
      key,
      isMapping(value) ? { ...(valueAt(copy, [key]) as Mapping), ...(value as Mapping) } : value,
    ]);
    return differences.reduce((sheet, difference) => {
      const { key = [], trait } = difference;
      const source = own.has(difference) ? mine : copy;
      if (trait === undefined) return withValue(sheet, key, valueAt(source, key));
      const others = ((sheet as Combatant).traits ?? []).filter((other) => other !== trait);
      return withValue(sheet, key, source.traits?.includes(trait) ? [...others, trait] : others);
    }, Object.fromEntries(written) as Mapping) as Combatant;
  }

  /** A member of the other side under its match's name, and with its allies' names changed likewise. */
  private copyOf(sheet: Combatant, side: 0 | 1): Combatant {
    const renamed = (name: string): string => {
      const slot = this.slots.find((each) => each[1 - side]?.name === name);
      return slot ? (slot[side]?.name ?? `${name} (mirror)`) : name;
    };
    const { name, policy } = sheet;
    if (typeof policy !== "object") return { ...sheet, name: renamed(name) };
    const entries = policy.map((entry) =>
      typeof entry === "object" && entry.target ? { ...entry, target: renamed(entry.target) } : entry,
    );
    return { ...sheet, name: renamed(name), policy: entries };
  }

  /** The fight in which one side has these differences, and is otherwise a copy of its enemy. That side may be empty. */
  fight(side: 0 | 1, own: ReadonlySet<Difference>): Scenario {
    const { scenario } = this;
    if (own.size === this.differences.length) return scenario;
    const line = this.lineUp(this.order && own.has(this.order) ? side : side === 0 ? 1 : 0);
    const combatants = line.flatMap((slot) => this.sheetIn(slot, side, own) ?? []);
    const { fieldDefaults } = systemOf(scenario);
    const evened = this.differences.filter((each) => !each.slot && each !== this.order && !own.has(each));
    const field = evened.reduce(
      (rest, { path }) => withValue(rest, [path], valueAt(fieldDefaults, [path])),
      scenario.field,
    );
    const changed = { ...scenario.sides[side], combatants };
    return { ...scenario, field, sides: side === 0 ? [changed, scenario.sides[1]] : [scenario.sides[0], changed] };
  }
}

/** A mix of two valid sheets need not be valid: a policy may name a weapon that is not carried. */
export function isPlayable(scenario: Scenario): boolean {
  if (scenario.sides.some(({ combatants }) => combatants.length === 0)) return true;
  const system = systemOf(scenario);
  let isValid = listEntries(scenario).every(({ sheet }) => system.sheetSchema.safeParse(sheet).success);
  if (isValid) {
    planFight(system, scenario, () => {
      isValid = false;
    });
  }
  return isValid;
}
