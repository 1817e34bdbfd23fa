import type { Value } from "../diagnostics/data.js";
import { LIMITS } from "../diagnostics/limits.js";
import { splitSetting, typedValue, valueFor } from "./change.js";
import { countMentions } from "./new-names.js";
import { clipped, flagPlace, grouped, type Place, Problems } from "./place.js";
import { parseNumber } from "./scalars.js";
import type { Roster, Scenario } from "./scenario.js";
import { optionsOf } from "./shape.js";
import { toValue } from "./tree.js";

/** What `--vary` says: one path, and each value that it takes. */
export interface Variation {
  readonly path: string;
  readonly values: readonly Value[];
}

const TOO_MANY = `that is over the limit of ${grouped(LIMITS.experimentPoints)} points an experiment.`;
const MOST_DECIMALS = 12;

/** Cuts at the commas that lie outside brackets and quotes. */
function splitValues(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const [piece] of text.matchAll(/(?<=^|[\s,[{])(?:"[^"]*"|'[^']*')|./gs)) {
    if (/^[[{(]$/.test(piece)) depth++;
    else if (/^[\]})]$/.test(piece)) depth--;
    if (piece === "," && depth <= 0) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return parts.map((part) => part.trim()).filter((part) => part !== "");
}

function decimalsOf(value: number): number {
  let decimals = 0;
  while (decimals < MOST_DECIMALS && Number(value.toFixed(decimals)) !== value) decimals++;
  return decimals;
}

/** The values of `1..4` or `0..1:0.25`, or the text itself if it is no range. */
function expand(text: string, share: boolean, place: Place, problems: Problems): string[] {
  const [, ...typed] = /^([^.:]*(?:\.[^.:]+)?)(?:\.{2,3}|…)([^:]+)(?::(.+))?$/.exec(text) ?? [];
  const [from, to, step] = [typed[0] ?? "", typed[1] ?? "", typed[2] ?? "1"].map((part) => parseNumber(part, share));
  if (from === undefined || to === undefined) return [text];
  if (!step || (step < 0 && from < to)) {
    throw problems.fatal(place, "the step after the colon must be a number above 0, with a decimal point: 0..1:0.25.");
  }
  if (typed[2] === undefined && !Number.isInteger(to - from)) {
    throw problems.fatal(place, `a range of fractions needs its step: ${typed[0]}..${typed[1]}:0.1.`);
  }
  // Whole numbers of the smallest unit add up exactly.
  const decimals = Math.max(...[from, to, step].map(decimalsOf));
  const [first, last, stride] = [from, to, Math.abs(step)].map((value) => Math.round(value * 10 ** decimals));
  const count = Math.floor(Math.abs(last - first) / stride) + 1;
  if (!(count <= LIMITS.experimentPoints)) throw problems.fatal(place, TOO_MANY);
  return Array.from({ length: count }, (_, index) =>
    String((first + Math.sign(last - first) * index * stride) / 10 ** decimals),
  );
}

/** Reads `PATH=1..4`, `PATH=a,b,c` or `PATH=0..1:0.25`. A value that is listed twice is kept once. */
export function parseVary(text: string, subject: Scenario | Roster): Variation {
  const problems = new Problems();
  const place = flagPlace(`--vary ${clipped(text, 200)}`);
  const [spot, listed = ""] = splitSetting(text, subject, place, problems) ?? [];
  if (!spot?.shape) throw problems.error();
  if (spot.newName && countMentions(subject)(spot.newName.name) === 0)
    throw problems.fatal(place, spot.newName.unknown());
  const share = optionsOf(spot.shape).some(({ spelling }) => spelling === "share");
  const values = new Map<string, Value>();
  let points = 0;
  for (const part of splitValues(listed)) {
    for (const typed of expand(part, share, place, problems)) {
      if (++points > LIMITS.experimentPoints) throw problems.fatal(place, TOO_MANY);
      const node = valueFor(spot, typedValue(typed, spot, place, problems), problems);
      if (!node || problems.any) throw problems.error();
      values.set(JSON.stringify(toValue(node)), toValue(node));
    }
  }
  if (values.size === 0) throw problems.fatal(place, "list the values after the `=`: 1..4, or a,b,c, or 0..1:0.25.");
  return { path: spot.path, values: [...values.values()] };
}
