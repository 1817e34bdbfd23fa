import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Joins the results of --shard runs",
  operands: "FILE...",
  flags: {},
  examples: [],
  async run(): Promise<void> {
    throw new Error("merge is not built yet.");
  },
});
