import { LIMITS } from "../diagnostics/limits.js";
import { InputError } from "../diagnostics/problem.js";
import type { PackedFile } from "../report/workbench-page.js";
import type { Editing } from "./editing.js";
import { toDraft } from "./files.js";
import type { Pool } from "./pool.js";
import type { Store } from "./store.js";

/** What the browser's dialog offers. */
export const OPENED_TYPES = ".yaml,.yml,.json,.txt,.csv,.tsv";

async function readFile(file: File): Promise<PackedFile> {
  const { name, size } = file;
  if (size > LIMITS.fileBytes)
    throw new InputError(`${name} is past the limit of ${LIMITS.fileBytes / 2 ** 20} MB a file.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new InputError(`${name} cannot be read. If it is a folder, choose the files in it.`);
  });
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return { name, text: text.replace(/\r\n?/g, "\n"), links: [] };
  } catch {
    throw new InputError(`${name} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  }
}

/**
 * Each scenario among the chosen files joins the picker, with all the other files beside it. With no scenario among
 * them, they join the one that is open. Gives what the designer should know about it.
 */
export async function openFiles(
  chosen: readonly File[],
  worker: Pool,
  store: Store,
  editing: Editing,
): Promise<string | undefined> {
  const files = await Promise.all(chosen.map(readFile));
  const kinds = await Promise.all(files.map((file) => worker.call("kindOfFile", file)));
  const others = files.filter((_, index) => kinds[index] === "other");
  const items = files
    .filter((file) => !others.includes(file))
    .map((main) => store.receive(toDraft([main, ...others]), `from ${main.name}`));
  if (items.length === 0) return (await editing.apply({ kind: "attach", files })).note;
  await editing.open(items[0]);
  return items.length > 1
    ? `The first of ${items.length} scenarios is open, and the list above has the others.`
    : undefined;
}
