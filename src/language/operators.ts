import type { Arithmetic, Comparison } from "./parse.js";
import type { Reader } from "./vocabulary.js";

export type Test<M> = (self: M, target: M) => boolean;

/** Dividing by zero gives NaN, which makes every comparison false, `!=` included. */
export const ARITHMETIC: Readonly<Record<Arithmetic, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (b === 0 ? Number.NaN : a / b),
};

/** Binary fractions make 100 * 0.29 fall just short of 29, and its floor must still be 29. */
function withoutDust(value: number): number {
  const whole = Math.round(value);
  return Math.abs(value - whole) < 1e-9 ? whole : value;
}

export const FUNCTIONS: ReadonlyMap<string, { readonly many: boolean; readonly apply: (...args: number[]) => number }> =
  new Map([
    ["floor", { many: false, apply: (value: number) => Math.floor(withoutDust(value)) }],
    ["ceil", { many: false, apply: (value: number) => Math.ceil(withoutDust(value)) }],
    ["min", { many: true, apply: Math.min }],
    ["max", { many: true, apply: Math.max }],
  ]);

export const COMPARE: Readonly<Record<Comparison, (a: number, b: number) => boolean>> = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a < b || a > b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** Nearly every comparison is with a constant. One closure for each operator saves two calls on that path. */
export function compareWithConstant<M>(read: Reader<M>, operator: Comparison, constant: number): Test<M> {
  switch (operator) {
    case "==":
      return (self, target) => read(self, target) === constant;
    case "<":
      return (self, target) => read(self, target) < constant;
    case "<=":
      return (self, target) => read(self, target) <= constant;
    case ">":
      return (self, target) => read(self, target) > constant;
    case ">=":
      return (self, target) => read(self, target) >= constant;
    case "!=":
      return (self, target) => COMPARE["!="](read(self, target), constant);
  }
}
