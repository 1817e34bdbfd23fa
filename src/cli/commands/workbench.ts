import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "A page to try changes live",
  operands: "[FILE]",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("workbench is not built yet.");
  },
});
