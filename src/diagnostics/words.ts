import { foldKeyword } from "./names.js";

const BRITISH: Readonly<Record<string, string>> = {
  armor: "armour",
  defense: "defence",
  maneuver: "manoeuvre",
  manoeuver: "manoeuvre",
  valor: "valour",
  paralyz: "paralys",
};
const AMERICAN = new RegExp(Object.keys(BRITISH).join("|"), "g");

/** What all accepted spellings of a word have in common: `Max Rounds`, `maxRounds` and `max_rounds` are one. */
export function loosely(text: string): string {
  return foldKeyword(text.normalize("NFKC"))
    .replace(/(?<=\D)_|_(?=\D)/g, "")
    .replace(AMERICAN, (word) => BRITISH[word]);
}

/** One letter added, dropped or changed, or two swapped. */
export function isSlipOf(typed: string, name: string): boolean {
  let same = 0;
  while (same < name.length && typed[same] === name[same]) same++;
  const [a, b] = [typed.slice(same), name.slice(same)];
  const swapped = a.slice(1, 2) + a.slice(0, 1) + a.slice(2);
  return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || swapped === b;
}

/** Things by name, found under any accepted spelling. The exact one wins. */
export class Words<T> {
  private readonly exact: ReadonlyMap<string, T>;
  private loose?: Map<string, T | undefined>;

  constructor(named: Iterable<readonly [string, T]>) {
    this.exact = new Map(named);
  }

  static of(names: Iterable<string>): Words<string> {
    return new Words(Array.from(names, (name) => [name, name]));
  }

  get names(): string[] {
    return [...this.exact.keys()];
  }

  find(typed: string): T | undefined {
    if (this.exact.has(typed)) return this.exact.get(typed);
    if (!this.loose) {
      this.loose = new Map();
      for (const [name, thing] of this.exact) {
        const key = loosely(name);
        const ambiguous = this.loose.has(key) && this.loose.get(key) !== thing;
        this.loose.set(key, ambiguous ? undefined : thing);
      }
    }
    return this.loose.get(loosely(typed));
  }
}
