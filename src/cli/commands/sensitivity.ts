import { sensitivity } from "../../experiments/sensitivity.js";
import { sensitivityReport } from "../../report/views/sensitivity.js";
import { toYaml } from "../../scenario/write.js";
import { defineCommand } from "../command.js";
import { text, toggle } from "../flags.js";

export default defineCommand({
  summary: "Does my conclusion rest on an assumed rule?",
  operands: "FILE",
  flags: {
    sheet: toggle("Move the combatants' own numbers, in place of the rules"),
    metric: text("The metric whose changes are measured (default: the first side's win rate)"),
  },
  examples: [
    ["sensitivity fight.yaml", "moves each reading and assumption that the fight uses"],
    ["sensitivity fight.yaml --sheet", "what +5 melee is worth beside +1 armour"],
  ],
  async run(session, [file], { sheet, metric }): Promise<void> {
    const scenario = await session.loadScenario(file);
    const result = await sensitivity(scenario, { ...session.play, trials: session.flags.trials, sheet, metric });
    const source = { command: session.repeat(), yaml: toYaml(scenario) };
    await session.show(sensitivityReport(scenario, result, source), [file]);
  },
});
