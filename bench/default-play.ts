import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { parseScenario, run, type Scenario, tactics } from "../dist/index.js";
import type { Row } from "./row.js";

const ROSTER = new URL("../scenarios/duellists.roster.yaml", import.meta.url);
const PRESETS = ["aggressive", "defensive", "skirmisher"];
const TRIALS = 40_000;

/** A build against itself, which plays the default preset whatever the roster says. */
function mirror(build: object, policy?: string): Promise<Scenario> {
  const sides = { a: [{ ...build, name: "A", policy }], b: [{ ...build, name: "B", policy: undefined }] };
  return parseScenario(JSON.stringify({ system: "ide4", trials: TRIALS, sides }));
}

/** How far IDE4's default preset can be beaten, and how far the others fall short of it. No figure here is a time. */
export async function benchDefaultPlay(only?: string): Promise<Row[]> {
  const builds: { name: string }[] = parse(readFileSync(ROSTER, "utf8")).roster;
  const rows: Row[] = [];
  const lowest = new Map<string, readonly [share: number, build: string]>();
  for (const build of builds.filter(({ name }) => name.startsWith(only ?? ""))) {
    const { after, policies } = await tactics(await mirror(build), { side: "a", trials: TRIALS });
    rows.push({
      measure: `${build.name}: the best list that tactics finds, against the default`,
      value: 100 * Number(after.value),
      unit: "%",
      limit: { atMost: 58 },
      detail: policies.A.map((entry) => entry.do).join(", "),
    });
    for (const preset of PRESETS) {
      const share = Number((await run(await mirror(build, preset))).metrics["win_rate.a"].value);
      if (share <= (lowest.get(preset)?.[0] ?? 1)) lowest.set(preset, [share, build.name]);
    }
  }
  for (const [preset, [share, build]] of lowest) {
    const measure = `${preset} against the default, at its worst`;
    rows.push({ measure, value: 100 * share, unit: "%", limit: { atLeast: 42 }, detail: build });
  }
  return rows;
}
