import { readFileSync } from "node:fs";
import { runReport } from "../../src/report/views/run.js";
import { parseScenario } from "../../src/scenario/read.js";
import { run } from "../../src/simulate/run.js";

export const reference = (name: string) => readFileSync(`test/reference/${name}.yaml`, "utf8");

export async function play(text: string, set: string[] = [], trials = 2_000) {
  const scenario = await parseScenario(text, { set, trials });
  const result = await run(scenario);
  return {
    scenario,
    result,
    report: runReport(scenario, result, {
      yaml: text,
      invocation: { command: "run", operands: ["x.yaml"], flags: [] },
    }),
  };
}

export function swordFight(sides: readonly [string, string], names: readonly (readonly string[])[], sheet = "") {
  const entry = (name: string) => `{ name: ${JSON.stringify(name)}, weapons: [sword], ${sheet} }`;
  const lines = sides.map((side, index) => `  ${JSON.stringify(side)}: [${names[index].map(entry).join(", ")}]`);
  return `system: ide4\nsides:\n${lines.join("\n")}`;
}
