import { InputError } from "../../diagnostics/problem.js";
import { kindOf, readPaths } from "../../node/load.js";
import { type Report, table } from "../../report/document.js";
import { plural } from "../../report/figures.js";
import { readScenario } from "../../scenario/read.js";
import { readRoster } from "../../scenario/roster.js";
import { defineCommand, type Session } from "../command.js";

const COLUMNS = ["file", "kind", "system", "name"] as const;

type ValidFile = Readonly<Record<(typeof COLUMNS)[number], string>>;

async function validate({ source, overrides }: Session, file: string): Promise<ValidFile> {
  const text = await source.read(file);
  const kind = kindOf(file, text);
  if (kind === "other") {
    const advice = "A rule file or a library is checked with a scenario: validate one that names it, or add --rules.";
    throw new InputError([{ message: `the file has no "sides". ${advice}`, position: { file, line: 1, column: 1 } }]);
  }
  // The file may be a pipe, which can be read only once.
  const read = async (wanted: string): Promise<string> => (wanted === file ? text : source.read(wanted));
  const { system, name } = await (kind === "roster" ? readRoster : readScenario)(file, { ...source, read }, overrides);
  return { file, kind, system, name };
}

function validReport(files: readonly ValidFile[]): Report {
  const rows = files.map((valid) => COLUMNS.map((column) => valid[column]));
  return {
    title: "Validation",
    verdict: `${plural(files.length, "file is", "files are")} valid.`,
    tone: "good",
    blocks: [table(["File", "Kind", "System", "Name"], rows)],
    json: { format: 1, files },
    csv: { columns: COLUMNS, rows },
  };
}

export default defineCommand({
  summary: "Is my file right?",
  operands: "FILE...",
  flags: {},
  examples: [
    ["validate fight.yaml", "Check a file, and those that it names, without playing it"],
    ["validate scenarios --rules house.yaml", "Check a folder with a rule file laid over it"],
  ],
  async run(session, paths): Promise<void> {
    const files = await readPaths(paths, ["scenario", "roster"], (file) => validate(session, file));
    await session.print(validReport(files));
  },
});
