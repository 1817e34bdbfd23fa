/** A written rule may fail only under one variant, and then the message must say which. */

import { InputError } from "../diagnostics/problem.js";
import type { Scenario } from "../scenario/scenario.js";
import { formatSetting } from "../scenario/settings.js";
import { isRoster, pair, type Subject } from "../scenario/subject.js";
import { inputDifferences } from "../scenario/values.js";
import { inlineRunner } from "../simulate/inline-runner.js";
import type { PlayOptions, Runner } from "../simulate/runner.js";
import { writtenChanges } from "./changed-inputs.js";
import { namesOf } from "./roster-table.js";

const MOST_NAMED = 4;

/** The same problems, each after the words that say where it came up. */
function prefixed(where: string, { problems }: InputError): InputError {
  return new InputError(
    problems.map((each) => ({ ...each, message: where ? `${where}: ${each.message}` : each.message })),
  );
}

/** Options under which a job that cannot be played fails with the words that `where` gives for its scenario. */
export function blaming<Options extends PlayOptions>(options: Options, where: (played: Scenario) => string): Options {
  const inner = options.runner ?? inlineRunner;
  const play: Runner["play"] = async (job, signal) => {
    try {
      return await inner.play(job, signal);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { base, first, count } = job;
      if (base) await play({ scenario: base, first, count, curves: false }, signal);
      throw prefixed(where(job.scenario), error);
    }
  };
  return { ...options, runner: { size: inner.size, chunkMs: inner.chunkMs, play } };
}

/** "With rules.numbers.divisor=0", and for a roster the pair. It is empty for a scenario as it was written. */
export function variantWords(subject: Subject, played: Scenario): string {
  const builds = isRoster(subject) ? namesOf(subject) : [];
  const [row, column] = played.sides.map(({ combatants }) => builds.indexOf(combatants[0].name));
  if (isRoster(subject) && row < 0) return `In ${played.name}`;
  const base = isRoster(subject) ? pair(subject, row, column < 0 ? row : column) : subject;
  const changes = writtenChanges(base, played, inputDifferences(base, played)).map(({ path, after }) =>
    formatSetting({ path: isRoster(subject) ? path.replace(/^sides\.\w+/, "roster") : path, value: after }),
  );
  const settings = changes.slice(0, MOST_NAMED).join(" and ") + (changes.length > MOST_NAMED ? " and more" : "");
  if (isRoster(subject)) return `In ${played.name}${settings && `, with ${settings}`}`;
  return settings && `With ${settings}`;
}

/** `blaming`, for an experiment on variants of one subject. */
export function blamingVariants<Options extends PlayOptions>(subject: Subject, options: Options): Options {
  return blaming(options, (played) => variantWords(subject, played));
}
