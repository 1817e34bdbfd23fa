/** Plain data, as a scenario holds it and a worker receives it. */
export type Value = string | number | boolean | null | readonly Value[] | { readonly [key: string]: Value | undefined };

export type Mapping = Readonly<Record<string, unknown>>;

/** The keys and list indexes that lead to one value. */
export type DataPath = readonly (string | number)[];

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Follows own keys only, so that a name such as `constructor` finds nothing by accident. */
export function valueAt(root: unknown, path: DataPath): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Mapping)[key];
  }
  return value;
}

/** Every value that is not itself a mapping, by its dotted path. A list is one value. */
export function* leaves(value: unknown, path = ""): Generator<[path: string, value: Value]> {
  if (isMapping(value)) {
    for (const [key, inner] of Object.entries(value)) yield* leaves(inner, path ? `${path}.${key}` : key);
  } else if (value !== undefined) {
    yield [path, value as Value];
  }
}

/** Whether a dotted path is `prefix` or lies inside it. */
export function isWithin(path: string, prefix: string): boolean {
  return path === prefix || path.startsWith(`${prefix}.`);
}
