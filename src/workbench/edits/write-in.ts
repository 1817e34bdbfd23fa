import { InputError } from "../../diagnostics/problem.js";
import type { Change, Draft } from "../../report/workbench-page.js";
import type { Setting } from "../../scenario/scenario.js";
import { parseSetting, withSettings } from "../../scenario/settings.js";
import type { Subject } from "../../scenario/subject.js";
import { attempt, readFiles } from "../engine/reading.js";
import { writtenOut } from "../engine/yaml-file.js";
import { type Files, withText } from "../files.js";
import { cleaned, type Edited } from "./apply.js";
import { withFileNamed } from "./attach.js";
import { expectedAfter, withSettingsWritten } from "./values.js";

const LEFT_OVER = "These did not apply to the text above, and are not played:";

/** All of them if they hold together, since one may need another. Otherwise each that holds after those before it. */
function applicable(subject: Subject, changes: readonly Change[]): Map<Change, Setting> {
  const parsed = changes.flatMap((change) => {
    const setting = attempt(() => parseSetting(`${change.path}=${change.value}`, subject));
    return setting ? [[change, setting] as const] : [];
  });
  const holds = (some: typeof parsed): boolean =>
    attempt(() => expectedAfter(subject, [...new Map(some).values()])) !== undefined;
  if (holds(parsed)) return new Map(parsed);
  const kept: typeof parsed = [];
  for (const one of parsed) if (holds([...kept, one])) kept.push(one);
  return new Map(kept);
}

async function withAll(files: Files, subject: Subject, settings: readonly Setting[]): Promise<Files> {
  try {
    return await withSettingsWritten(files, settings);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const changed = attempt(() => withSettings(subject, settings)) ?? expectedAfter(subject, settings);
    return withText(files, writtenOut(changed, files[0].text));
  }
}

/**
 * Writes into a draft's text all that lies on top of it: the flags that its page was made with or, in links and kept
 * edits of the first release, what the controls had changed. What cannot be played is kept as comments.
 */
export async function writeIn({ files: typed, rules, changes }: Draft): Promise<Edited> {
  let files = cleaned(typed);
  const left: string[] = [];
  for (const name of rules) {
    const named = attempt(() => withFileNamed(files, "rules", name));
    if (named) files = named;
    else left.push(`--rules ${name}`);
  }
  const { subject } = await readFiles(files);
  const settings = subject ? applicable(subject, changes) : new Map<Change, Setting>();
  if (subject && settings.size > 0) files = await withAll(files, subject, [...settings.values()]);
  left.push(...changes.filter((change) => !settings.has(change)).map(({ path, value }) => `--set ${path}=${value}`));
  if (left.length === 0) return { files };
  const comments = [LEFT_OVER, ...left].map((line) => `# ${line.replaceAll("\n", " ")}\n`).join("");
  return {
    files: withText(files, `${files[0].text.trimEnd()}\n\n${comments}`),
    note: "Some changes did not apply to this scenario's text. They are kept as comments at the end of the YAML.",
  };
}
