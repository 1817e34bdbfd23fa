import { InputError } from "../diagnostics/problem.js";
import type { Warning } from "../kernel/contract.js";
import { guardedMetrics } from "../scenario/expectations.js";
import type { Scenario } from "../scenario/scenario.js";
import type { Subject } from "../scenario/subject.js";
import { isRoster, sheetsOf } from "../scenario/subject.js";
import { listValues } from "../scenario/values.js";
import type { Job, PlayOptions } from "../simulate/runner.js";
import { type Baseline, type BaselineChange, type BaselineEntry, matchEntries, storedFigure } from "./baseline.js";
import { warningsBeforePlay } from "./before-play.js";
import { blaming } from "./blame.js";
import { type ChangedInputs, changedInputs, ownPaths } from "./changed-inputs.js";
import {
  baselineFindings,
  type CheckStatus,
  expectationFinding,
  type Finding,
  isUndecided,
  type Look,
  worstStatus,
} from "./check-findings.js";
import { focusMetric, metricsOf } from "./focus.js";
import { GATE_Z } from "./gate.js";
import { FIRST_VERSION, VERSION } from "./release.js";
import { figuresOf, jobsOf, mergeSamples, type Sample } from "./samples.js";
import { rosterStalls } from "./stalls.js";
import { VariantPlayer } from "./variants.js";

/** The scenario's trials are multiplied by each of these in turn, while anything is undecided. */
const LOOKS = [1, 4, 16];

/** Scenarios and rosters by the name of their file, which is what ties each to its entry in a baseline. */
export type ScenarioFiles = ReadonlyMap<string, Subject>;

export interface CheckOptions extends PlayOptions {
  readonly baseline?: Baseline;
  /** Files of the baseline that still hold a scenario. One that is neither given nor among these is gone. */
  readonly remaining?: ReadonlySet<string>;
}

export interface ScenarioCheck extends ChangedInputs {
  readonly file: string;
  readonly scenario: string;
  readonly system: string;
  readonly status: CheckStatus;
  /** How it stands to the baseline; null without one. A scenario that is gone or not given is not played. */
  readonly standing: "compared" | "new" | "gone" | "not_given" | null;
  readonly seed: number | null;
  /** The most that any finding took. */
  readonly trials: number;
  /** The entry with which it was compared. */
  readonly baseline: Required<Pick<BaselineEntry, "file" | "seed" | "trials" | "fairfight">> | null;
  readonly findings: readonly Finding[];
  /** Values that are unlikely to be what was meant, and what is not played. They do not bear on the status. */
  readonly warnings: readonly Warning[];
}

/** What `check --format json` prints. */
export interface CheckResult {
  readonly format: 1;
  readonly status: CheckStatus;
  readonly scenarios: readonly ScenarioCheck[];
  /** Where a baseline was written: what became of each entry. */
  readonly update?: readonly BaselineChange[];
}

/** One scenario on its way through the gate. */
class Candidate {
  readonly file: string;
  readonly scenario: Subject;
  private readonly entry: BaselineEntry | undefined;
  private sample: Sample | undefined;
  private trials = 0;
  private first: Look = { figures: {}, trials: 0 };
  private findings: readonly Finding[] = [];

  constructor(file: string, scenario: Subject, entry?: BaselineEntry) {
    this.file = file;
    this.scenario = scenario;
    this.entry = entry;
  }

  get hasChecks(): boolean {
    return this.entry !== undefined || this.scenario.expect.length > 0;
  }

  get isOpen(): boolean {
    return this.trials === 0 || this.findings.some(isUndecided);
  }

  nextJobs(multiple: number): Job[] {
    return jobsOf(this.scenario, { first: this.trials + 1, count: this.scenario.trials * multiple - this.trials });
  }

  /** What is settled stays so. An unchanged scenario thus matches its baseline exactly, whatever else plays on. */
  take(more: Sample, multiple: number): void {
    const { scenario, entry } = this;
    this.sample = mergeSamples(this.sample, more);
    this.trials = scenario.trials * multiple;
    const look = { figures: figuresOf(scenario, this.sample, GATE_Z), trials: this.trials };
    if (this.first.trials === 0) this.first = look;
    this.findings = [
      ...scenario.expect.map((wanted) => expectationFinding(wanted, focusMetric(scenario, wanted.metric), look)),
      ...(entry
        ? baselineFindings(entry, guardedMetrics(scenario, metricsOf(scenario)), look, scenario.baseline !== undefined)
        : []),
    ].map((finding, index) => {
      const earlier = this.findings.at(index);
      return earlier && !isUndecided(earlier) ? earlier : finding;
    });
  }

  /** Of the first look alone, so that it does not depend on how close any expectation was. */
  record(): BaselineEntry {
    const { name, system, seed } = this.scenario;
    const { figures, trials } = this.first;
    const guarded = guardedMetrics(this.scenario, metricsOf(this.scenario));
    const metrics = new Map(guarded.map(({ name: metric }) => [metric, storedFigure(figures[metric])]));
    return {
      file: this.file,
      name,
      system,
      fairfight: VERSION,
      seed,
      trials,
      values: listValues(this.scenario),
      own: ownPaths(this.scenario).sort(),
      metrics,
    };
  }

  verdict(hasBaseline: boolean): ScenarioCheck {
    const { file, scenario, entry, findings } = this;
    const standing = entry ? "compared" : hasBaseline ? "new" : null;
    return {
      file,
      scenario: scenario.name,
      system: scenario.system,
      status: worstStatus([...findings, { status: standing === "new" ? "warn" : "pass" }]),
      standing,
      seed: scenario.seed,
      trials: this.trials,
      baseline: entry
        ? { file: entry.file, seed: entry.seed, trials: entry.trials, fairfight: entry.fairfight ?? FIRST_VERSION }
        : null,
      ...(entry ? changedInputs(entry, scenario) : { inputs: [], defaults: [] }),
      findings,
      warnings: this.sample ? [...warningsBeforePlay(scenario), ...rosterStalls(scenario, this.sample)] : [],
    };
  }
}

async function settle(candidates: readonly Candidate[], options: PlayOptions): Promise<void> {
  const where = (played: Scenario): string => {
    const [sheet] = played.sides[0].combatants;
    const { file, scenario } = candidates.find((each) =>
      sheetsOf(each.scenario).some((one) => one.sheet === sheet),
    ) as Candidate;
    return isRoster(scenario) ? `${file}: In ${played.name}` : file;
  };
  const player = new VariantPlayer(blaming(options, where));
  for (const multiple of LOOKS) {
    const open = candidates.filter(({ isOpen }) => isOpen);
    const samples = await player.playGroups(open.map((candidate) => candidate.nextJobs(multiple)));
    for (const [index, sample] of samples.entries()) open[index].take(sample, multiple);
  }
}

function absent({ file, name, system }: BaselineEntry, remains: boolean): ScenarioCheck {
  const [status, standing] = remains ? (["warn", "not_given"] as const) : (["fail", "gone"] as const);
  return {
    file,
    scenario: name,
    system,
    status,
    standing,
    seed: null,
    trials: 0,
    baseline: null,
    inputs: [],
    defaults: [],
    findings: [],
    warnings: [],
  };
}

function resultOf(scenarios: readonly ScenarioCheck[]): CheckResult {
  return { format: 1, status: worstStatus(scenarios), scenarios };
}

function nothingToCheck(baseline: Baseline | undefined): InputError {
  const advice = baseline
    ? "none of them is in the baseline. Add them to it with --update."
    : "there is no --baseline. Add a range, such as `expect: [{ metric: rounds.mean, max: 10 }]`, " +
      "or write a baseline with --baseline FILE --update.";
  return new InputError(`nothing to check: no scenario given has an \`expect\`, and ${advice}`);
}

/** Enforces each scenario's `expect` and, given a baseline, looks for drift from it. */
export async function check(scenarios: ScenarioFiles, options: CheckOptions = {}): Promise<CheckResult> {
  const { baseline, remaining } = options;
  const identities = [...scenarios].map(([file, { name }]) => ({ file, name }));
  const entries = matchEntries(baseline ?? [], identities);
  const matched = new Set(entries.values());
  const absentees = (baseline ?? [])
    .filter((entry) => !matched.has(entry))
    .map((entry) => absent(entry, remaining?.has(entry.file) ?? false));
  const candidates = [...scenarios].map(([file, scenario]) => new Candidate(file, scenario, entries.get(file)));
  const checkable = candidates.filter(({ hasChecks }) => hasChecks);
  if (checkable.length === 0 && worstStatus(absentees) !== "fail") throw nothingToCheck(baseline);
  await settle(checkable, options);
  return resultOf([...candidates.map((candidate) => candidate.verdict(baseline !== undefined)), ...absentees]);
}

/** Plays every scenario for a baseline, and enforces each one's `expect` on the way. */
export async function recordBaseline(
  scenarios: ScenarioFiles,
  options: PlayOptions = {},
): Promise<{ baseline: Baseline; result: CheckResult }> {
  const candidates = [...scenarios].map(([file, scenario]) => new Candidate(file, scenario));
  await settle(candidates, options);
  return {
    baseline: candidates.map((candidate) => candidate.record()),
    result: resultOf(candidates.map((candidate) => candidate.verdict(false))),
  };
}
