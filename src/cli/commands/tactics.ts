import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Is it the rules, or is this side just played badly?",
  operands: "FILE",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("tactics is not built yet.");
  },
});
