import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Which build beats which?",
  operands: "ROSTER",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("matrix is not built yet.");
  },
});
