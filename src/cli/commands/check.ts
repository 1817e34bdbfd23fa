import { existsSync, statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { InputError } from "../../diagnostics/problem.js";
import { type Baseline, type BaselineChange, updateBaseline } from "../../experiments/baseline.js";
import { formatBaseline, parseBaseline } from "../../experiments/baseline-format.js";
import { type CheckResult, check, recordBaseline, type ScenarioFiles } from "../../experiments/check.js";
import { readText } from "../../node/files.js";
import { checkReport } from "../../report/views/check.js";
import { toJunit } from "../../report/views/junit.js";
import { fileKind } from "../../scenario/read.js";
import { defineCommand, type Session } from "../command.js";
import { incidental, text, toggle } from "../flags.js";

/** A baseline holds every metric of many scenarios, so it may be far larger than one of them. */
const MOST_BASELINE_BYTES = 256 * 2 ** 20;

/** The one name of a file as seen from a folder, on any system. */
function nameFrom(folder: string, file: string): string {
  return relative(folder, file).split(sep).join("/");
}

/** A baseline names files from its own folder, so that a check can be run from anywhere. */
function rebased(baseline: Baseline, from: string, to: string): Baseline {
  return baseline.map((entry) => ({ ...entry, file: nameFrom(to, resolve(from, entry.file)) }));
}

async function readBaseline(file: string, update: boolean): Promise<Baseline> {
  const content = existsSync(file) ? await readText(file, MOST_BASELINE_BYTES) : "";
  if (content.trim()) return rebased(parseBaseline(content, file), dirname(file), ".");
  if (update) return [];
  throw new InputError(`there is no baseline in ${file}. Write one by adding --update.`);
}

/** The baseline's files that were not given, and still hold a scenario. */
async function remainingFiles(baseline: Baseline, given: ScenarioFiles): Promise<Set<string>> {
  const remaining = new Set<string>();
  for (const { file } of baseline) {
    if (given.has(file) || !existsSync(file) || !statSync(file).isFile()) continue;
    if (fileKind(await readText(file)) === "scenario") remaining.add(file);
  }
  return remaining;
}

async function checkOrUpdate(
  session: Session,
  scenarios: ScenarioFiles,
  file: string | undefined,
  update: boolean,
): Promise<{ result: CheckResult; changes?: BaselineChange[] }> {
  if (file === undefined) return { result: await check(scenarios, session.play) };
  const old = await readBaseline(file, update);
  const remaining = await remainingFiles(old, scenarios);
  if (!update) return { result: await check(scenarios, { ...session.play, baseline: old, remaining }) };
  const { result, baseline: fresh } = await recordBaseline(scenarios, session.play);
  const { baseline, changes } = updateBaseline(old, fresh, remaining);
  session.writeFile(file, formatBaseline(rebased(baseline, ".", dirname(file))));
  return { result, changes };
}

export default defineCommand({
  summary: "Is the balance still as agreed?",
  operands: "FILE...",
  flags: {
    baseline: text("Also look for drift from this baseline file"),
    update: toggle("Write the baseline, in place of comparing with it"),
    junit: incidental(text("Also write JUnit XML to this file")),
  },
  examples: [
    ["check scenarios", "enforce each scenario's expect"],
    ["check scenarios --baseline baseline.json --update", "record today's balance"],
    ["check scenarios --baseline baseline.json", "fail if it has moved"],
  ],
  async run(session, operands, { baseline, update, junit }): Promise<void> {
    if (update && baseline === undefined) throw new InputError("--update needs --baseline FILE, the file to write.");
    if (junit !== undefined && baseline !== undefined && resolve(junit) === resolve(baseline)) {
      throw new InputError("--junit and --baseline name the same file.");
    }
    const loaded = await session.loadScenarios(operands);
    const scenarios = new Map(loaded.map(({ file, scenario }) => [nameFrom(".", file), scenario]));
    const { result, changes } = await checkOrUpdate(session, scenarios, baseline, update);
    if (result.status === "fail") session.failCheck();
    const report = checkReport(result, { baseline, changes, command: session.repeat() });
    await session.print(report);
    if (junit !== undefined) session.writeFile(junit, toJunit(result));
    await session.writeReport(report, operands);
  },
});
