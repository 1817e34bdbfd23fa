import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Is the balance still as agreed?",
  operands: "FILE...",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("check is not built yet.");
  },
});
