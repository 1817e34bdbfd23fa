import type { Rules } from "../data/rules.js";
import type { Known } from "./sheet.js";

/** A power with no reach of its own is one that a hit carries. */
export function knownOf({ powers }: Rules): Known {
  const isCarried = (name: string): boolean => {
    const { constant, range, area, aim = "enemy" } = powers[name];
    return !constant && range === undefined && area === undefined && aim === "enemy";
  };
  const names = Object.keys(powers);
  return { onHit: names.filter(isCarried), listed: names.filter((name) => !isCarried(name)) };
}
