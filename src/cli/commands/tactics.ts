import { tactics } from "../../experiments/tactics.js";
import { tacticsReport } from "../../report/views/tactics.js";
import { toYaml } from "../../scenario/write.js";
import { defineCommand } from "../command.js";
import { required, share, text, toggle, withDefault } from "../flags.js";

export default defineCommand({
  summary: "Is it the rules, or is this side just played badly?",
  operands: "FILE",
  flags: {
    side: required(text("The side whose priority lists are searched")),
    both: toggle("Let the sides answer each other in turn, until neither gains"),
    worth: toggle("Ban each action in turn and search again, to show what it is worth"),
    effort: withDefault(share("How long to search, as a multiple of the usual", 0.01, 100), 1),
  },
  examples: [
    ["tactics fight.yaml --side spear", "a better list for one side"],
    ["tactics fight.yaml --side dagger --worth", "what each of its actions is worth"],
  ],
  async run(session, [file], flags): Promise<void> {
    const scenario = await session.loadScenario(file);
    const result = await tactics(scenario, { ...session.play, ...flags, trials: session.flags.trials });
    const source = { command: session.repeat(), yaml: toYaml(scenario) };
    await session.show(tacticsReport(scenario, result, source), [file]);
  },
});
