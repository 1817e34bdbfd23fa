import { loadExperiment, option } from "../../index.js";
import { checkFiles } from "../../node/index.js";
import { type Command, defineCommand } from "../command.js";
import { described } from "../experiment-command.js";
import { incidental } from "../shared-flags.js";

export default async function command(): Promise<Command> {
  const record = await loadExperiment("check");
  return defineCommand({
    ...described(record),
    flags: {
      baseline: option.text("Baseline", "Also look for drift from this baseline file"),
      update: option.toggle("Update", "Write the baseline, in place of comparing with it"),
      junit: incidental(option.text("JUnit file", "Also write JUnit XML to this file")),
    },
    async run(session, paths, { baseline, update, junit }): Promise<void> {
      const { play, overrides, invocation } = session;
      const { files, result } = await checkFiles(paths, { ...play, overrides, baseline, update, junit });
      session.checkFailed = result.status === "fail";
      await session.show(record.report({ files, baselineName: baseline }, result, { invocation }), paths);
    },
  });
}
