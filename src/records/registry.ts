import type { Experiment } from "./record.js";

/** In the order of `--help`. Each is loaded when it is asked for, so that a short run waits for no other. */
const RECORDS = {
  run: () => import("./run.js"),
  replay: () => import("./replay.js"),
  rules: () => import("./rules.js"),
  odds: () => import("./odds.js"),
  explain: () => import("./explain.js"),
  compare: () => import("./compare.js"),
  check: () => import("./check.js"),
  sweep: () => import("./sweep.js"),
  matrix: () => import("./matrix.js"),
  tune: () => import("./tune.js"),
  sensitivity: () => import("./sensitivity.js"),
  tactics: () => import("./tactics.js"),
  import: () => import("./import.js"),
} satisfies Record<string, () => Promise<{ default: Experiment<unknown> }>>;

export type ExperimentName = keyof typeof RECORDS;

export type RecordOf<Name extends ExperimentName> = Awaited<ReturnType<(typeof RECORDS)[Name]>>["default"];

export const EXPERIMENTS = Object.keys(RECORDS) as readonly ExperimentName[];

export async function loadExperiment<Name extends ExperimentName>(name: Name): Promise<RecordOf<Name>> {
  return (await RECORDS[name]()).default as RecordOf<Name>;
}
