import { existsSync, statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { InputError } from "../diagnostics/problem.js";
import { type Baseline, updateBaseline } from "../experiments/baseline.js";
import { formatBaseline, parseBaseline } from "../experiments/baseline-format.js";
import { type CheckResult, check, recordBaseline, type ScenarioFiles } from "../experiments/check.js";
import { toJunit } from "../report/views/junit.js";
import { asksToBeChecked, fileKind } from "../scenario/read.js";
import type { Overrides } from "../scenario/scenario.js";
import type { PlayOptions } from "../simulate/runner.js";
import { checkReplaceable, followLinks, type OutputKind, readText, replaceFile } from "./files.js";
import { loadSubject, readPaths } from "./load.js";
import { withLock } from "./lock.js";

/** A baseline holds every metric of many scenarios, so it may be far larger than one of them. */
const MOST_BASELINE_BYTES = 256 * 2 ** 20;

const BASELINE: OutputKind = { name: "a baseline", recognises: (text) => /^\{.*"scenarios"/s.test(text) };
const JUNIT: OutputKind = { name: "a JUnit file", recognises: (text) => /^(<\?xml[^>]*>\s*)?<testsuite/.test(text) };

export interface CheckFilesOptions extends PlayOptions {
  readonly overrides?: Overrides;
  /** The baseline's file. */
  readonly baseline?: string;
  /** Writes the baseline, in place of comparing with it. */
  readonly update?: boolean;
  /** A file for the result as JUnit XML. */
  readonly junit?: string;
}

/** The one name of a file as seen from a folder, on any system. */
function nameFrom(folder: string, file: string): string {
  return relative(folder, file).split(sep).join("/");
}

/** A baseline names files from its own folder, so that a check can be run from anywhere. */
function rebased(baseline: Baseline, from: string, to: string): Baseline {
  return baseline.map((entry) => ({ ...entry, file: nameFrom(to, resolve(from, entry.file)) }));
}

/** A linked baseline names files from its target's folder, unless it was written where the link now stands. */
function folderOf(file: string, baseline: Baseline): string {
  const found = (folder: string): number => baseline.filter((entry) => existsSync(resolve(folder, entry.file))).length;
  const [target, link] = [dirname(followLinks(file)), dirname(file)];
  return found(link) > found(target) ? link : target;
}

async function readBaseline(file: string): Promise<{ baseline?: Baseline; folder: string }> {
  const text = existsSync(file) ? await readText(file, MOST_BASELINE_BYTES) : "";
  const stored = text.trim() ? parseBaseline(text, file) : undefined;
  checkReplaceable(file, BASELINE);
  const folder = folderOf(file, stored ?? []);
  return { baseline: stored && rebased(stored, folder, "."), folder };
}

/** The baseline's files that were not given, and still hold a scenario. */
async function remainingFiles(baseline: Baseline, given: ScenarioFiles): Promise<Set<string>> {
  const remaining = new Set<string>();
  for (const { file } of baseline) {
    if (given.has(file) || !existsSync(file) || !statSync(file).isFile()) continue;
    if (fileKind(await readText(file)) !== "other") remaining.add(file);
  }
  return remaining;
}

/** The file is read again once the trials are played, since another run may have written it meanwhile. */
async function writeBaseline(scenarios: ScenarioFiles, file: string, options: PlayOptions): Promise<CheckResult> {
  const { result, baseline: fresh } = await recordBaseline(scenarios, options);
  return withLock(file, async () => {
    const { baseline: old = [], folder } = await readBaseline(file);
    const { baseline, changes } = updateBaseline(old, fresh, await remainingFiles(old, scenarios));
    replaceFile(file, formatBaseline(rebased(baseline, ".", folder)), BASELINE);
    return { ...result, update: changes };
  });
}

export interface FilesChecked {
  readonly files: ScenarioFiles;
  readonly result: CheckResult;
}

async function checkOrUpdate(paths: readonly string[], options: CheckFilesOptions): Promise<FilesChecked> {
  const { baseline: file, update, overrides, runner, signal, onProgress } = options;
  const play = { runner, signal, onProgress };
  const { baseline } = file === undefined ? {} : await readBaseline(file);
  const entries = new Set(baseline?.map((entry) => entry.file));
  const scenarios = new Map(
    await readPaths(
      paths,
      ["scenario", "roster"],
      async (found) => [nameFrom(".", found), await loadSubject(found, overrides)] as const,
      // A roster that merely lies in the folder has nothing to be held to.
      (found, text, kind) =>
        kind === "scenario" || update || entries.has(nameFrom(".", found)) || asksToBeChecked(text),
    ),
  );
  if (file === undefined) return { files: scenarios, result: await check(scenarios, play) };
  if (update) return { files: scenarios, result: await writeBaseline(scenarios, file, play) };
  if (!baseline) throw new InputError(`there is no baseline in ${file}. Write one by adding --update.`);
  const remaining = await remainingFiles(baseline, scenarios);
  return { files: scenarios, result: await check(scenarios, { ...play, baseline, remaining }) };
}

/** What the `check` command does: checks files and folders, against a baseline on the disk or to write one. */
export async function checkFiles(paths: readonly string[], options: CheckFilesOptions = {}): Promise<FilesChecked> {
  const { baseline, update, junit } = options;
  if (update && baseline === undefined) throw new InputError("--update needs --baseline FILE, the file to write.");
  if (junit !== undefined) {
    if (baseline !== undefined && resolve(junit) === resolve(baseline)) {
      throw new InputError("--junit and --baseline name the same file.");
    }
    if (/\.ya?ml$/i.test(junit)) {
      throw new InputError(`--junit takes the name of the XML file to write, and ${junit} is a YAML file's name.`);
    }
    checkReplaceable(junit, JUNIT);
  }
  const checked = await checkOrUpdate(paths, options);
  if (junit !== undefined) replaceFile(junit, toJunit(checked.result), JUNIT);
  return checked;
}
