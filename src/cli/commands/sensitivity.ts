import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Does my conclusion rest on an assumed rule?",
  operands: "FILE",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("sensitivity is not built yet.");
  },
});
