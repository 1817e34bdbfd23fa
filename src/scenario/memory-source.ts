import { InputError } from "../diagnostics/problem.js";
import type { Source } from "./scenario.js";

function resolve(file: string, reference: string): string {
  const folder = /^[\\/]/.test(reference) ? [] : file.split("/").slice(0, -1);
  const parts: string[] = [];
  for (const part of [...folder, ...reference.split(/[\\/]/)]) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && (part !== "" || parts.length === 0)) parts.push(part);
  }
  return parts.join("/");
}

/** Files held as text, by names such as `duel.yaml` and `rules/house.yaml`. */
export function memorySource(files: ReadonlyMap<string, string> | Readonly<Record<string, string>>): Source {
  const texts: ReadonlyMap<string, string> = files instanceof Map ? files : new Map(Object.entries(files));
  return {
    resolve,
    async read(file: string): Promise<string> {
      const text = texts.get(file);
      if (text === undefined) throw new InputError(`cannot read ${file}: there is no such file.`);
      return text;
    },
  };
}
