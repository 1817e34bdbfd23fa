import { checkFiles } from "../../node/check-files.js";
import { checkReport } from "../../report/views/check.js";
import { defineCommand } from "../command.js";
import { incidental, text, toggle } from "../flags.js";

export default defineCommand({
  summary: "Is the balance still as agreed?",
  operands: "FILE...",
  flags: {
    baseline: text("Also look for drift from this baseline file"),
    update: toggle("Write the baseline, in place of comparing with it"),
    junit: incidental(text("Also write JUnit XML to this file")),
  },
  examples: [
    ["check scenarios", "enforce each scenario's expect"],
    ["check scenarios --baseline baseline.json --update", "record today's balance"],
    ["check scenarios --baseline baseline.json", "fail if it has moved"],
  ],
  async run(session, operands, { baseline, update, junit }): Promise<void> {
    const { update: changes, ...result } = await checkFiles(operands, {
      ...session.play,
      overrides: session.overrides,
      baseline,
      update,
      junit,
    });
    if (result.status === "fail") session.failCheck();
    await session.show(checkReport(result, { baseline, changes, command: session.repeat() }), operands);
  },
});
