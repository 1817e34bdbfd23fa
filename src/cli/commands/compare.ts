import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "What did my change do?",
  operands: "A [B]",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("compare is not built yet.");
  },
});
