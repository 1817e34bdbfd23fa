import { focusMetric } from "../../experiments/focus.js";
import { type Choice, choicesOf, optionsFor } from "../../records/form.js";
import type { Option, Options } from "../../records/options.js";
import type { Experiment } from "../../records/record.js";
import { type ExperimentName, loadExperiment } from "../../records/registry.js";
import { isRoster, type Subject } from "../../scenario/subject.js";
import { OPERANDS } from "./operands.js";

/** One option of a record, as plain data from which the page makes its boxes. */
export interface Field extends Pick<Option, "kind" | "label" | "description" | "repeated" | "min" | "max"> {
  readonly key: string;
  /** Paths are left out: the page offers those that have controls. */
  readonly choices: readonly Choice[];
  /** What its boxes hold at first. */
  readonly start: readonly string[];
  /** The question cannot be asked without it. */
  readonly isNeeded: boolean;
}

export interface Question {
  readonly question: string;
  /** Undefined if it is about a roster and this is a single fight, or the other way round. */
  readonly fields?: readonly Field[];
}

const MOST_CHOICES = 1_000;
/** A form has no "not given" for these, since they say whom or what the question is about. */
const ALWAYS_GIVEN: readonly Option["kind"][] = ["side", "build", "pair", "metric"];

export async function recordOf(name: ExperimentName): Promise<Experiment<unknown>> {
  return (await loadExperiment(name)) as Experiment<unknown>;
}

export function optionsOf({ name, options }: Experiment<unknown>): Options {
  return { ...OPERANDS[name]?.options, ...options };
}

function startOf(option: Option, subject: Subject, choices: readonly Choice[]): string[] {
  const metric = (): string => focusMetric(subject, undefined).name;
  if (option.kind === "metric") return [metric()];
  if (option.kind === "target") return isRoster(subject) ? [metric(), "<=", "10%"] : [metric(), "=", "50%"];
  return option.kind === "pair" ? choices.slice(0, 2).map(({ value }) => value) : [String(option.default ?? "")];
}

/** The form of an experiment, for this scenario or roster. */
export async function questionOf({ name, subject }: { name: ExperimentName; subject: Subject }): Promise<Question> {
  const record = await recordOf(name);
  const { question, takes } = record;
  if (takes.length > 0 && !takes.includes(isRoster(subject) ? "roster" : "scenario")) return { question };
  const fields = Object.entries(optionsFor({ options: optionsOf(record) }, subject)).map(([key, option]): Field => {
    const { kind, label, description, repeated, min, max, required = false } = option;
    const choices = kind === "path" || kind === "variation" ? [] : choicesOf(option, subject).slice(0, MOST_CHOICES);
    const isNeeded = required || ALWAYS_GIVEN.includes(kind) || (name === "sweep" && kind === "variation");
    return {
      key,
      kind,
      label,
      description,
      repeated,
      min,
      max,
      choices,
      start: startOf(option, subject, choices),
      isNeeded,
    };
  });
  return { question, fields };
}
