import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "What can I change, and what was assumed?",
  operands: "SYSTEM",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("rules is not built yet.");
  },
});
