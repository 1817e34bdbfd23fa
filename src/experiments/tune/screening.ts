/** The first look at what each lever does. It only steers the search, so it may cut corners that no figure may. */

import { isRoster, type Subject } from "../../scenario/subject.js";
import type { Job } from "../../simulate/runner.js";
import { jobsOf, type TrialRange } from "../samples.js";

/** Of a pair's two jobs, one plays all the trials, since setting a fight up costs more than so few do. */
export function screeningJobs(subject: Subject, range: TrialRange): Job[] {
  const jobs = jobsOf(subject, range);
  if (!isRoster(subject)) return jobs;
  return jobs.map((job, index) => ({ ...job, ...range, count: index % 2 === (index >> 1) % 2 ? range.count : 0 }));
}

/** A variant's jobs, with today's in place of those that do not rest on the rule that it changes. Those are played once for all. */
export function sparing(
  today: readonly Job[],
  jobs: readonly Job[],
  changed: string,
  rulesByJob: readonly ReadonlySet<string>[],
): readonly Job[] {
  const uses = rulesByJob.map((rules) => changed.startsWith("rules.") && rules.has(changed.slice("rules.".length)));
  // A pair's two jobs go together, as either may have met a rare rule.
  return uses.includes(true) ? jobs.map((job, index) => (uses[index] || uses[index ^ 1] ? job : today[index])) : jobs;
}
