import { leaves } from "../diagnostics/data.js";
import { HEADER_KEYS, type Reading, suitsSystem, type Visit } from "./files.js";
import { shapesOf } from "./keys.js";
import { knownKeys } from "./known-keys.js";
import { adviceFor, normalise } from "./normalise.js";
import { flagPlace } from "./place.js";
import { layOver, type Node, settled, toValue } from "./tree.js";
import { Words } from "./words.js";

/** The rule paths that some layers set, each once. */
export function pathsSet(layers: readonly Node[], prefix = ""): string[] {
  return [...new Set(layers.flatMap((layer) => Array.from(leaves(toValue(layer), prefix), ([path]) => path)))];
}

/** The system's defaults, then the scenario's own `rules`, then each `--rules` file. */
export async function readRules(
  own: Node | undefined,
  file: string,
  extraFiles: readonly string[],
  reading: Reading,
): Promise<{ rules: Node | undefined; ownRules: Node }> {
  const { system, files, problems } = reading;
  const shape = shapesOf(system).rules;
  const fileKeys = Words.of([...shape.keys.keys(), "rules", ...HEADER_KEYS]);
  const layers: Node[] = [];
  const visit: Visit = async (mapping, trail, isFile) => {
    let bare = mapping;
    if (isFile) {
      if (!suitsSystem(mapping, reading)) return;
      const keyed = knownKeys(mapping, fileKeys, problems, { homeOf: adviceFor(shape, system.rules.defaults).homeOf });
      const inner = keyed.entries.get("rules");
      if (inner) await files.follow(inner.node, "rules", trail, visit);
      bare = { ...keyed, entries: new Map([...keyed.entries].filter(([key]) => shape.keys.has(key))) };
    }
    const layer = normalise(bare, { shape, label: "rules", defaults: system.rules.defaults }, problems);
    if (layer) layers.push(layer);
  };
  if (own) await files.follow(own, "rules", [file], visit);
  for (const extra of extraFiles) await files.enter(extra, flagPlace("--rules"), "rules", [file], visit);
  return { rules: layOver([settled(system.rules.defaults), ...layers]), ownRules: settled(pathsSet(layers)) };
}
