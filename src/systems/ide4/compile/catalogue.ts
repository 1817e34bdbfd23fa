import type { DataPath } from "../../../diagnostics/data.js";
import { unknownName } from "../../../diagnostics/names.js";
import type { Complain } from "../../../kernel/contract.js";

/** Named things of the rules, in the order of their names, so that the order of a file changes nothing. */
export class Catalogue<T> {
  readonly all: readonly T[];
  readonly names: readonly string[];
  private readonly byName: ReadonlyMap<string, T>;
  private readonly noun: string;
  private readonly complain: Complain;

  constructor(noun: string, names: Iterable<string>, make: (name: string, index: number) => T, complain: Complain) {
    this.noun = noun;
    this.complain = complain;
    this.names = [...names].sort();
    this.all = this.names.map(make);
    this.byName = new Map(this.names.map((name, index) => [name, this.all[index]]));
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  /** One of ours, which a designer can change but not remove. */
  builtIn(name: string): T {
    return this.byName.get(name) as T;
  }

  /** What a designer named at `path`. `words` are what else would have been understood there. */
  find(name: string, path: DataPath, words: readonly string[] = []): T | undefined {
    if (!this.byName.has(name)) this.complain(path, unknownName(this.noun, name, [...words, ...this.names]));
    return this.byName.get(name);
  }
}
