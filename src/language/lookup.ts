/** Things by name. A `Map` is one. */
export interface Lookup<T> {
  get(name: string): T | undefined;
  has(name: string): boolean;
  keys(): Iterable<string>;
}

/** Makes each thing when it is first asked for, since a scenario uses few of the names that it could. */
export class LazyLookup<T> implements Lookup<T> {
  private readonly made = new Map<string, T>();

  /** `candidates` has every name for which `make` gives something, and may have others. */
  constructor(
    private readonly make: (name: string) => T | undefined,
    private readonly candidates: () => Iterable<string>,
  ) {}

  get(name: string): T | undefined {
    const known = this.made.get(name);
    const thing = known ?? this.make(name);
    if (known === undefined && thing !== undefined) this.made.set(name, thing);
    return thing;
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  keys(): string[] {
    return [...new Set(this.candidates())].filter((name) => this.has(name));
  }
}

/** A name in a later layer hides the same name in an earlier one. */
export function layered<T>(...layers: readonly Lookup<T>[]): Lookup<T> {
  return new LazyLookup(
    (name) => layers.findLast((layer) => layer.has(name))?.get(name),
    () => layers.flatMap((layer) => [...layer.keys()]),
  );
}
