import { nearestName, unknownName } from "../diagnostics/names.js";
import { Words } from "../diagnostics/words.js";
import type { RuleSystem } from "../kernel/contract.js";
import { shapesOf } from "./keys.js";
import { asList, normalise } from "./normalise.js";
import { clipped, type Problems } from "./place.js";
import type { Shape } from "./shape.js";
import { type Node, open, type Scalar, type Table, table } from "./tree.js";

/** What a policy that is one word stands for: a library's policy, a preset, or a list of bare actions. */
export function policyNamer(
  policies: Node | undefined,
  system: RuleSystem,
  problems: Problems,
): (word: Scalar) => Node | undefined {
  const shelved = (open(policies ?? table({})) as Table).entries;
  const presets = Words.of(Object.keys(system.presets));
  const all = Words.of([...shelved.keys(), ...presets.names]);
  const actions = Words.of(system.actions);
  const shape = shapesOf(system).sheet.keys.get("policy") as Shape;

  function builtIn(word: Scalar, names: Words<string>): Node | undefined {
    const preset = presets.find(word.text);
    if (preset !== undefined) return { ...word, value: preset };
    const list = asList(word, shape);
    if (list.items.length > 1 || actions.find(word.text)) return normalise(list, { shape, label: "policy" }, problems);
    if (problems.lostNames.has(String(word.value))) return undefined;
    const meant = nearestName(word.text, names.names) ?? nearestName(word.text, system.actions);
    problems.add(word.place, unknownName("preset or policy", clipped(word.text), meant ? [meant] : names.names));
    return undefined;
  }

  return (word) => {
    const own = shelved.get(all.find(word.text) ?? "")?.node;
    const inner = own && open(own);
    if (inner?.kind === "scalar") return builtIn(inner, presets);
    return own ?? builtIn(word, all);
  };
}
