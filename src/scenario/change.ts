import { NotationError } from "../diagnostics/problem.js";
import { normalise } from "./normalise.js";
import { findSpot, type Spot } from "./paths.js";
import { clipped, type Place, type Problems } from "./place.js";
import type { Roster, Scenario } from "./scenario.js";
import { isFreeText, isMappingShape, type Shape } from "./shape.js";
import type { Node } from "./tree.js";
import { parseFragment } from "./yaml.js";

/** The most `=` signs that are tried as the end of a path. */
const MOST_SIGNS = 32;

/** The first of the paths that names something. If none does, what is wrong with the first is reported. */
export function firstSpot(
  subject: Scenario | Roster,
  paths: readonly string[],
  place: Place,
  problems: Problems,
): [spot: Spot, typed: string] | undefined {
  const mistakes: string[] = [];
  for (const path of paths) {
    try {
      return [findSpot(subject, path), path];
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      mistakes.push(error.message);
    }
  }
  problems.add(place, mistakes[0] ?? "write a path, then `=`, then a value, as in max_rounds=20.");
  return undefined;
}

/** Cuts `PATH=VALUE`. Names and conditions may hold `=` too, so the path ends where it names something. */
export function splitSetting(
  text: string,
  subject: Scenario | Roster,
  place: Place,
  problems: Problems,
): [spot: Spot, value: string] | undefined {
  const signs = Array.from(text.matchAll(/=/g), ({ index }) => index).slice(0, MOST_SIGNS);
  const found = firstSpot(
    subject,
    signs.map((index) => text.slice(0, index)),
    place,
    problems,
  );
  return found && [found[0], text.slice(found[1].length + 1).trim()];
}

/** A value in a flag is YAML only where it has to be, so that a name or a condition needs no quotes of its own. */
export function typedValue(text: string, spot: Spot, place: Place, problems: Problems): Node | undefined {
  const shape = spot.shape as Shape;
  const isYaml = isFreeText(shape) ? /^(".*"|'.*')$/s.test(text) : /^["'[{]|^- |: /.test(text);
  if (isYaml) return parseFragment(text, place, problems);
  if (text !== "" || !isMappingShape(shape)) {
    return { kind: "scalar", text, value: /^(|~|null)$/.test(text) ? null : text, place };
  }
  problems.add(place, "there is no value after the `=`.");
  return undefined;
}

/** A value in the usual spelling for its place, or undefined after a problem. */
export function valueFor(spot: Spot, node: Node | undefined, problems: Problems): Node | undefined {
  const label = clipped(String(spot.address.findLast((key) => typeof key === "string")));
  const shape = spot.shape as Shape;
  const defaults = node?.kind === "table" ? spot.value() : undefined;
  return node && normalise(node, { shape, label: label === "maxRounds" ? "max_rounds" : label, defaults }, problems);
}
