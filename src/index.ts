// The library. All of it runs in a browser too; files and worker threads are in `fairfight/node`.
// Every name here is a promise to keep it working.

export { InputError, type Position, type Problem } from "./diagnostics/problem.js";
export { type Baseline, updateBaseline } from "./experiments/baseline.js";
export { formatBaseline, parseBaseline } from "./experiments/baseline-format.js";
export { type CheckOptions, type CheckResult, check, recordBaseline } from "./experiments/check.js";
export { type CompareOptions, type Comparison, compare } from "./experiments/compare.js";
export { type ExplainOptions, type ExplainResult, explain } from "./experiments/explain.js";
export { type MatrixOptions, type MatrixResult, matrix } from "./experiments/matrix.js";
export { VERSION } from "./experiments/release.js";
export { type SensitivityOptions, type SensitivityResult, sensitivity } from "./experiments/sensitivity.js";
export { type SweepOptions, type SweepResult, sweep } from "./experiments/sweep.js";
export { type TacticsOptions, type TacticsResult, tactics } from "./experiments/tactics.js";
export { type Fix, type Target, type TuneOptions, type TuneResult, tune } from "./experiments/tune.js";
export type { ExperimentOptions } from "./experiments/variants.js";
export type { CurvePoint, RunResult } from "./metrics/result.js";
export { COMMON_OPTIONS, SYSTEM_IDS } from "./records/common.js";
export { choicesOf, optionsFor, perform } from "./records/form.js";
export { type Option, type Options, type OptionValues, option, readOptions } from "./records/options.js";
export type { Experiment, Played, Proposal } from "./records/record.js";
export { EXPERIMENTS, type ExperimentName, loadExperiment } from "./records/registry.js";
export type { Report } from "./report/document.js";
export { renderReport, renderRun } from "./report/render-report.js";
export type { Invocation, ReportSource } from "./report/source.js";
export { harmless } from "./report/text.js";
export { inWords } from "./report/words.js";
export { parseScenario, readScenario } from "./scenario/read.js";
export { readRoster } from "./scenario/roster.js";
export type { Overrides, Roster, Scenario, Setting, Source } from "./scenario/scenario.js";
export { withSettings } from "./scenario/settings.js";
export type { Subject } from "./scenario/subject.js";
export type { Variation } from "./scenario/vary.js";
export { solve } from "./simulate/exact.js";
export { type Replay, type ReplayOptions, replay } from "./simulate/replay.js";
export { type RunOptions, run } from "./simulate/run.js";
export type { PlayOptions, Runner } from "./simulate/runner.js";
export type { Figure } from "./stats/figure.js";
