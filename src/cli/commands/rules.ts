import { foldKeyword } from "../../diagnostics/names.js";
import { rulesReport } from "../../report/views/rules.js";
import { findSystem, SYSTEMS } from "../../systems/registry.js";
import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "What can I change, and what was assumed?",
  operands: "SYSTEM",
  flags: {},
  examples: [
    ...SYSTEMS.map(({ id, title }) => [`rules ${id}`, `List every rule of ${title}, with its default`] as const),
    [`rules ${SYSTEMS[0].id} --format csv`, "The same for a spreadsheet"],
  ],
  async run(session, [id]): Promise<void> {
    session.refuse(["set", "rules"], "the rules command, which lists the defaults");
    await session.print(rulesReport(findSystem(foldKeyword(id))));
  },
});
