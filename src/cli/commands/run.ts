import { InputError } from "../../diagnostics/problem.js";
import type { RunResult } from "../../metrics/result.js";
import { isFolder } from "../../node/load.js";
import { runReport } from "../../report/views/run.js";
import type { Scenario } from "../../scenario/scenario.js";
import { toYaml } from "../../scenario/write.js";
import { summarise } from "../../simulate/results.js";
import { run } from "../../simulate/run.js";
import { defineCommand, type Loaded, type Planned, type Session } from "../command.js";
import { share, toggle } from "../flags.js";
import { SHARD } from "../shard-flag.js";

interface RunPlan {
  readonly scenarios: readonly Scenario[];
  /** A folder gives a list even of one, so that the shape of the JSON depends only on what was typed. */
  readonly asList: boolean;
}

interface Played extends Loaded {
  readonly result: RunResult;
}

async function showRuns(session: Session, runs: readonly Played[], asList: boolean): Promise<void> {
  const reports = runs.map(({ file, scenario, result }) =>
    runReport(scenario, result, {
      command: session.repeat([file]),
      get yaml() {
        return toYaml(scenario);
      },
    }),
  );
  await session.print(asList ? reports : reports[0]);
  if (session.flags["no-report"]) return;
  const pages = [];
  for (const [index, played] of runs.entries()) {
    pages.push({ ...played, file: await session.writeReport(reports[index], [played.file]) });
  }
  if (!asList) return;
  const { indexReport } = await import("../../report/views/index-page.js");
  await session.writeReport(indexReport(pages), []);
}

async function solveFile(session: Session, { file, scenario }: Loaded): Promise<RunResult> {
  const { solve } = await import("../../simulate/exact.js");
  return solve(scenario, session.play).catch((error) => {
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  });
}

const planned: Planned<RunPlan> = {
  jobs: ({ scenarios }) => scenarios.map((scenario) => ({ scenario, first: 1, count: scenario.trials, curves: true })),
  finish: (session, { scenarios, asList }, tallies, files) =>
    showRuns(
      session,
      scenarios.map((scenario, at) => ({ file: files[at], scenario, result: summarise(scenario, tallies[at]) })),
      asList,
    ),
};

export default defineCommand({
  summary: "Who wins, how fast, and why?",
  operands: "FILE...",
  flags: {
    precision: share("Play until each win rate is known to within this, such as 0.002", 0.000001, 0.5),
    exact: toggle("Work a small fight out exactly, with no trials"),
    shard: SHARD,
  },
  examples: [
    ["run fight.yaml", "Play a fight, and write reports/fight.html"],
    ["run scenarios --trials 20000", "Play every scenario in a folder"],
    ["run fight.yaml --set max_rounds=10 --precision 0.002", "Try a change, to a fifth of a point"],
    ["run fight.yaml --format json --no-report", "Print the figures and write nothing"],
  ],
  planned,
  async run(session, paths, { precision, exact, shard }): Promise<void> {
    if (exact) session.refuse(["trials", "precision", "shard"], "--exact, which plays no trials");
    if (precision) session.refuse(["trials", "shard"], "--precision, which finds the number of trials as it goes");
    const loaded = await session.loadScenarios(paths);
    const asList = paths.length > 1 || (await isFolder(paths[0]));
    if (shard) {
      const plan: RunPlan = { scenarios: loaded.map(({ scenario }) => scenario), asList };
      const files = loaded.map(({ file }) => file);
      return session.playPlan(plan, files, shard);
    }
    const runs: Played[] = [];
    for (const item of loaded) {
      const result = await (exact ? solveFile(session, item) : run(item.scenario, { ...session.play, precision }));
      runs.push({ ...item, result });
    }
    await showRuns(session, runs, asList);
  },
});
