/** Combatants as a game's books print them: keys of a sheet, rows of a table and stat lines. */

import { InputError, type Position, type Problem } from "../diagnostics/problem.js";
import type { RuleSystem } from "../kernel/contract.js";
import { shapesOf } from "./keys.js";
import { innerSlot, normalise } from "./normalise.js";
import { clipped, fileText, type Place, Problems, placeWithin, quoted } from "./place.js";
import { fromValue, type Node, type Table, toValue } from "./tree.js";
import { cleanText, isOversized, unreadable } from "./yaml-text.js";

export const TABLE_FILE = /\.[ct]sv$/i;

export function normaliseSheet(sheet: Node, system: RuleSystem, problems: Problems): Table | undefined {
  const { sheet: shape, blankSheet: defaults } = shapesOf(system);
  const read = normalise(sheet, { shape, label: "a combatant", defaults }, problems);
  return read?.kind === "table" ? read : undefined;
}

/** A printed word that YAML has taken for a comment: at the end of one of the sheet's lines, or on a line of its own. */
function findLostWord(sheet: Table, comment: RegExp): [word: string, place: Place] | undefined {
  for (const { node } of sheet.entries.values()) {
    if (node.kind !== "scalar" || !node.place || typeof node.place.origin === "string" || node.text === "") continue;
    const { origin } = node.place;
    const end = placeWithin(node.place, node.text, node.text.trimEnd().length - 1).offset + 1;
    const [after] = /^["']?(?:\s+#.*)*/.exec(origin.text.slice(end, end + 1000)) ?? [""];
    const found = comment.exec(after);
    if (found) return [found[0], { origin, offset: end + found.index }];
  }
  return undefined;
}

/** The sheet with its own keys in place of those that are typed as print has them. Undefined after an error. */
export function withoutPrinted(sheet: Table, system: RuleSystem, problems: Problems): Table | undefined {
  const { printed } = system;
  const shape = shapesOf(system).sheet;
  const read = printed?.readKeys(
    Array.from(sheet.entries, ([typed, { node }]) => {
      const key = shape.words.find(typed);
      const isValid = (): boolean => {
        const found = new Problems();
        return (
          key !== undefined && normalise(node, innerSlot(shape, undefined, key), found) !== undefined && !found.any
        );
      };
      return { typed, key, value: toValue(node), isValid };
    }),
  );
  if (!printed || !read) return sheet;
  const lost = findLostWord(sheet, printed.comment);
  if (lost) {
    const advice = 'Put the whole stat line, or that key, in "double quotes".';
    problems.add(lost[1], `YAML takes ${quoted(lost[0])} and the rest of its line for a comment. ${advice}`);
    return undefined;
  }
  const source = sheet.entries.get("message" in read ? read.typed : read.taken[0])?.node as Node;
  const place = source.place as Place;
  if ("message" in read) {
    problems.add(placeWithin(place, source.kind === "scalar" ? source.text : "", read.offset ?? 0), read.message);
    return undefined;
  }
  const kept = [...sheet.entries].filter(([typed]) => !read.taken.includes(typed));
  return { ...sheet, entries: new Map([...(fromValue(read.sheet, place) as Table).entries, ...kept]) };
}

/** One monster of a file. `read` gives its checked sheet, or why it has none. */
export interface Row {
  readonly name: string;
  readonly position: Position;
  read(): Table | Problem;
}

/** Reads a table, or a text of stat lines. Throws an `InputError` only if none of it can be read. */
export async function readRows(file: string, typed: string, system: RuleSystem, isTable: boolean): Promise<Row[]> {
  const text = cleanText(typed);
  const origin = fileText(file, text);
  const refusal = (message: string): InputError => new InputError([{ message, position: origin.position(0) }]);
  if (!system.printed) throw refusal(`${system.title} has no printed form of a combatant. Write the library in YAML.`);
  if (isOversized(typed)) throw refusal("the file is over the limit of 2 MB.");
  if (text.includes("\0")) throw refusal(unreadable(text)?.message as string);
  const entries = await system.printed.readFile(text, isTable).catch((error) => {
    throw error instanceof InputError ? refusal(error.message) : error;
  });
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return entries.map(({ name, line, row, read }) => ({
    name,
    position: { file, line, column: 1 },
    read(): Table | Problem {
      const { sheet: printed, problem } = read();
      const place = { origin, offset: starts[line - 1] + (problem?.offset ?? 0) };
      const problems = new Problems();
      const sheet = printed && normaliseSheet(fromValue({ name, ...printed }, place), system, problems);
      if (sheet && !problems.any) return sheet;
      const cause = problem?.message ?? problems.error().problems[0].message;
      const message = `${row ? `row ${row}, ` : ""}${clipped(name)}: ${cause}`;
      return { message, position: origin.position(place.offset) };
    },
  }));
}
