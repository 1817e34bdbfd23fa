import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "How does it move with this number, or these two?",
  operands: "FILE",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("sweep is not built yet.");
  },
});
