import type { Value } from "../diagnostics/data.js";
import { anyScript } from "../diagnostics/pattern.js";

/** One line of a priority list. A system adds options of its own, such as `with` or `spell`. */
export interface PolicyEntry {
  readonly do: string;
  readonly when?: string;
  readonly chance?: number;
  readonly target?: string;
  readonly [option: string]: Value | undefined;
}

/** A preset's name, or a priority list in which a bare action stands for `{ do: action }`. */
export type Policy = string | readonly (string | PolicyEntry)[];

export function toEntry(entry: string | PolicyEntry): PolicyEntry {
  return typeof entry === "string" ? { do: entry } : entry;
}

const PLAIN_YAML = anyScript(String.raw`^(?!(?:null|true|false)$)[\p{L}_(][\p{L}\p{N}_ .()<>=!+*/-]*(?<! )$`, "iu");

/** An entry as a designer would type it, valid as YAML: `attack`, or `{ when: stamina == 0, do: rest }`. */
export function formatEntry(entry: PolicyEntry): string {
  const { when, do: action, ...options } = entry;
  const pairs = Object.entries({ when, do: action, ...options }).filter(([, value]) => value !== undefined);
  if (pairs.length === 1) return action;
  const spell = (value: unknown): string =>
    typeof value === "string" && PLAIN_YAML(value).test(value) ? value : JSON.stringify(value);
  return `{ ${pairs.map(([key, value]) => `${key}: ${spell(value)}`).join(", ")} }`;
}
