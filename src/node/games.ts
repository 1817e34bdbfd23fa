/** The games in scenarios/games. Each folder NAME holds NAME.rules.yaml, and NAME-duel.yaml to start from. */

import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { readText } from "./files.js";

const FOLDER = fileURLToPath(new URL("../../scenarios/games", import.meta.url));

export interface ShippedGame {
  /** What `init --from` takes. */
  readonly name: string;
  readonly system: string;
  readonly title: string;
  readonly description: string;
  /** The path of its rule file. */
  readonly ruleFile: string;
  /** One scenario that names no other file: its duel, with the rules and their comments written in. */
  readonly text: string;
}

async function readGame(name: string): Promise<ShippedGame> {
  const [ruleFile, duelFile] = [".rules", "-duel"].map((ending) => join(FOLDER, name, `${name}${ending}.yaml`));
  const [rules, duel] = (await Promise.all([ruleFile, duelFile].map((file) => readText(file)))).map((text) =>
    text.replaceAll("\r\n", "\n"),
  );
  const { system, title, description } = parse(rules);
  const written = rules.slice(rules.search(/^title:/m)).replace(/^(?=.)/gm, "  ");
  const text = duel.replace(/^# yaml-language-server:.*\n/, "").replace(/^rules:.*\n/m, () => `\nrules:\n${written}`);
  return { name, system, title, description, ruleFile, text };
}

/** In the order of their names. */
export async function shippedGames(): Promise<ShippedGame[]> {
  const folders = (await readdir(FOLDER, { withFileTypes: true })).filter((entry) => entry.isDirectory());
  return Promise.all(
    folders
      .map(({ name }) => name)
      .sort()
      .map(readGame),
  );
}
