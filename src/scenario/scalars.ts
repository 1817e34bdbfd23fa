import type { z } from "zod";
import { formatDice, hasFormula, parseDice } from "../chance/notation.js";
import { foldKeyword, nearestName, unknownName } from "../diagnostics/names.js";
import { NotationError } from "../diagnostics/problem.js";
import { clipped, grouped, quoted } from "./place.js";
import { type Choice, expected, isScalarShape, optionsOf, type Shape } from "./shape.js";
import { commaInNumber } from "./yaml.js";

/** Why a text is not a value of its shape. */
export interface Refusal {
  readonly message: string;
  /** Characters into the text. */
  readonly offset?: number;
  /** The text is of another kind altogether, so another option of a union may have more to say. */
  readonly foreign?: boolean;
}

const NUMBER = /^([-+]?(?:\d+\.?\d*|\.\d+)|[-+]?\d+(?:\.\d*)?(?=e))(?:e([-+]?\d{1,3}))?( ?%)?$/i;
const DOTTED_THOUSANDS = /^\s*[1-9]\d{0,2}(\.\d{3})+\s*$/;
const LONGEST_NUMBER = 40;
/** A bound this high is a limit of the program, not of the game. */
const LEAST_LIMIT = 1_000;
const TRUTHS = new Map([
  ...["true", "yes", "on", "y", "да"].map((word) => [word, true] as const),
  ...["false", "no", "off", "n", "нет"].map((word) => [word, false] as const),
]);

/** `12`, `+1`, `−2`, `0.5`, `1e5`, `100_000`, `100 000` and, for a share, `45%`. */
export function parseNumber(text: string, share: boolean): number | undefined {
  if (text.length > LONGEST_NUMBER) return undefined;
  const spaced = text.trim().replace(/\s/g, " ");
  const match = NUMBER.exec(spaced.replace(/^[−–]/, "-").replace(/(?<=\d)[_ ](?=\d{3}(?!\d))/g, ""));
  if (!match || (match[3] && !share)) return undefined;
  // Moving the point, unlike dividing by 100, makes 7.1% the very number that 0.071 is.
  const value = Number(`${match[1]}e${Number(match[2] ?? 0) - (match[3] ? 2 : 0)}`);
  return Number.isFinite(value) ? value + 0 : undefined;
}

const HINTS: readonly (readonly [RegExp, string])[] = [
  [/^[\p{L}_ ]+:\S/u, " Put a space after the colon."],
  [/^\d+ ?(-|–|to) ?\d+$/, " A range belongs in --vary, and is written 1..4."],
];

function foreign(text: string, shape: Shape, label: string): Refusal {
  const [, hint = ""] = HINTS.find(([pattern]) => pattern.test(text)) ?? [];
  return { message: `${label} must be ${expected(shape)}, not ${quoted(text)}.${hint}`, foreign: true };
}

function nounFor(label: string): string {
  if (label === "do" || label.endsWith("policy")) return "action";
  return label.includes(" ") || label.length <= 2 ? "choice" : label;
}

function dotInNumber(text: string): Refusal {
  return {
    message: `${quoted(text)} may have a dot for thousands. Write ${text.replaceAll(".", "")}, or ${Number.parseInt(text, 10)}.`,
  };
}

function respell(text: string, shape: Shape, label: string): Choice | Refusal {
  switch (shape.kind) {
    case "number": {
      if (shape.whole && DOTTED_THOUSANDS.test(text)) return dotInNumber(text);
      const value = parseNumber(text, shape.spelling === "share");
      if (value !== undefined) return value;
      return /^[-+]?\d+(,\d+)+ ?%?$/.test(text) ? { message: commaInNumber(text) } : foreign(text, shape, label);
    }
    case "boolean":
      return TRUTHS.get(foldKeyword(text)) ?? foreign(text, shape, label);
    case "choice": {
      const choice = shape.words.find(text) ?? shape.words.find(String(TRUTHS.get(foldKeyword(text))));
      if (choice !== undefined) return choice;
      const choices = shape.choices.map(String);
      if (nearestName(text, choices) === undefined) return foreign(text, shape, label);
      return { message: unknownName(nounFor(label), clipped(text), choices) };
    }
    case "dice":
      return respellDice(text);
    default:
      if (shape.spelling === "keyword") return foldKeyword(text);
      return shape.spelling === "expression" ? text : text.trim();
  }
}

function respellDice(text: string): Choice | Refusal {
  if (DOTTED_THOUSANDS.test(text)) return dotInNumber(text);
  try {
    const dice = parseDice(String(parseNumber(text, false) ?? text));
    if (hasFormula(text)) return text.trim();
    return dice.terms.length === 0 ? dice.bonus : formatDice(dice);
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    return { message: error.message, offset: error.offset, foreign: !/\d|^[dкд]/i.test(text) };
  }
}

function boundMessage(issue: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall, shape: Shape, value: unknown): string {
  const bound = Number(issue.code === "too_big" ? issue.maximum : issue.minimum);
  const [within, beyond] = issue.code === "too_big" ? ["at most", "below"] : ["at least", "above"];
  const range = `${issue.inclusive === false ? beyond : within} ${grouped(bound)}`;
  if (issue.origin === "array") return `must have ${issue.exact ? bound : range} ${bound === 1 ? "item" : "items"}.`;
  if (issue.origin === "string") return value === "" ? "must not be empty." : `must be ${range} characters long.`;
  if (shape.spelling === "share") return `must lie from 0 to 1, not ${value}. A percentage takes its sign: 45%.`;
  if (bound >= LEAST_LIMIT && issue.code === "too_big") return `is over the limit of ${grouped(bound)}.`;
  return `must be ${range}, not ${value}.`;
}

/** A finding of zod's, in our words. A schema's own message that starts with a verb follows the label. */
export function explainIssue(issue: z.core.$ZodIssue, shape: Shape, label: string, value: unknown): string {
  if (issue.code === "too_big" || issue.code === "too_small") return `${label} ${boundMessage(issue, shape, value)}`;
  if (/^(must|needs) /.test(issue.message)) return `${label} ${issue.message}`;
  if (!issue.message.startsWith("Invalid")) return issue.message;
  const found = typeof value === "object" ? "" : `, not ${quoted(String(value))}`;
  if (issue.code !== "invalid_format") return `${label} must be ${expected(shape)}${found}.`;
  return `${label} cannot be ${quoted(String(value))}. ${shape.description ?? ""}`.trim();
}

function checked(value: Choice | Refusal, shape: Shape, label: string): Choice | Refusal {
  if (typeof value === "object") return value;
  // Of several findings the last is the schema's own bound, and not that of whole numbers in general.
  const issue = shape.schema.safeParse(value).error?.issues.at(-1);
  return issue ? { message: explainIssue(issue, shape, label, value) } : value;
}

/** The value that a text stands for, in its usual spelling. `label` names it in a refusal. */
export function readScalar(text: string, shape: Shape, label: string): Choice | Refusal {
  if (shape.kind !== "union") {
    return isScalarShape(shape) ? checked(respell(text, shape, label), shape, label) : foreign(text, shape, label);
  }
  // Text takes anything, so it is asked last.
  const options = optionsOf(shape).toSorted((a, b) => Number(a.kind === "text") - Number(b.kind === "text"));
  let telling: Refusal | undefined;
  for (const option of options.filter(isScalarShape)) {
    const value = readScalar(text, option, label);
    if (typeof value !== "object") return shape.refined ? checked(value, shape, label) : value;
    if (!value.foreign) telling ??= value;
  }
  return telling ?? foreign(text, shape, label);
}
