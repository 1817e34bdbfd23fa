import type { Term } from "../compile/arms.js";

/** `magic_missile` as a reader would write it. */
export function spoken(name: string): string {
  return name.replaceAll("_", " ");
}

export function signed(amount: number): string {
  return amount < 0 ? `${amount}` : `+${amount}`;
}

export function nonZero(terms: readonly Term[] | undefined): Term[] {
  return (terms ?? []).filter(([, amount]) => amount !== 0);
}

/** ` +1 Strength -4 into melee`, or nothing. */
export function listTerms(terms: readonly Term[] | undefined): string {
  return nonZero(terms)
    .map(([label, amount]) => ` ${signed(amount)} ${label}`)
    .join("");
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
