import { loadExperiment, readRulesOf } from "../../index.js";
import { fileSource } from "../../node/index.js";
import { type Command, defineCommand } from "../command.js";
import { described } from "../experiment-command.js";

export default async function odds(): Promise<Command> {
  const record = await loadExperiment("odds");
  return defineCommand({
    ...described(record),
    flags: record.options,
    async run(session, words, values): Promise<void> {
      session.refuse(["seed", "trials"], "odds, which rolls no dice");
      const { set, rules: [file, ...others] = [] } = session.overrides;
      const subject = file === undefined ? undefined : await readRulesOf(file, fileSource, { rules: others });
      const input = { formula: words.join(" "), set, rules: subject?.rules };
      await session.show(record.report(input, await record.play(input, values, session.play), {}), []);
    },
  });
}
