/** Members who note which of their fields are used, so that the exact solver can tell what a step does not rest on. */

import { oncePer } from "../diagnostics/reuse.js";
import { Code } from "../language/code.js";
import type { Field, Fields } from "./state.js";

/** One for each bit of `usedFields`. Any further fields count as always used. */
const MOST_WATCHED = 31;

export class Watched {
  /** The fields that have been read or written since this was cleared, as bits. */
  usedFields = 0;
}

export interface WatchedField extends Field {
  readonly bit?: number;
}

interface Watching {
  /** The fields as they are stored. A watched one has another key, under which it can be saved and loaded unnoticed. */
  readonly fields: Readonly<Record<string, WatchedField>>;
  /** Has an accessor under the declared key of each, so that no use can go unnoticed. */
  readonly base: typeof Watched;
}

/** Only numbers and flags are watched: how any other field is saved depends on more than its own value. */
export const watching = oncePer((declared: Fields): Watching => {
  const fields: Record<string, WatchedField> = {};
  const accessors: string[] = [];
  for (const [key, field] of Object.entries(declared)) {
    const isPlain = (field.kind === "whole" || field.kind === "flag") && field.matters !== false;
    if (!isPlain || accessors.length === MOST_WATCHED) {
      fields[key] = field;
      continue;
    }
    const bit = 1 << accessors.length;
    fields[`_${key}`] = { ...field, bit };
    accessors.push(`get ${key}() { this.usedFields |= ${bit}; return this._${key}; }
      set ${key}(value) { this.usedFields |= ${bit}; this._${key} = value; }`);
  }
  const code = new Code();
  return { fields, base: code.build(`return class extends ${code.ref(Watched)} { ${accessors.join("\n")} };`) };
});
