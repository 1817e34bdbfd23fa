import { metricsOf } from "../experiments/focus.js";
import type { ExperimentOptions } from "../experiments/variants.js";
import { sideNames } from "../kernel/contract.js";
import type { Report } from "../report/document.js";
import type { ReportSource } from "../report/source.js";
import { metricWords, pathWords } from "../report/words.js";
import { isRoster, type Subject } from "../scenario/subject.js";
import { listValues } from "../scenario/values.js";
import { type Option, type Options, readOptions, type Typed } from "./options.js";
import type { Experiment, Proposal } from "./record.js";

export interface Choice {
  readonly value: string;
  readonly label: string;
}

export interface Outcome<Result> {
  readonly result: Result;
  readonly report: Report;
  readonly proposals: readonly Proposal[];
}

/** The options that make sense for this scenario or roster. */
export function optionsFor({ options }: Pick<Experiment, "options">, subject: Subject): Options {
  const kind = isRoster(subject) ? "roster" : "scenario";
  return Object.fromEntries(Object.entries(options).filter(([, { only = kind }]) => only === kind));
}

/** The names that an option can hold: metrics for a `target`, paths for a `variation`, builds for a `pair`. */
export function choicesOf({ kind, choices = [] }: Option, subject: Subject): Choice[] {
  const plain = (names: readonly string[]): Choice[] => names.map((value) => ({ value, label: value }));
  switch (kind) {
    case "metric":
    case "target":
      return metricsOf(subject).map((metric) => ({ value: metric.name, label: metricWords(subject, metric) }));
    case "path":
    case "variation":
      return [...listValues(subject).keys()].map((value) => ({ value, label: pathWords(subject, value) }));
    case "side":
      return plain(isRoster(subject) ? [] : sideNames(subject));
    case "build":
    case "pair":
      return plain(isRoster(subject) ? subject.combatants.map(({ name }) => name) : []);
    default:
      return plain(choices);
  }
}

/** Reads a form, plays, and reports. A field that was left empty was not given, and messages name fields by label. */
export async function perform<Input, O extends Options, Result>(
  experiment: Experiment<Input, O, Result>,
  input: Input,
  typed: Typed = {},
  options: ExperimentOptions & ReportSource = {},
): Promise<Outcome<Result>> {
  const filled = Object.fromEntries(Object.entries(typed).filter(([, value]) => String(value).trim() !== ""));
  const values = readOptions(experiment.options, filled, { nameOf: (key) => `“${experiment.options[key].label}”` });
  const result = await experiment.play(input, values, options);
  return {
    result,
    report: experiment.report(input, result, options),
    proposals: experiment.proposals?.(input, result) ?? [],
  };
}
