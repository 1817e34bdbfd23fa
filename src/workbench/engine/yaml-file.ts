import type { Value } from "../../diagnostics/data.js";
import type { Draft } from "../../report/workbench-page.js";
import type { Scenario } from "../../scenario/scenario.js";
import { parseSetting } from "../../scenario/settings.js";
import { describePath, valueDifferences } from "../../scenario/values.js";
import { toYaml } from "../../scenario/write.js";
import { readDraft, settingOf } from "./reading.js";
import { withValue } from "./yaml-edit.js";

export interface YamlFile {
  readonly text: string;
  /** What the designer should know about it. */
  readonly note?: string;
}

function isSameFight(a: Scenario, b: Scenario): boolean {
  const whole = ({ ownRules, ...rest }: Scenario): Map<string, Value> =>
    new Map(Object.entries(rest) as [string, Value][]);
  return valueDifferences(whole(a), whole(b)).length === 0;
}

/** One file that gives the draft's numbers: the designer's own text with the changes written in, where that does. */
export async function yamlFile(draft: Draft): Promise<YamlFile> {
  const [main] = draft.files;
  const { written, scenario } = await readDraft(draft);
  if (!written || !scenario) {
    const changes = draft.changes.map((change) => `\n# --set ${settingOf(change)}`).join("");
    const note = "The scenario has errors, so the file holds its text as it stands, and any changes as comments.";
    return { text: main.text + changes, note };
  }
  const text = draft.changes.reduce((edited, change) => {
    const { path, value } = parseSetting(settingOf(change), written);
    return withValue(edited, describePath(written, path).keys, value);
  }, main.text);
  const alone = await readDraft({ files: [{ name: main.name, text, links: [] }], rules: [], changes: [] });
  if (alone.scenario && isSameFight(alone.scenario, scenario)) return { text };
  return {
    text: (/^(?:#.*\n)+/.exec(main.text)?.[0] ?? "") + toYaml(scenario),
    note: "The file was written out in full, so that it gives these numbers on its own. Of your comments, only those at the top are in it.",
  };
}
