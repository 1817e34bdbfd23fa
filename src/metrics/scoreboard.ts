import { oncePerText } from "../diagnostics/reuse.js";
import type { Combatant, Listed, RuleSystem, Setup } from "../kernel/contract.js";
import type { EntrySlots, MetricOptions, Scoreboard, Slot } from "../kernel/counts.js";
import { NO_SLOT } from "../kernel/counts.js";
import { fightsOf, sideNames } from "../kernel/setup.js";
import { Flag } from "./flags.js";
import type { MetricInfo } from "./metric.js";

/** Holds the round in which a trial ended. It comes straight after the flags. */
export const ROUNDS_SLOT: Slot = Flag.Count;

/** A metric is Σ top / Σ bottom over all trials, or Σ top / (trials × per) where it has no bottom. */
export interface Metric extends MetricInfo {
  readonly top: Slot;
  readonly bottom: Slot;
  readonly per: number;
  /** Set on a quantile of the top, in place of a ratio. */
  readonly quantile?: number;
  readonly sampledOnly?: boolean;
}

export interface SlotInfo {
  /** The key under which a tally stores it. Shards hold these names, so they never change. */
  readonly name: string;
  /** The slot that it is divided by. */
  readonly bottom: Slot;
  /** Whether the bottom is the total of this slot and its fellows, and so is counted by the engine. */
  readonly partOfBottom: boolean;
}

/** What is read from each member when a fight ends. */
export interface FateSlots {
  readonly down: Slot;
  readonly fled: Slot;
  readonly surrendered: Slot;
  readonly hpLeft: Slot;
}

interface Declared extends Pick<Metric, "top" | "bottom" | "per"> {
  readonly describe: () => Definition;
}

type Definition = Omit<Metric, "name" | "top" | "bottom" | "per">;

/** What every game counts, which follows from little but the names in a fight. */
interface Common {
  readonly key: string;
  readonly slots: readonly SlotInfo[];
  readonly declared: ReadonlyMap<string, Declared>;
  readonly fates: FateSlots[];
  readonly entrySlots: EntrySlots[];
  readonly came: Slot[];
}

/** What is counted in a fight. */
export class Book {
  private described: readonly Metric[] | undefined;

  constructor(
    readonly slots: readonly SlotInfo[],
    private declared: readonly ReadonlyMap<string, Declared>[],
  ) {}

  /** By family, and within one in the order declared. The long lists come last. Playing needs none of them. */
  get metrics(): readonly Metric[] {
    if (this.described) return this.described;
    const families = new Map<string, Metric[]>();
    for (const declared of this.declared) {
      declared.forEach(({ describe, top, bottom, per }, name) => {
        const metric = Object.assign(describe(), { name, top, bottom, per });
        if (!families.get(metric.family)?.push(metric)) families.set(metric.family, [metric]);
      });
    }
    const lateness = (family: string): number => ["action_share", "rule"].indexOf(family);
    const ordered = [...families].sort(([a], [b]) => lateness(a) - lateness(b)).map(([, own]) => own);
    this.declared = [];
    this.described = ([] as Metric[]).concat(...ordered);
    return this.described;
  }
}

/** The variants of an experiment mostly count the same things. */
let latest: { readonly common: Common; readonly declared: Map<string, Declared>; readonly book: Book } | undefined;

/** A text that has been a key before is found far sooner than a new one. */
const ruleName = oncePerText((name) => `rule.${name}`);

const QUANTILES = [
  ["median", 0.5, "Rounds, median"],
  ["p10", 0.1, "Rounds, 10th percentile"],
  ["p90", 0.9, "Rounds, 90th percentile"],
] as const;

/** The metrics of every game, followed by those that a system declares. */
export class MetricBook implements Scoreboard {
  readonly fates: FateSlots[] = [];
  readonly firstLines: number[] = [];
  policyLines = 0;
  private slots: SlotInfo[] = [];
  private readonly entrySlots: EntrySlots[] = [];
  private readonly came: Slot[] = [];
  private readonly common: Common;
  /** By name, those that are not common. Each is described only if the book before did not have the same. */
  private declared = new Map<string, Declared>();

  private readonly doors = new Map<string, Slot>();

  constructor(
    system: RuleSystem,
    private readonly setup: Setup,
    private readonly entries: readonly Listed<Combatant>[],
  ) {
    const listed = entries.map(({ sheet, count }) => [sheet.name, count, this.alwaysComes(sheet)]);
    const fights = setup.fights?.map(({ name }) => name);
    const key = JSON.stringify([system.id, system.actions, sideNames(setup), fights, listed]);
    if (latest?.common.key === key) {
      this.common = latest.common;
      ({ fates: this.fates, entrySlots: this.entrySlots, came: this.came } = this.common);
    } else {
      this.declareFight(setup);
      for (const index of entries.keys()) this.declareEntry(index, system.actions);
      const { slots, declared, fates, entrySlots, came } = this;
      this.common = { key, slots, declared, fates, entrySlots, came };
      this.declared = new Map();
    }
    this.slots = [...this.common.slots];
  }

  close(): Book {
    const { common, slots, declared } = this;
    const known = latest?.common === common ? latest.book.slots : [];
    const isSame = known.length === slots.length && known.every(({ name }, slot) => name === slots[slot].name);
    if (!latest || !isSame) latest = { common, declared, book: new Book(slots, [common.declared, declared]) };
    this.declared = latest.declared;
    this.slots = latest.book.slots as SlotInfo[];
    return latest.book;
  }

  entry(entry: number): EntrySlots {
    return this.entrySlots[entry];
  }

  policy(entry: number, lines: number): number {
    this.firstLines[entry] = this.policyLines;
    this.policyLines += lines;
    return this.firstLines[entry];
  }

  rule(name: string, label: string): Slot {
    return this.counted(ruleName(name), () => ({ family: "rule", label, unit: "amount" }));
  }

  perMember(entry: number, options: MetricOptions): Slot {
    const { sheet, count } = this.entries[entry];
    return this.counted(`${options.family}.${sheet.name}`, () => this.owned(entry, options), this.came[entry], count);
  }

  fight(index: number): { reached: Slot; cleared: Slot } {
    const fight = this.setup.fights?.[index].name;
    const share = (family: string, label: string): Slot =>
      this.counted(`${family}.${fight}`, () => ({ family, label: `${fight}: ${label}`, unit: "share", fight }));
    return { reached: share("reached_rate", "reached"), cleared: share("cleared_rate", "reached and won") };
  }

  inFight(index: number, entry: number, options: MetricOptions): { slot: Slot; members: Slot } {
    const fight = this.setup.fights?.[index].name;
    const key = `${fight}.${this.entries[entry].sheet.name}`;
    const members = this.doors.get(key) ?? this.slot(`members.${key}`);
    this.doors.set(key, members);
    const definition = this.owned(entry, options);
    const slot = this.counted(
      `${options.family}.${key}`,
      () => ({ ...definition, label: `${fight}, ${definition.label}`, fight }),
      members,
    );
    return { slot, members };
  }

  successRate(entry: number, options: Omit<MetricOptions, "unit">): { tries: Slot; successes: Slot } {
    const name = `${options.family}.${this.entries[entry].sheet.name}`;
    const tries = this.known(name)?.bottom ?? this.slot(`tries.${name}`);
    return { tries, successes: this.counted(name, () => this.owned(entry, { ...options, unit: "share" }), tries) };
  }

  private owned(entry: number, options: MetricOptions): Definition {
    const combatant = this.entries[entry].sheet.name;
    return Object.assign({}, options, { label: `${combatant}: ${options.label}`, combatant });
  }

  private known(name: string): Declared | undefined {
    // There is no `common` while it is being declared.
    return this.declared.get(name) ?? this.common?.declared.get(name);
  }

  private alwaysComes(sheet: Combatant): boolean {
    return typeof sheet.count !== "string" && fightsOf(sheet, this.setup)[0] === 0;
  }

  private slot(name: string, bottom = NO_SLOT, partOfBottom = false): Slot {
    return this.slots.push({ name, bottom, partOfBottom }) - 1;
  }

  /** A metric with a slot of its own. Asking twice for one name gives the same slot. */
  private counted(name: string, describe: () => Definition, bottom = NO_SLOT, per = 1, partOfBottom = false): Slot {
    const known = this.known(name);
    if (known) return known.top;
    const top = this.slot(name, bottom, partOfBottom);
    this.declared.set(name, { describe, top, bottom, per });
    return top;
  }

  /** Slots are taken in the order of `Flag`. */
  private declareFight({ sides, fights }: Setup): void {
    const bySide = (family: string, label: string): void => {
      for (const { name } of sides) {
        this.counted(`${family}.${name}`, () => ({ family, label: `${name}: ${label}`, unit: "share", side: name }));
      }
    };
    const whole = (family: string, label: string, bottom = NO_SLOT): void => {
      this.counted(family, () => ({ family, label, unit: "share", sampledOnly: bottom !== NO_SLOT }), bottom);
    };
    bySide("win_rate", "wins");
    whole("draw_rate", "Draws");
    whole("timeout_rate", "Timeouts");
    const ofRounds = (key: string, definition: Omit<Definition, "family">): unknown =>
      this.declared.set(`rounds.${key}`, {
        describe: () => ({ family: "rounds", ...definition }),
        top: ROUNDS_SLOT,
        bottom: NO_SLOT,
        per: 1,
      });
    ofRounds("mean", { label: "Rounds, mean", unit: "amount" });
    for (const [key, quantile, label] of QUANTILES) ofRounds(key, { label, unit: "quantile", quantile });
    whole("first_mover_win_rate", "Wins by the side that acted first", this.slot("had_first_mover"));
    whole("comeback_rate", "Wins that were comebacks", this.slot("had_winner"));
    bySide("any_down_rate", "at least one down");
    bySide("wipe_rate", "all down");
    this.slot("rounds");
    for (const index of fights?.keys() ?? []) this.fight(index);
  }

  private declareEntry(entry: number, actions: readonly string[]): void {
    const { sheet } = this.entries[entry];
    const { name } = sheet;
    const came = this.alwaysComes(sheet) ? NO_SLOT : this.slot(`came.${name}`);
    this.came.push(came);
    this.fates.push({
      down: this.perMember(entry, { family: "down_rate", label: "went down", unit: "share" }),
      fled: this.perMember(entry, { family: "fled_rate", label: "fled", unit: "share" }),
      surrendered: this.perMember(entry, { family: "surrendered_rate", label: "surrendered", unit: "share" }),
      hpLeft: this.perMember(entry, { family: "hp_left", label: "hp left", unit: "amount" }),
    });
    const damage = this.perMember(entry, { family: "damage_dealt", label: "damage dealt", unit: "amount" });
    const { tries, successes } = this.successRate(entry, { family: "hit_rate", label: "attacks that hit" });
    const total = this.slot(`actions.${name}`);
    const shares = actions.map((action) => {
      const describe = (): Definition =>
        Object.assign(this.owned(entry, { family: "action_share", label: `share of ${action}`, unit: "share" }), {
          action,
        });
      return this.counted(`action_share.${name}.${action}`, describe, total, 1, true);
    });
    this.entrySlots.push({ attacks: tries, hits: successes, damage, actions: shares, came });
  }
}
