import { InputError } from "../../diagnostics/problem.js";
import { planSweep, type SweepPlan, sweepJobs } from "../../experiments/sweep.js";
import type { Scenario } from "../../scenario/scenario.js";
import { parseVary } from "../../scenario/vary.js";
import { listMetrics } from "../../simulate/plan.js";
import type { Job } from "../../simulate/runner.js";
import { playJob } from "../../simulate/trials.js";
import { listControls } from "./controls.js";
import { readDraft } from "./reading.js";
import { score } from "./score.js";
import { tellStory } from "./story.js";
import { draw, reportFile } from "./views.js";
import { yamlFile } from "./yaml-file.js";

const MOST_SWEEP_POINTS = 101;
const MOST_OFFERED_METRICS = 300;

interface SweepWanted {
  readonly scenario: Scenario;
  /** As `--vary` takes it. */
  readonly vary: string;
  readonly metric?: string;
}

function prepareSweep({ scenario, vary, metric }: SweepWanted): { plan: SweepPlan; jobs: Job[] } {
  const axis = parseVary(vary, scenario);
  if (axis.values.length > MOST_SWEEP_POINTS) {
    throw new InputError(`This page sweeps up to ${MOST_SWEEP_POINTS} values. Take larger steps, as in 0..100:5.`);
  }
  const plan = planSweep(scenario, [axis], { metric });
  return { plan, jobs: sweepJobs(plan) };
}

function sweepMetrics(scenario: Scenario): { name: string; label: string }[] {
  return listMetrics(scenario)
    .filter(({ action }) => action === undefined)
    .slice(0, MOST_OFFERED_METRICS);
}

/** All that takes time is done by a worker, so that no fight is large enough to freeze the page. */
export const tasks = {
  readDraft,
  listControls,
  playJob,
  score,
  draw,
  tellStory,
  prepareSweep,
  sweepMetrics,
  yamlFile,
  reportFile,
};

export type Tasks = typeof tasks;
