import { readdir, readFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { readText } from "../../node/files.js";
import { shippedGames } from "../../node/games.js";
import { type Offered, workbenchPage } from "../../report/workbench-page.js";
import { fileKind } from "../../scenario/read.js";
import { allSystems, systemOf } from "../../systems/registry.js";
import { defineCommand, type Overrides } from "../command.js";
import { packDraft, SCHEMA_LINE } from "../workbench-draft.js";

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

/** Those in folders come last. */
async function examples(): Promise<Offered[]> {
  const names = (await readdir(EXAMPLES, { recursive: true })).filter((name) => name.endsWith(".yaml")).sort();
  const offered: Offered[] = [];
  for (const name of names.toSorted((a, b) => Number(a.includes(sep)) - Number(b.includes(sep)))) {
    const file = join(EXAMPLES, name);
    if (fileKind(await readText(file)) !== "other") offered.push(await offer(file));
  }
  return offered;
}

/** What `init` can write. The page lists those that have a summary under New. */
async function starters(): Promise<(Offered & { summary: string })[]> {
  const blank = allSystems().map(({ title, starter }) => ({
    title,
    description: "",
    text: starter,
    group: "A first fight, with comments",
  }));
  const games = (await shippedGames()).map((game) => ({ ...game, group: "A small game, to make your own" }));
  return [...blank, ...games].map(({ title, description, text, group }) => ({
    title,
    group,
    summary: description,
    draft: { files: [{ name: "fight.yaml", text: text.replace(SCHEMA_LINE, ""), links: [] }], rules: [], changes: [] },
  }));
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
    session.writePage(workbenchPage(bundle, [own, ...others, ...(await starters())]), files);
  },
});
