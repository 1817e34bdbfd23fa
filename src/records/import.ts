import { importReport } from "../report/views/import.js";
import { importPrinted } from "../scenario/import.js";
import { defineExperiment } from "./record.js";

/** Its input is a file's name and text, since what it reads is no scenario. */
export default defineExperiment({
  name: "import",
  question: "How do I keep these printed monsters?",
  takes: [],
  operands: "FILE",
  options: {},
  examples: [
    ["import monsters.csv", "Print a spreadsheet as a YAML library; add `> monsters.yaml` to keep it"],
    ["import module.txt", "The same for a text of stat lines"],
  ],
  play: importPrinted,
  report: importReport,
});
