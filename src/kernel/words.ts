/** The phrases that the replays of all games share. */

/** A modifier, and what a replay calls it. */
export type Term = readonly [label: string, amount: number];

/** `magic_missile` as a reader would write it. */
export function spoken(name: string): string {
  return name.replaceAll("_", " ");
}

export function signed(amount: number): string {
  return amount < 0 ? `${amount}` : `+${amount}`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function nonZero(terms: readonly Term[] | undefined): Term[] {
  return (terms ?? []).filter(([, amount]) => amount !== 0);
}

/** ` +1 Strength -4 into melee`, or nothing. */
export function listTerms(terms: readonly Term[] | undefined): string {
  return nonZero(terms)
    .map(([label, amount]) => ` ${signed(amount)} ${spoken(label)}`)
    .join("");
}

/** Notes a modifier where a replay wants to know how a number adds up, and gives it back. */
export function term(terms: Term[] | undefined, label: string, amount: number): number {
  if (terms !== undefined && amount !== 0) terms.push([label, amount]);
  return amount;
}

/** The items if something holds, and else none. */
export function when<T>(holds: unknown, ...items: T[]): T[] {
  return holds ? items : [];
}

/** `a, b and c`, or past `most` items `a, b and 7 more`. */
export function joinWords(items: readonly string[], most = Number.POSITIVE_INFINITY): string {
  const shown =
    items.length > most ? [...items.slice(0, most), `${(items.length - most).toLocaleString("en")} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}
