import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Who wins, how fast, and why?",
  operands: "FILE...",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("run is not built yet.");
  },
});
