// What names a side or a combatant. No game's keys are known here: once the name is gone, the reader points at each.

import { InputError, type Position } from "../../diagnostics/problem.js";
import { loosely, Words } from "../../diagnostics/words.js";
import { metricsOf } from "../../experiments/focus.js";
import type { MetricInfo } from "../../metrics/metric.js";
import type { Subject } from "../../scenario/subject.js";
import { readFiles } from "../engine/reading.js";
import { type Files, withText } from "../files.js";
import { withoutItem, withValue } from "../yaml/edit.js";
import { replaceValue } from "../yaml/layout.js";
import { type Part, parseParts, partAt, partsIn, resolved, spell } from "../yaml/parts.js";
import { type Splice, spliced } from "../yaml/splices.js";
import { find, typedKeys } from "./locate.js";

/** Changes what is wrong at one place of a text. */
type Mend = (text: string, part: Part, file: string) => string;

function partAtPosition(text: string, { line, column }: Position): Part | undefined {
  const offset = text.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  return partsIn(parseParts(text)).findLast(({ start, end }) => start <= offset && offset < end);
}

/** Mends problem after problem until the files play. Throws those that are left if it gets no further. */
async function mended(original: Files, mend: Mend): Promise<Files> {
  for (let files = original; ; ) {
    const { subject, problems } = await readFiles(files);
    if (subject) return files;
    const before = files;
    for (const { position } of problems) {
      const text = before.find(({ name }) => name === position?.file)?.text;
      const part = position && text !== undefined && partAtPosition(text, position);
      const edited = part ? mend(text, part, position.file) : text;
      if (edited === undefined || edited === text) continue;
      files = withText(before, edited, position?.file);
      break;
    }
    if (files === before) throw new InputError(problems);
  }
}

function mentions(part: Part, name: string): Part[] {
  return partsIn(part).filter(({ value }) => value !== null && loosely(value) === loosely(name));
}

export function withReferencesRenamed(files: Files, old: string, name: string): Promise<Files> {
  return mended(files, (text, part) => {
    // The anchor stays, so that its aliases follow.
    const rename = (one: Part): Splice[] => replaceValue(text, { ...one, anchor: undefined }, spell(name));
    return part.kind === "map" ? text : spliced(text, mentions(part, old).flatMap(rename));
  });
}

function keysOf(part: Part): (string | number)[] {
  return part.parent ? [...keysOf(part.parent), part.key?.name ?? part.parent.items.indexOf(part)] : [];
}

/** Takes out an item of a list, and the list too if that was its last. */
function withoutEntry(text: string, item: Part): string {
  const list = item.parent;
  return withoutItem(text, keysOf(list?.kind === "list" && list.items.length === 1 && list.key ? list : item));
}

/** Each entry that names a combatant goes with it, be it in a policy or in a list of distances. */
export function withoutReferences(files: Files, names: readonly string[]): Promise<Files> {
  return mended(files, (text, part, file) => {
    // Other scenarios share a library.
    if (file !== files[0].name || names.every((name) => mentions(part, name).length === 0)) return text;
    let entry: Part | undefined = part;
    while (entry && entry.kind !== "map") entry = entry.parent;
    return entry?.parent ? withoutEntry(text, entry) : text;
  });
}

/** Gives each metric in `expect` the name that `rename` says. With undefined, the expectation goes. */
export function withExpectations(
  original: string,
  subject: Subject,
  rename: (metric: MetricInfo) => string | undefined,
): string {
  const { keys, part } = find(original, [], ["expect"]);
  if (!part) return original;
  const metrics = new Words(metricsOf(subject).map((metric) => [metric.name, metric]));
  const isList = resolved(part).kind === "list";
  const items = isList ? resolved(part).items : [part];
  let left = items.length;
  return items.reduceRight((text, item, index) => {
    const own = typedKeys(item, ["metric"]);
    const typed = partAt(item, own);
    const metric = typed && metrics.find(resolved(typed).value ?? "");
    const name = metric && rename(metric);
    if (!metric || name === metric.name) return text;
    const itemKeys = isList ? [...keys, index] : keys;
    if (name !== undefined) return withValue(text, [...itemKeys, ...own], spell(name));
    return withoutItem(text, --left === 0 ? keys : itemKeys);
  }, original);
}
