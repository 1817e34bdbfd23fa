import { validateFiles } from "../../node/index.js";
import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Is my file right?",
  operands: "FILE...",
  flags: {},
  examples: [
    ["validate fight.yaml", "Check a file, and those that it names, without playing it"],
    ["validate scenarios --rules house.yaml", "Check a folder with a rule file laid over it"],
  ],
  run: async (session, paths) => session.print(await validateFiles(paths, session.overrides)),
});
