import { InputError } from "../diagnostics/problem.js";
import { type Draft, draftSchema } from "../report/workbench-page.js";

/** Links are kept and mailed, so a new format needs a new prefix. */
const PREFIX = "#fight1=";

/** The fragment that carries a draft: gzipped JSON in URL-safe base64. The checksum of gzip catches a damaged link. */
export async function toFragment(draft: Draft): Promise<string> {
  const zipped = new Blob([JSON.stringify(draft)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function carriesDraft(fragment: string): boolean {
  return fragment.startsWith("#fight");
}

export async function fromFragment(fragment: string): Promise<Draft> {
  try {
    const base64 = fragment.replace(PREFIX, "").replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return draftSchema.parse(await new Response(json).json());
  } catch {
    throw new InputError("This link is broken, so its scenario was not opened. It may have been cut short on its way.");
  }
}
