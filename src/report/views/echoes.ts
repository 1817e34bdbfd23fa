const FALLS = /^(any_down_rate|wipe_rate|down_rate)\./;

/**
 * In a duel, a win, a fall and a wipe are one event under several names. An echo is a rate of falls whose figures
 * an earlier item has already given.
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
    (FALLS.test(metric) && given.has(key) ? echoes : distinct).push(item);
    given.add(key);
  }
  return { distinct, echoes };
}
