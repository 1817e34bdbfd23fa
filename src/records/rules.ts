import { foldKeyword } from "../diagnostics/names.js";
import { rulesReport } from "../report/views/rules.js";
import { findSystem, SYSTEMS } from "../systems/registry.js";
import { defineExperiment } from "./record.js";

export default defineExperiment({
  name: "rules",
  question: "What can I change, and what was assumed?",
  takes: [],
  operands: "SYSTEM",
  options: {},
  examples: [
    ...SYSTEMS.map(({ id, title }) => [`rules ${id}`, `List every rule of ${title}, with its default`] as const),
    [`rules ${SYSTEMS[0].id} --format csv`, "The same for a spreadsheet"],
  ],
  play: async ([id]: readonly string[]) => rulesReport(findSystem(foldKeyword(id))).json,
  report: ([id]) => rulesReport(findSystem(foldKeyword(id))),
});
