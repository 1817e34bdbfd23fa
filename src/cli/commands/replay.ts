import { LIMITS } from "../../diagnostics/limits.js";
import { replayReport } from "../../report/views/replay.js";
import { replay } from "../../simulate/replay.js";
import { defineCommand } from "../command.js";
import { whole, withDefault } from "../flags.js";
import { interruptible } from "../interruptible.js";

export default defineCommand({
  summary: "What happened in that fight?",
  operands: "FILE",
  flags: { trial: withDefault(whole("The number of the trial, as a report names it", 1, LIMITS.trials), 1) },
  examples: [
    ["replay fight.yaml --trial 17", "Show that trial blow by blow, with every roll"],
    ["replay fight.yaml --trial 17 --seed 2", "The same for a run that had --seed 2"],
  ],
  async run(session, [file], { trial }): Promise<void> {
    const scenario = await session.loadScenario(file);
    await interruptible(() => session.show(replayReport(scenario, replay(scenario, trial)), [file]));
  },
});
