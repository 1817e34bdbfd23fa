/** Counts on from a round number, as the printed tables do: each tenth value fills `plateau` columns. */
function climb(start: number, columns: number, plateau: number): number {
  const period = plateau + 9;
  return start + 10 * Math.floor(columns / period) + Math.max(0, (columns % period) - plateau + 1);
}

/**
 * The attack table's entry: what d20 plus modifiers must reach. `gap` is the attack value less the target's AC.
 * Below the run of 2s it goes on to 1, 0 and under, which only the optional extra damage makes use of.
 */
export function tableEntry(gap: number, plateau: number): number {
  if (gap > 20) return climb(20, gap - 20, plateau);
  return gap >= 2 ? gap : Math.min(2, gap + plateau - 1);
}

/** What the optional rule adds to a hit for an entry below 0. */
export function extraDamage(entry: number, plateau: number): number {
  return entry < -10 ? climb(10, -entry - 10, plateau) : Math.max(0, -entry);
}
