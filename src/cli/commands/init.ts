import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createFile } from "../../node/files.js";
import { isFolder, YAML_FILE } from "../../node/load.js";
import { code, paragraph } from "../../report/document.js";
import { findSystem, SYSTEMS } from "../../systems/registry.js";
import { commandLine } from "../arguments.js";
import { defineCommand } from "../command.js";
import { choice, withDefault } from "../flags.js";

const USUAL_NAME = "fight.yaml";
const SCHEMA = fileURLToPath(new URL("../../../schema/scenario.schema.json", import.meta.url));
const SYSTEM_IDS = SYSTEMS.map(({ id }) => id);

/** Inside the user's project the path is relative, so that it holds in every clone. */
function schemaFrom(file: string): string {
  const fromHere = relative(".", SCHEMA);
  const path = relative(dirname(file), SCHEMA).replaceAll(sep, "/");
  return fromHere.startsWith("..") || isAbsolute(fromHere) || /\s/.test(path) ? pathToFileURL(SCHEMA).href : path;
}

/** The name always ends as a YAML file's does, or a run of its folder would pass it over. */
async function fileFor(path: string): Promise<string> {
  if (/[/\\]$/.test(path) || (await isFolder(path))) return join(path, USUAL_NAME);
  return YAML_FILE.test(path) ? path : `${path}.yaml`;
}

export default defineCommand({
  summary: "How do I start?",
  operands: "[FILE]",
  flags: { system: withDefault(choice("The game", SYSTEM_IDS), SYSTEM_IDS[0]) },
  examples: [
    ["init", `Write ${USUAL_NAME}, a commented scenario that runs as it is`],
    [`init dungeon.yaml --system ${SYSTEM_IDS.at(-1)}`, "Choose the name and the game"],
  ],
  async run(session, [path = USUAL_NAME], { system }): Promise<void> {
    session.refuse(["seed", "trials", "set", "rules"], "init: edit the file that it writes");
    session.refuse(["out"], "init: name the file, as in `init folder/fight.yaml`");
    const file = await fileFor(path);
    const { starter, title } = findSystem(system);
    const body = starter.replace(/^# yaml-language-server:.*\n/, "");
    createFile(file, `# yaml-language-server: $schema=${schemaFrom(file)}\n${body}`);
    await session.print({
      title: file,
      subtitle: title,
      verdict: "Written. It runs as it is, and its comments say what to change.",
      blocks: [paragraph("To play it:"), code(commandLine({ command: "run", operands: [file], flags: [] }), "sh")],
      json: { format: 1, file, system },
      csv: { columns: ["file", "system"], rows: [[file, system]] },
    });
  },
});
