import { harmless, loadExperiment } from "../../index.js";
import { fileSource } from "../../node/index.js";
import type { Command } from "../command.js";
import { described } from "../experiment-command.js";
import { printResult } from "../terminal.js";

export default async function importCommand(): Promise<Command> {
  const record = await loadExperiment("import");
  return {
    ...described(record),
    flags: {},
    async run(session, [file]): Promise<void> {
      session.refuse(["seed", "trials", "set", "rules"], "import, which plays nothing");
      session.refuse(["out"], "import, which prints the library: add `> monsters.yaml`");
      const input = { file, text: await fileSource.read(file) };
      const result = await record.play(input, {}, session.play);
      const report = record.report(input, result, {});
      if (session.flags.format !== "text") return session.print(report);
      // Only the library goes to standard output, so that it can be kept as a file.
      await printResult(harmless(result.yaml));
      for (const warning of report.warnings ?? []) session.warn(warning);
      session.note(report.verdict);
    },
  };
}
