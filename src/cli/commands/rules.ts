import { existsSync } from "node:fs";
import { loadExperiment, readRulesOf, SYSTEM_IDS } from "../../index.js";
import { fileSource, shippedGames } from "../../node/index.js";
import { type Command, defineCommand } from "../command.js";
import { described } from "../experiment-command.js";

/** The file that a word means, unless it is meant for a system. */
async function fileOf(word: string): Promise<string | undefined> {
  const name = word.trim().toLowerCase();
  if (SYSTEM_IDS.includes(name)) return undefined;
  if (existsSync(word) || /[./\\]/.test(word)) return word;
  return (await shippedGames()).find((game) => game.name === name)?.ruleFile;
}

export default async function rules(): Promise<Command> {
  const record = await loadExperiment("rules");
  return defineCommand({
    ...described(record),
    flags: record.options,
    async run(session, words, values): Promise<void> {
      const file = await fileOf(words[0]);
      if (file === undefined) session.refuse(["set", "rules"], "the rules of a system. Name a scenario or a rule file");
      const input = file === undefined ? words : await readRulesOf(file, fileSource, session.overrides);
      await session.print(record.report(input, await record.play(input, values, session.play), {}));
    },
  });
}
