/**
 * A job as it travels to another thread. Most of a scenario is the rules that its game ships, which that thread has too,
 * and what was worked out from them is reused only if they are the very same objects.
 */

import { isMapping, valueAt } from "../diagnostics/data.js";
import { oncePer } from "../diagnostics/reuse.js";
import type { Scenario } from "../scenario/scenario.js";
import { findSystem, SYSTEM_IDS } from "../systems/registry.js";
import type { Job } from "./runner.js";

/** A value beside the shipped one: the same, another, or a mapping with all its keys in their order. */
type Patch = 0 | { readonly is: unknown } | (readonly [key: string, patch: Patch])[];

/** As JSON, which is quick to send and to compare. */
interface Packed {
  readonly rules: string;
  readonly rest: string;
}

export interface Parcel extends Omit<Job, "scenario" | "base"> {
  readonly scenario: Packed;
  readonly base?: Packed;
}

function patchOf(value: unknown, shipped: unknown): Patch {
  if (value === shipped) return 0;
  if (!isMapping(value) || !isMapping(shipped)) return { is: value };
  return Object.keys(value).map((key) => [key, patchOf(value[key], valueAt(shipped, [key]))]);
}

function patched(shipped: unknown, patch: Patch): unknown {
  if (patch === 0) return shipped;
  if (!Array.isArray(patch)) return patch.is;
  return Object.fromEntries(patch.map(([key, inner]) => [key, patched(valueAt(shipped, [key]), inner)]));
}

function shippedRules(system: string): unknown {
  return SYSTEM_IDS.includes(system) ? findSystem(system).rules.defaults : undefined;
}

const packed = oncePer(
  ({ rules, ...rest }: Scenario): Packed => ({
    rules: JSON.stringify([rest.system, patchOf(rules, shippedRules(rest.system))]),
    rest: JSON.stringify(rest),
  }),
);

export function pack({ scenario, base, ...rest }: Job): Parcel {
  return { ...rest, scenario: packed(scenario), base: base && packed(base) };
}

/** A job and its base, for each of the few jobs that a thread takes in turn. */
const MOST_KEPT = 4;
let kept: { readonly packed: Packed; readonly scenario: Scenario }[] = [];

/** Each chunk of a job gives the same scenario, which is thus compiled once. */
function unpacked(packed: Packed): Scenario {
  const alike = kept.filter((one) => one.packed.rules === packed.rules);
  const known = alike.find((one) => one.packed.rest === packed.rest);
  const readRules = (): unknown => {
    const [system, patch] = JSON.parse(packed.rules) as [string, Patch];
    return patched(shippedRules(system), patch);
  };
  const scenario: Scenario = known?.scenario ?? {
    ...JSON.parse(packed.rest),
    rules: alike[0]?.scenario.rules ?? readRules(),
  };
  kept = [{ packed, scenario }, ...kept.filter((one) => one !== known)].slice(0, MOST_KEPT);
  return scenario;
}

export function unpack({ scenario, base, ...rest }: Parcel): Job {
  return { ...rest, scenario: unpacked(scenario), base: base && unpacked(base) };
}
