import { basename, isAbsolute, parse, resolve } from "node:path";
import { fileSource } from "../node/files.js";
import type { Change, Draft, PackedFile } from "../report/workbench-page.js";
import { readSubjectFile } from "../scenario/read.js";
import type { Overrides, Source } from "../scenario/scenario.js";
import { parseSetting, withOverrides } from "../scenario/settings.js";
import type { Subject } from "../scenario/subject.js";
import { formatValue } from "../scenario/write.js";

/** It names a place on this machine, and means nothing in the page. */
export const SCHEMA_LINE = /^# *yaml-language-server:.*\n/m;

/** Files on disk, which keeps a copy of each that is asked for. */
class RecordingSource implements Source {
  private readonly files = new Map<string, PackedFile>();

  get packed(): PackedFile[] {
    return [...this.files.values()];
  }

  copyOf(file: string): PackedFile {
    const copy = this.files.get(resolve(file)) ?? { name: this.freeName(file), text: "", links: [] };
    this.files.set(resolve(file), copy);
    return copy;
  }

  async read(file: string): Promise<string> {
    const copy = this.copyOf(file);
    const text = await fileSource.read(file);
    copy.text ||= text.replaceAll("\r\n", "\n").replace(SCHEMA_LINE, "");
    return text;
  }

  resolve(file: string, reference: string): string {
    const target = fileSource.resolve(file, reference);
    const [from, { name }] = [this.copyOf(file), this.copyOf(target)];
    // The page is made to be sent to others, who have no business with this machine's folders.
    if (isAbsolute(reference)) {
      from.text = from.text.replaceAll(reference, () => name).replaceAll(JSON.stringify(reference), () => `"${name}"`);
    } else {
      from.links.push([reference, name]);
    }
    return target;
  }

  private freeName(file: string): string {
    const taken = new Set(this.packed.map(({ name }) => name));
    let name = basename(file);
    for (let copy = 2; taken.has(name); copy++) name = `${parse(file).name}-${copy}${parse(file).ext}`;
    return name;
  }
}

function changesOf(scenario: Subject, { set = [], seed, trials }: Overrides): Change[] {
  const numbers = Object.entries({ seed, trials }).flatMap(([path, value]) =>
    value === undefined ? [] : { path, value },
  );
  const settings = [...set.map((text) => parseSetting(text, scenario)), ...numbers];
  return settings.map(({ path, value }) => ({ path, value: formatValue(value) }));
}

/** A scenario with all the files that it needs, and with the flags as its first changes. Throws if it is not valid. */
export async function packDraft(file: string, overrides: Overrides): Promise<{ scenario: Subject; draft: Draft }> {
  const source = new RecordingSource();
  const { rules = [] } = overrides;
  const written = await readSubjectFile(file, source, { rules });
  const draft = {
    files: source.packed,
    rules: rules.map((ruleFile) => source.copyOf(ruleFile).name),
    changes: changesOf(written, overrides),
  };
  return { scenario: withOverrides(written, overrides), draft };
}
