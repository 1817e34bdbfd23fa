import type { Mapping } from "../diagnostics/data.js";
import { leaves } from "../diagnostics/data.js";
import { Words } from "../diagnostics/words.js";
import type { RuleSystem } from "../kernel/contract.js";
import { laterNames } from "../kernel/ledger.js";
import { HEADER_KEYS, type Reading, suitsSystem, type Visit } from "./files.js";
import { shapesOf } from "./keys.js";
import { knownKeys } from "./known-keys.js";
import { adviceFor, innerShape, normalise } from "./normalise.js";
import { flagPlace } from "./place.js";
import type { Shape, ShapeOf } from "./shape.js";
import { changeAt, childOf, layOver, type Node, settled, toValue } from "./tree.js";

/** The rule paths that some layers set, each once. */
export function pathsSet(layers: readonly Node[], prefix = ""): string[] {
  return [...new Set(layers.flatMap((layer) => Array.from(leaves(toValue(layer), prefix), ([path]) => path)))];
}

/**
 * What is marked `built_in` came after the first release, so an older file may have its own of that name. An entry that
 * could stand alone therefore replaces ours, unless it says `built_in: true`.
 */
function withoutReplaced({ rules: { defaults } }: RuleSystem, shape: ShapeOf<"object">, layers: readonly Node[]): Node {
  let base: Node = settled(defaults);
  for (const [key, name] of laterNames(defaults)) {
    const own = layOver(layers.flatMap((layer) => childOf(childOf(layer, key)?.node, name)?.node ?? []));
    const value = own && (toValue(own) as Mapping);
    const { schema } = innerShape(shape.keys.get(key) as ShapeOf<"record">, name) as Shape;
    if (!value || value.built_in === true || (value.built_in === undefined && !schema.safeParse(value).success))
      continue;
    base = changeAt(base, [key, name], () => undefined) as Node;
  }
  return base;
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
  return { rules: layOver([withoutReplaced(system, shape, layers), ...layers]), ownRules: settled(pathsSet(layers)) };
}
