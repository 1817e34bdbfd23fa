import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { foldKeyword } from "../diagnostics/names.js";
import { InputError } from "../diagnostics/problem.js";
import { code, paragraph, type Report } from "../report/document.js";
import { commandLine } from "../report/source.js";
import { findSystem } from "../systems/registry.js";
import { createFile } from "./files.js";
import { shippedGames } from "./games.js";
import { isFolder, YAML_FILE } from "./load.js";

const USUAL_NAME = "fight.yaml";
const SCHEMA = fileURLToPath(new URL("../../schema/scenario.schema.json", import.meta.url));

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

async function starterOf(system: string, from?: string): Promise<{ text: string; title: string }> {
  const { starter, title } = findSystem(system);
  if (from === undefined) return { text: starter, title };
  const games = await shippedGames();
  const game = games.find(({ name }) => foldKeyword(name) === foldKeyword(from));
  if (game) return game;
  throw new InputError(`unknown game "${from}". Choose from ${games.map(({ name }) => name).join(", ")}.`);
}

/** Writes a commented scenario of a system, or of the shipped game `from`, never over a file, and reports where. */
export async function writeStarter(system: string, path: string = USUAL_NAME, from?: string): Promise<Report> {
  const file = await fileFor(path);
  const { text, title } = await starterOf(system, from);
  const body = text.replace(/^# yaml-language-server:.*\n/, "");
  createFile(file, `# yaml-language-server: $schema=${schemaFrom(file)}\n${body}`);
  return {
    title: file,
    subtitle: title,
    verdict: "Written. It runs as it is, and its comments say what to change.",
    blocks: [paragraph("To play it:"), code(commandLine({ command: "run", operands: [file], flags: [] }), "sh")],
    json: { format: 1, file, system },
    csv: { columns: ["file", "system"], rows: [[file, system]] },
  };
}
