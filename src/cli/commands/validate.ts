import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Is my file right?",
  operands: "FILE...",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("validate is not built yet.");
  },
});
