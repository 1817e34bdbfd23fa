import { InputError } from "../../diagnostics/problem.js";
import { compare, compareAll, type ScenarioPair } from "../../experiments/compare.js";
import { isFolder, type Loaded, readEach } from "../../node/load.js";
import { joinWords } from "../../report/figures.js";
import { compareReport, patchReport } from "../../report/views/compare.js";
import { defineCommand, type Session } from "../command.js";
import { toggle } from "../flags.js";

const MOST_NAMED = 3;

/** The flags that change a fight, as they were typed. */
function patchOf({ flags }: Session): string {
  return [...flags.rules.map((file) => `--rules ${file}`), ...flags.set.map((text) => `--set ${text}`)].join(" ");
}

async function compareFiles(session: Session, files: readonly string[]): Promise<void> {
  const patch = patchOf(session);
  const pair: ScenarioPair = [await session.loadScenario(files[0]), await session.loadScenario(files[1])];
  if (patch) session.note(`${patch} applies to both A and B. To try it on each file by itself, add --each.`);
  const [a, b] = files.map((file) => (patch ? `${file} with ${patch}` : file));
  const comparison = await compare(...pair, session.play);
  await session.show(compareReport({ pair, comparison }, { names: [a, b], command: session.repeat() }), files);
}

/** A takes B's seed and trials, so that they reach both whichever flag set them. */
async function patchedPair(session: Session, { file, scenario }: Loaded): Promise<ScenarioPair> {
  const patched = await session.loadScenario(file);
  return [{ ...scenario, seed: patched.seed, trials: patched.trials }, patched];
}

/** A patch is written for one game. Scenarios of another, none of which can take it, are left out with a warning. */
async function patchedPairs(session: Session, loaded: readonly Loaded[]): Promise<ScenarioPair[]> {
  const pairs = new Map(loaded.map((item) => [item, patchedPair(session, item)]));
  const outcomes = await Promise.allSettled(pairs.values());
  const games = new Set(outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value[0].system : [])));
  const others = loaded.filter(({ scenario }) => games.size > 0 && !games.has(scenario.system));
  if (others.length > 0) {
    const files = others.map(({ file }) => file);
    session.warn(`left out, as the change does not fit their game: ${joinWords(files, MOST_NAMED)}.`);
  }
  const wanted = [...pairs].filter(([item]) => !others.includes(item));
  return readEach(wanted, async ([, pair]) => [await pair]);
}

async function comparePatched(session: Session, paths: readonly string[], asList: boolean): Promise<void> {
  const pairs = await patchedPairs(session, await session.loadScenarios(paths, {}));
  const comparisons = await compareAll(pairs, session.play);
  const compared = pairs.map((pair, index) => ({ pair, comparison: comparisons[index] }));
  const names = [`${asList ? "each scenario" : paths[0]} as written`, `the same with ${patchOf(session)}`] as const;
  const source = { names, command: session.repeat() };
  await session.show(asList ? patchReport(compared, source) : compareReport(compared[0], source), paths);
}

export default defineCommand({
  summary: "What did my change do?",
  operands: "FILE...",
  flags: { each: toggle("Try --set and --rules on each file, even when just two are given") },
  examples: [
    ["compare old.yaml new.yaml", "Two files are A and B; any --set or --rules applies to both"],
    ["compare fight.yaml --set max_rounds=10", "A is the file as written, and B is the file with the change"],
    ["compare scenarios --rules patch.yaml", "Try one rule file on every scenario in a folder"],
  ],
  async run(session, paths, { each }): Promise<void> {
    const hasFolder = (await Promise.all(paths.map(isFolder))).includes(true);
    if (paths.length === 2 && !hasFolder && !each) return compareFiles(session, paths);
    if (!patchOf(session)) {
      throw new InputError("nothing to compare. Give two files, or a change to try: --set PATH=VALUE or --rules FILE.");
    }
    await comparePatched(session, paths, hasFolder || each || paths.length > 1);
  },
});
