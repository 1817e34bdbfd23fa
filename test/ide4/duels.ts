import { play, read } from "./sampled.js";

export const DISTANCES = ["far", "long", "close", "clinch"];
export const KITS = [["sword"], ["spear"], ["axe"], ["dagger"], ["bow", "dagger"], ["throwing_knife"], ["unarmed"]];

export const duel = (A: object, B: object, keys: object = {}) =>
  read({ ...keys, sides: { a: [{ ...A, name: "A" }], b: [{ ...B, name: "B" }] } });
export const wins = async (A: object, B: object, keys: object, trials: number) =>
  play(await duel(A, B, keys), trials).value("win_rate.a");
/** Three and a half standard errors of a difference between two shares near a half. */
export const noise = (trials: number) => 3.5 * Math.sqrt(0.5 / trials);

/** Most differences are plain from few trials. Only one that looks bad is played out. */
export async function gain(of: (trials: number) => Promise<number>) {
  const glance = await of(1_500);
  return glance > 0 ? glance : (await of(30_000)) + noise(30_000);
}
