/**
 * Turns generated source into functions. The source holds only numbers, operators and names of our own making:
 * anything else, a designer's text above all, is handed in as a value and known in the source as `$0`, `$1` and so on.
 */

interface Built {
  readonly make: (...values: unknown[]) => unknown;
  /** The numbers of the values that the source names. */
  readonly places: readonly number[];
  values: readonly unknown[];
  result: unknown;
}

const MOST_KEPT = 512;
/** The variants of an experiment mostly generate the same source, and so share code that is already optimised. */
const built = new Map<string, Built>();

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
    let known = built.get(body);
    const places = known?.places ?? Array.from(new Set(body.match(/\$\d+/g)), (name) => Number(name.slice(1)));
    const values = places.map((place) => this.values[place]);
    built.delete(body);
    if (!known?.values.every((value, index) => value === values[index])) {
      // Constants, unlike parameters, are folded into optimised code.
      const bind = places.map((place, index) => `const $${place} = arguments[${index}];`).join(" ");
      const make = known?.make ?? (new Function(`"use strict"; ${bind}\n${body}`) as Built["make"]);
      known = { make, places, values, result: make(...values) };
    }
    built.set(body, known);
    if (built.size > MOST_KEPT) built.delete(built.keys().next().value as string);
    return known.result as T;
  }
}
