import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readText } from "../../node/files.js";
import { type Offered, workbenchPage } from "../../report/workbench-page.js";
import { fileKind } from "../../scenario/read.js";
import { systemOf } from "../../systems/registry.js";
import { defineCommand, type Overrides } from "../command.js";
import { packDraft } from "../workbench-draft.js";

const EXAMPLES = fileURLToPath(new URL("../../../scenarios", import.meta.url));
/** What the page opens on when it is given no file. */
const FIRST_EXAMPLE = join(EXAMPLES, "spear-vs-dagger.yaml");

function bundled(extension: string): Promise<string> {
  return readFile(new URL(`../../workbench/bundle.${extension}`, import.meta.url), "utf8");
}

async function offer(file: string, overrides: Overrides = {}, group?: string): Promise<Offered> {
  const { scenario, draft } = await packDraft(file, overrides);
  return { title: scenario.name, group: group ?? `Examples: ${systemOf(scenario).title}`, draft };
}

async function examples(): Promise<Offered[]> {
  const files = (await readdir(EXAMPLES)).filter((name) => name.endsWith(".yaml")).map((name) => join(EXAMPLES, name));
  const offered: Offered[] = [];
  for (const file of files.sort()) if (fileKind(await readText(file)) === "scenario") offered.push(await offer(file));
  return offered;
}

export default defineCommand({
  summary: "A page to try changes live",
  operands: "[FILE]",
  flags: {},
  examples: [
    ["workbench fight.yaml", "one HTML file that plays this fight as you edit it"],
    ["workbench", "the same, starting from the examples"],
  ],
  async run(session, files): Promise<void> {
    const own = await offer(files.at(0) ?? FIRST_EXAMPLE, session.overrides, "This page");
    const others = (await examples()).filter(({ draft }) => JSON.stringify(draft) !== JSON.stringify(own.draft));
    const bundle = { script: await bundled("js"), style: await bundled("css") };
    session.writePage(workbenchPage(bundle, [own, ...others]), files);
  },
});
