/**
 * Turns generated source into functions. The source holds only numbers, operators and names of our own making:
 * anything else, a designer's text above all, is handed in as a value and known in the source as `$0`, `$1` and so on.
 */

import { isSame } from "../diagnostics/reuse.js";

interface Built {
  readonly make: (...values: unknown[]) => unknown;
  /** The numbers of the values that the source names. */
  readonly places: readonly number[];
  values: readonly unknown[] | undefined;
  result: unknown;
  lastUse: number;
}

const MOST_KEPT = 512;
/** The variants of an experiment mostly generate the same source, and so share code that is already optimised. */
const built = new Map<string, Built>();
let uses = 0;

function add(body: string): Built {
  // All at once, since a Map that is always changing keeps what it once held from the garbage collector.
  if (built.size >= MOST_KEPT) {
    const oldest = [...built].sort(([, a], [, b]) => a.lastUse - b.lastUse).slice(0, MOST_KEPT / 2);
    for (const [key] of oldest) built.delete(key);
  }
  const places = Array.from(new Set(body.match(/\$\d+/g)), (name) => Number(name.slice(1)));
  // Constants, unlike parameters, are folded into optimised code.
  const bind = places.map((place, index) => `const $${place} = arguments[${index}];`).join(" ");
  const make = new Function(`"use strict"; ${bind}\n${body}`) as Built["make"];
  const added = { make, places, values: undefined, result: undefined, lastUse: 0 };
  built.set(body, added);
  return added;
}

export function numeral(value: number): string {
  return value < 0 || Object.is(value, -0) ? `(-${-value})` : String(value);
}

export class Code {
  private readonly values: unknown[] = [];
  private readonly names = new Map<unknown, string>();
  private temporaries = 0;

  /** The name under which generated source can use a value. */
  ref(value: unknown): string {
    let name = this.names.get(value);
    if (name === undefined) {
      name = `$${this.values.push(value) - 1}`;
      this.names.set(value, name);
    }
    return name;
  }

  /** A call of one of our functions. */
  call(callee: (...args: never[]) => unknown, ...args: readonly (string | number)[]): string {
    return `${this.ref(callee)}(${args.join(", ")})`;
  }

  /** A name for a variable of the generated source. */
  variable(): string {
    return `v${this.temporaries++}`;
  }

  /** The value that a function body returns. It must keep no state of its own, since it may be shared. */
  build<T>(body: string): T {
    const known = built.get(body) ?? add(body);
    const values = known.places.map((place) => this.values[place]);
    known.lastUse = uses++;
    if (!known.values || !isSame(known.values, values)) {
      known.result = known.make(...values);
      known.values = values;
    }
    return known.result as T;
  }
}
