import { InputError } from "../diagnostics/problem.js";
import { warningsBeforePlay } from "../experiments/before-play.js";
import type { Warning } from "../kernel/contract.js";
import { type Report, table } from "../report/document.js";
import { plural } from "../report/figures.js";
import type { Overrides } from "../scenario/scenario.js";
import { isRoster } from "../scenario/subject.js";
import { fileSource } from "./files.js";
import { kindOf, loadSubject, readPaths } from "./load.js";

const COLUMNS = ["file", "kind", "system", "name"] as const;

type ValidFile = Readonly<Record<(typeof COLUMNS)[number], string>> & { readonly warnings: readonly Warning[] };

async function validate(file: string, overrides?: Overrides): Promise<ValidFile> {
  const text = await fileSource.read(file);
  if (kindOf(file, text) === "other") {
    const advice = "A rule file or a library is checked with a scenario: validate one that names it, or add --rules.";
    throw new InputError([{ message: `the file has no "sides". ${advice}`, position: { file, line: 1, column: 1 } }]);
  }
  const subject = await loadSubject(file, overrides, text);
  return {
    file,
    kind: isRoster(subject) ? "roster" : "scenario",
    system: subject.system,
    name: subject.name,
    warnings: warningsBeforePlay(subject),
  };
}

/** Reads scenarios and rosters, in files and folders, and plays nothing. Throws all their problems at once. */
export async function validateFiles(paths: readonly string[], overrides?: Overrides): Promise<Report> {
  const files = await readPaths(paths, ["scenario", "roster"], (file) => validate(file, overrides));
  const rows = files.map((valid) => COLUMNS.map((column) => valid[column]));
  const warnings = files.flatMap((valid) => valid.warnings.map(({ message }) => `${valid.file}: ${message}`));
  return {
    title: "Validation",
    verdict: `${plural(files.length, "file is", "files are")} valid${warnings.length > 0 ? `, with ${plural(warnings.length, "warning")}` : ""}.`,
    tone: warnings.length > 0 ? "warning" : "good",
    warnings,
    blocks: [table(["File", "Kind", "System", "Name"], rows)],
    json: { format: 1, files },
    csv: { columns: COLUMNS, rows },
  };
}
