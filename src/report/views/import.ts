import { formatProblem } from "../../diagnostics/problem.js";
import { plural } from "../../kernel/words.js";
import type { Imported, PrintedFile } from "../../scenario/import.js";
import { code, type Report } from "../document.js";

export function importReport({ file }: PrintedFile, result: Imported): Report {
  const { combatants, unread, yaml } = result;
  const inPart = combatants.filter((sheet) => sheet.not_played).length;
  const verdict = [
    `Read ${plural(combatants.length, "combatant")}`,
    inPart > 0 ? `, ${inPart} with something under not_played` : "",
    unread.length > 0 ? `; ${unread.length} more could not be read.` : ".",
  ];
  const text = (value: unknown): string => [value ?? []].flat().join("; ");
  return {
    title: file,
    verdict: verdict.join(""),
    tone: unread.length > 0 ? "warning" : "good",
    warnings: unread.map(formatProblem),
    blocks: [code(yaml, "yaml")],
    json: { format: 1, ...result },
    csv: {
      columns: ["name", "not_played", "notes", "problem"],
      rows: [
        ...combatants.map(({ name, not_played, notes }) => [text(name), text(not_played), text(notes), null]),
        ...unread.map((problem) => [null, null, null, formatProblem(problem)]),
      ],
    },
  };
}
