import { type Experiment, InputError, type Options, type OptionValues, option, type Played } from "../index.js";
import { loadSubjects } from "../node/index.js";
import type { Command, Session } from "./command.js";
import { interruptible } from "./interruptible.js";
import { incidental } from "./shared-flags.js";
import { printWritten } from "./terminal.js";

const SHARD = incidental(option.text("Shard", "i/n, plays only share i of n and writes it to --out, for merge"));

/** A folder gives a list even of one, so that the shape of the JSON depends only on what was typed. */
export async function showPlayed(
  session: Session,
  experiment: Experiment,
  all: readonly Played[],
  files: readonly string[],
  asList: boolean,
): Promise<void> {
  const reports = interruptible(() =>
    all.map(({ input, result }, index) =>
      experiment.report(input, result, { invocation: { ...session.invocation, operands: [files[index]] } }),
    ),
  );
  await session.print(asList ? reports : reports[0]);
  if (session.flags["no-report"]) return;
  const paged: Played[] = [];
  for (const [index, played] of all.entries())
    paged.push({ ...played, page: await session.writeReport(reports[index], [files[index]]) });
  if (asList && experiment.overview) await session.writeReport(await experiment.overview(paged, {}), []);
}

async function runOnFiles(
  session: Session,
  experiment: Experiment,
  paths: readonly string[],
  values: OptionValues<Options>,
  shard?: string,
): Promise<void> {
  const { takes, sharding, overview } = experiment;
  const { overrides, play, invocation, flags } = session;
  const { loaded, isList } = await loadSubjects(paths, { overrides, takes, inFolders: overview ? ["scenario"] : [] });
  const files = loaded.map(({ file }) => file);
  if (sharding && shard !== undefined) {
    const { writeShard } = await import("./shards.js");
    const subjects = loaded.map(({ subject }) => subject);
    const plan = { ...sharding.plan(subjects, values, flags.trials), asList: isList };
    return printWritten(
      await interruptible(() => writeShard(sharding, { invocation, files, plan }, shard, { ...play, out: flags.out })),
    );
  }
  const all: Played[] = [];
  for (const { file, subject } of loaded) {
    const result = await interruptible(() => experiment.play(subject, values, play)).catch((error) => {
      if (!(overview && error instanceof InputError)) throw error;
      throw new InputError(
        error.problems.map((each) => (each.position ? each : { message: `${file}: ${each.message}` })),
      );
    });
    all.push({ input: subject, result });
  }
  await showPlayed(session, experiment, all, files, isList);
}

async function runOnWords(
  session: Session,
  experiment: Experiment<unknown>,
  words: readonly string[],
  values: OptionValues<Options>,
): Promise<void> {
  session.refuse(["set", "rules"], `the ${experiment.name} command, which reads no scenario`);
  await session.print(experiment.report(words, await experiment.play(words, values, session.play), {}));
}

/** What any command says of itself, from its record. */
export function described({
  question,
  operands,
  examples,
}: Pick<Experiment, "question" | "operands" | "examples">): Omit<Command, "flags" | "run"> {
  return { summary: question, operands, examples };
}

export function commandOf(experiment: Experiment<unknown>): Command {
  return {
    ...described(experiment),
    flags: { ...experiment.options, ...(experiment.sharding && { shard: SHARD }) },
    run(session, operands, flags): Promise<void> {
      const values = Object.fromEntries(Object.keys(experiment.options).map((key) => [key, flags[key]]));
      if (experiment.takes.length === 0) return runOnWords(session, experiment, operands, values);
      return runOnFiles(session, experiment as Experiment, operands, values, flags.shard as string | undefined);
    },
  };
}
