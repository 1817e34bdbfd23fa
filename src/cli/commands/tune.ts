import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Which numbers make it fair?",
  operands: "FILE",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("tune is not built yet.");
  },
});
