import { foldKeyword } from "../diagnostics/names.js";
import type { Report } from "../report/document.js";
import { ownRulesReport, rulesReport } from "../report/views/rules.js";
import type { Subject } from "../scenario/subject.js";
import { allSystems, findSystem } from "../systems/registry.js";
import { defineExperiment } from "./record.js";

/** A system's name, or anything that has rules of its own. */
type RulesInput = readonly string[] | Subject;

function report(input: RulesInput): Report {
  return "rules" in input ? ownRulesReport(input) : rulesReport(findSystem(foldKeyword(input[0])));
}

export default defineExperiment({
  name: "rules",
  question: "What are the rules, what can I change, and what was assumed?",
  takes: [],
  operands: "SYSTEM|FILE",
  options: {},
  examples: [
    ...allSystems().map(({ id, title }) => [`rules ${id}`, `List every rule of ${title}, with its default`] as const),
    [`rules ${allSystems()[0].id} --format csv`, "The same for a spreadsheet"],
    ["rules game.yaml", "Check a rule file, or a scenario's rules, and sum them up"],
  ],
  play: async (input: RulesInput) => report(input).json,
  report,
});
