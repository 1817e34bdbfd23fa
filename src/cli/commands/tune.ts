import { LIMITS } from "../../diagnostics/limits.js";
import { parseTarget, tune, USUAL_TOLERANCE } from "../../experiments/tune.js";
import { tuneReport } from "../../report/views/tune.js";
import { parseVary } from "../../scenario/vary.js";
import { toYaml } from "../../scenario/write.js";
import { shellQuote } from "../arguments.js";
import { defineCommand } from "../command.js";
import { repeated, required, share, text, withDefault } from "../flags.js";

export default defineCommand({
  summary: "Which numbers make it fair?",
  operands: "FILE",
  flags: {
    vary: repeated("PATH=1..4, PATH=0..1:0.25 or PATH=a,b,c, the values to choose from; up to four times"),
    target: required(text("METRIC=VALUE, what to aim for")),
    tolerance: withDefault(share("How near the target is near enough", 0, LIMITS.amount), USUAL_TOLERANCE),
  },
  examples: [
    ["tune fight.yaml --vary sides.spear.Spearman.skills.melee=0..60 --target win_rate.spear=50%", "an even fight"],
    ["tune fight.yaml --vary sides.goblins.Goblin.count=1..30 --target win_rate.party=0.9", "how many goblins"],
  ],
  async run(session, [file], { vary, target, tolerance }): Promise<void> {
    const scenario = await session.loadScenario(file);
    const axes = vary.map((typed) => parseVary(typed, scenario));
    const options = { ...session.play, trials: session.flags.trials, tolerance };
    const result = await tune(scenario, axes, parseTarget(target, scenario), options);
    const source = { command: session.repeat(), yaml: toYaml(scenario) };
    await session.show(tuneReport(scenario, result, source, shellQuote), [file]);
  },
});
