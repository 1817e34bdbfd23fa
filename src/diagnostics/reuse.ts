/** The variants of an experiment share all the data that they do not change, so what follows from it is shared too. */

/**
 * `work`, which is done again only when some argument is not the very one that it was the last time.
 * It must read nothing but its arguments, and nobody may change what it gives.
 */
export function reusing<Args extends readonly unknown[], Result>(
  work: (...args: Args) => Result,
): (...args: Args) => Result {
  let last: { readonly args: Args; readonly result: Result } | undefined;
  return (...args) => {
    if (!last || !isSame(args, last.args)) last = { args, result: work(...args) };
    return last.result;
  };
}

/** Whether two lists hold the very same things. */
export function isSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** `work` of immutable data, done once for as long as that lives. */
export function oncePer<Key extends object, Result>(work: (key: Key) => Result): (key: Key) => Result {
  const known = new WeakMap<Key, Result>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as Result;
  };
}

const MOST_TEXTS = 4096;

/** `work` of a text, done once unless thousands of others come between. */
export function oncePerText<Result>(work: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => {
    const found = known.get(text);
    if (found !== undefined || known.has(text)) return found as Result;
    if (known.size >= MOST_TEXTS) known.clear();
    const result = work(text);
    known.set(text, result);
    return result;
  };
}
