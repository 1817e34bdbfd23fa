/** The index of something that is counted anew in each trial. */
export type Slot = number;

export const NO_SLOT = -1;

/** A plain array without holes, whose items are found sooner than those of any other kind, typed ones included. */
export function listOf(length: number, value: number): number[] {
  // Once it has held a fraction it holds floats for good, so that all these lists are of one kind.
  const list = [0.5];
  list.pop();
  while (list.length < length) list.push(value);
  return list;
}

/** What a batch of trials has counted so far. */
export class Counts {
  /** A row of slots for the batch's totals, which tell the slots that are in use, and then one for each trial. */
  readonly values: number[];
  /** Where this trial's row starts. */
  row: number;
  /** Running totals of policy lines taken, which need no per-trial spread. */
  readonly fired: number[];

  constructor(slots: number, policyLines: number, trials = 1) {
    this.values = listOf(slots * (1 + trials), 0);
    this.row = slots;
    this.fired = listOf(policyLines, 0);
  }

  /** The amount is a whole number, and leaves the trial's count at 0 or more. */
  add(slot: Slot, amount: number): void {
    const { values } = this;
    values[slot] += amount;
    values[this.row + slot] += amount;
  }

  /** What a slot has come to in this trial. */
  of(slot: Slot): number {
    return this.values[this.row + slot];
  }

  /** Notes that a policy line was taken. */
  fire(line: number): void {
    this.fired[line]++;
  }
}

/** What every game counts for each listed entry. */
export interface EntrySlots {
  /** Attack rolls made, and how many of them hit. */
  readonly attacks: Slot;
  readonly hits: Slot;
  /** Hp taken from enemies. Damage beyond the target's hp is not counted. */
  readonly damage: Slot;
  /** One slot for each of the system's actions, in its order and one after another. Their total is worked out from them. */
  readonly actions: readonly Slot[];
  /** Its members who came. `NO_SLOT` if they always all do. */
  readonly came: Slot;
}

export interface MetricOptions {
  /** The metric is `<family>.<combatant>`. */
  readonly family: string;
  /** Reads after the combatant's name: "ran out of stamina". */
  readonly label: string;
  /** A share is counted at most once per member and trial. */
  readonly unit: "share" | "amount";
  /** Set when the count rests on state that `save` leaves out, so that the exact solver leaves the metric out. */
  readonly sampledOnly?: boolean;
}

/** Where a system declares, while it compiles, what it will count. Declare the same names whatever the rules say. */
export interface Scoreboard {
  entry(entry: number): EntrySlots;
  /** Reserves `Counts.fire` indexes for an entry's priority list, and gives that of its first line. */
  policy(entry: number, lines: number): number;
  /** The metric `rule.<name>`: how many times in a fight, on average, a rule came into play. */
  rule(name: string, label: string): Slot;
  /** A metric of the system's own, averaged over the entry's members. */
  perMember(entry: number, options: MetricOptions): Slot;
  /** A metric of the system's own: the share of its tries that worked. */
  successRate(entry: number, options: Omit<MetricOptions, "unit">): { readonly tries: Slot; readonly successes: Slot };
  /** The trials that came to one of several fights, and those that won it. */
  fight(fight: number): { readonly reached: Slot; readonly cleared: Slot };
  /** The metric `<family>.<fight>.<combatant>`, averaged over the members who set out for that fight. */
  inFight(fight: number, entry: number, options: MetricOptions): { readonly slot: Slot; readonly members: Slot };
}
