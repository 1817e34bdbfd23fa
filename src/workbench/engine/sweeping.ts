import { InputError } from "../../diagnostics/problem.js";
import { withOverrides } from "../../scenario/settings.js";
import type { Subject } from "../../scenario/subject.js";
import { parseVary } from "../../scenario/vary.js";
import type { Control } from "./control.js";
import { attempt } from "./reading.js";

const MOST_SUGGESTED = 12;
const STEPS = [-4, -3, -2, -1, 0, 1, 2, 3, 4];
const USUAL_FACES = [3, 4, 6, 8, 10, 12];

function numbersAround(now: number, step: number): string[] {
  // Few numbers that are not negative today make sense below zero.
  return STEPS.map((steps) => Number((now + steps * step).toFixed(6)))
    .filter((value) => now < 0 || value >= 0)
    .map(String);
}

/** One die of other sizes, more or fewer dice, or else the first number moved. */
function textsAround(text: string): string[] {
  const lone = /(?<=(?<!\d)1d)\d+/;
  const faces = lone.exec(text)?.[0];
  if (faces && Number(faces) <= Math.max(...USUAL_FACES)) {
    const sizes = [...new Set([...USUAL_FACES, Number(faces)])].sort((a, b) => a - b);
    return sizes.map((size) => text.replace(lone, String(size)));
  }
  const first = /\d+(\.\d+)?/;
  const number = first.exec(text)?.[0];
  if (number === undefined) return text === "" ? [] : [`${text} - 1`, text, `${text} + 1`];
  return numbersAround(Number(number), 1).map((other) => text.replace(first, other));
}

function candidates({ widget, value, choices, step, min }: Control): string[] {
  if (widget === "switch") return ["false", "true"];
  if (widget === "number") return numbersAround(value === "" ? Math.max(0, min ?? 0) : Number(value), step);
  // A policy of one's own is too long to spell in a range.
  if (widget === "choice") return choices.filter((choice) => choice !== "" && !choice.startsWith("["));
  if (widget === "several") return ["[]", ...(value ? [value] : []), ...choices.map((choice) => `[${choice}]`)];
  return [...(value.startsWith("[") ? ["[]"] : []), ...textsAround(value)];
}

/** A fair range to start from, as `--vary` takes it. Every value in it plays. Empty if there are not two such. */
export function suggestValues({ subject, control }: { subject: Subject; control: Control }): string {
  const { path, widget, step, value: now } = control;
  const plays = (value: string): boolean =>
    attempt(() => withOverrides(subject, { set: [`${path}=${value}`] })) !== undefined;
  const playable = (some: readonly string[]): string[] => [...new Set(some)].filter(plays);
  const near = playable(candidates(control));
  // Such as a number that cannot rise above 0, or half a Hit Die.
  const all = near.length > 1 ? near : playable(widget === "number" ? STEPS.map(String) : [now, ...STEPS.map(String)]);
  const start = Math.max(0, Math.min(all.indexOf(now) - MOST_SUGGESTED / 2, all.length - MOST_SUGGESTED));
  const values = all.slice(start, start + MOST_SUGGESTED);
  if (values.length < 2) return "";
  const [first, last] = [values[0], values[values.length - 1]];
  const isRange = widget === "number" && Math.round((Number(last) - Number(first)) / step) === values.length - 1;
  return isRange ? `${first}..${last}${step === 1 ? "" : `:${step}`}` : values.join(", ");
}

/** Throws if what is typed in a box of values could not be played as a range. */
export function checkValues({ subject, path, values }: { subject: Subject; path: string; values: string }): void {
  if (values.trim() === "" || parseVary(`${path}=${values}`, subject).values.length < 2) {
    throw new InputError("Give two values or more: 0..5, or 0..1:0.25, or a, b, c.");
  }
}
