import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i;

/** The package's name and version, and its notice. Throws if it has none, since it may then not be passed on. */
function noticeOf(folder: string): { title: string; text: string } {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, and has no licence file.`);
  const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim());
  return { title: `${name} ${version}`, text: texts.join("\n\n") };
}

/** The notices of all packages in some bundles, as their licences ask. Packages that share a text are listed over it. */
export function licenceNotices(metafiles: readonly Metafile[]): string {
  const inputs = metafiles.flatMap((metafile) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input) ?? []));
  const titles = new Map<string, string[]>();
  for (const { title, text } of [...folders].sort().map(noticeOf))
    titles.set(text, [...(titles.get(text) ?? []), title]);
  return Array.from(titles, ([text, names]) => `${names.join(", ")}\n\n${text}\n`).join(`\n${"-".repeat(80)}\n\n`);
}
