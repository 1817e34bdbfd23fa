import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "How do I start?",
  operands: "[FILE]",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("init is not built yet.");
  },
});
