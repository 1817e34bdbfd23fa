import { readFileSync } from "node:fs";
import { inProject } from "../support/cli.js";

const reference = (name: string) => readFileSync(inProject(`test/reference/${name}.yaml`), "utf8");

export const DUEL = reference("fighter-vs-orc");
export const SPEAR = reference("spear-vs-dagger");
/** It takes seconds to solve exactly. */
export const KNIFE = reference("sword-vs-knife");

export const ROSTER = `system: becmi
roster:
  - { name: Orc, hd: 1, ac: 6, attacks: [1d6] }
  - { name: Brute, hd: 2, ac: 8, attacks: [1d6] }
  - { name: Guard, hd: 1, ac: 3, attacks: [1d4] }
`;

export const QUICK = ["--trials", "200"];

/** The flags that make Node run this code first, on every thread. */
export function preload(code: string) {
  return ["--import", `data:text/javascript,${encodeURIComponent(code)}`];
}
