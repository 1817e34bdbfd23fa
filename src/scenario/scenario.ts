import type { Value } from "../diagnostics/data.js";
import type { Combatant, Setup } from "../kernel/contract.js";
import type { Policy } from "../kernel/policy-entry.js";

/** A range in which `check` wants a metric. At least one end is given. */
export interface Expectation {
  readonly metric: string;
  readonly min?: number;
  readonly max?: number;
}

/** A validated fight. It is immutable plain data, so it can be sent to a worker or stored as JSON. */
export interface Scenario extends Setup {
  readonly name: string;
  readonly description: string;
  readonly system: string;
  readonly trials: number;
  readonly seed: number;
  readonly expect: readonly Expectation[];
  /** The rule paths that the designer has set, from inside `rules`: `stamina.cost.rush`. */
  readonly ownRules: readonly string[];
  /** The named policies of its libraries, if it has any, for a setting to choose from. */
  readonly policies?: Readonly<Record<string, Policy>>;
}

/** A scenario with one list of combatants in place of sides. Any two of them make a fight. */
export interface Roster extends Omit<Scenario, "sides"> {
  readonly combatants: readonly Combatant[];
}

/** What the shared flags lay over a file. */
export interface Overrides {
  /** Each is `PATH=VALUE`. */
  readonly set?: readonly string[];
  /** Rule files, named as the Source names them, laid over the file's own rules. */
  readonly rules?: readonly string[];
  readonly seed?: number;
  readonly trials?: number;
}

/** What `--set PATH=VALUE` says. */
export interface Setting {
  readonly path: string;
  readonly value: Value;
}

/** Where scenarios and the files that they name come from: a disk, or the memory of a page. */
export interface Source {
  /** The text of a file. Throws an `InputError` that says why it cannot be read. */
  read(file: string): Promise<string>;
  /** The name of the file that `reference` means when it is written inside `file`. */
  resolve(file: string, reference: string): string;
}
