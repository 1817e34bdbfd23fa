import type { DataPath } from "../diagnostics/data.js";
import type { Complain } from "../kernel/contract.js";
import { type Place, type Problems, placeWithin } from "./place.js";
import { childOf, type Node } from "./tree.js";

/** Tells of a problem with a value that has no place: a default, or what was read before a setting was made. */
export type Unplaced = (path: DataPath, message: string) => void;

function isNoNews(node: Node, message: string, problems: Problems): boolean {
  if (node.kind === "list" || node.kind === "table") return node.flawed === true;
  const [, name] = /^unknown [^"]*"([^"]*)"/.exec(message) ?? [];
  return problems.lostNames.has(name ?? String(node.value));
}

/** Turns complaints about a draft into problems at the places where their values were written. */
export function complainAbout(draft: Node, problems: Problems, unplaced: Unplaced): Complain {
  return (path, message, offset) => {
    let node = draft;
    let place: Place | undefined;
    for (const key of path) {
      const child = childOf(node, key);
      if (!child) break;
      node = child.node;
      const aboutKey = node.kind !== "scalar" || (message.includes(`"${key}"`) && node.value !== key);
      place = (aboutKey && child.place) || node.place || place;
    }
    if (isNoNews(node, message, problems)) return;
    if (!place) unplaced(path, message);
    else if (node.kind === "scalar" && offset !== undefined)
      problems.add(placeWithin(place, node.text, offset), message);
    else problems.add(place, message);
  };
}
