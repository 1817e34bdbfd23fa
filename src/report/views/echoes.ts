const REPEATS = /^(any_down_rate|wipe_rate|down_rate|reached_rate|cleared_rate)\./;

/**
 * In a duel, a win, a fall and a wipe are one event under several names, and so are getting past one fight and reaching
 * the next. An echo is such a rate, whose figures an earlier item has already given.
 */
export function splitEchoes<T>(
  items: readonly T[],
  describe: (item: T) => readonly [metric: string, figures: unknown],
): { distinct: T[]; echoes: T[] } {
  const given = new Set<string>();
  const [distinct, echoes]: T[][] = [[], []];
  for (const item of items) {
    const [metric, figures] = describe(item);
    const key = JSON.stringify(figures);
    (REPEATS.test(metric) && given.has(key) ? echoes : distinct).push(item);
    given.add(key);
  }
  return { distinct, echoes };
}
