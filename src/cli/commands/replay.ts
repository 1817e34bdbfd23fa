import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "What happened in that fight?",
  operands: "FILE",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("replay is not built yet.");
  },
});
