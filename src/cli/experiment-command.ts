import {
  type Experiment,
  InputError,
  loadExperiment,
  type Options,
  type OptionValues,
  option,
  type Played,
  readOptions,
  VERSION,
  warningsBeforePlay,
} from "../index.js";
import { type LoadedSubject, loadSubjects } from "../node/index.js";
import type { Command, Session } from "./command.js";
import { interruptible } from "./interruptible.js";
import { incidental } from "./shared-flags.js";
import { printWritten } from "./terminal.js";

const SHARD = incidental(option.text("Shard", "i/n, plays only share i of n and writes it to --out, for merge"));

/** One file's result, and the experiment that gave it. */
export interface Answered extends Played {
  readonly experiment: Experiment;
  readonly file: string;
}

/** A folder gives a list even of one, so that the shape of the JSON depends only on what was typed. */
export async function showAnswers(
  session: Session,
  answers: readonly Answered[],
  asList: boolean,
  playedBy?: string,
): Promise<void> {
  const older = `fairfight ${playedBy} played these shards, and this is ${VERSION}, whose rules and presets differ. What that release did not count is left out.`;
  const reports = interruptible(() =>
    answers.map(({ experiment, input, result, file }) => {
      const report = experiment.report(input, result, {
        invocation: { ...session.invocation, operands: [file] },
        playedBy,
      });
      // A copy would build the CSV, which is put off until it is asked for.
      return playedBy ? Object.assign(report, { warnings: [older, ...(report.warnings ?? [])] }) : report;
    }),
  );
  await session.print(asList ? reports : reports[0]);
  if (session.flags["no-report"]) return;
  const listed: Answered[] = [];
  for (const [index, answer] of answers.entries()) {
    const page = await session.writeReport(reports[index], [answer.file]);
    if (answer.experiment.overview) listed.push({ ...answer, page });
  }
  const overview = asList && (await listed[0]?.experiment.overview?.(listed, {}));
  if (overview) await session.writeReport(overview, []);
}

/** A file, the experiment that answers for it, and that one's options. */
interface Question extends LoadedSubject {
  readonly experiment: Experiment;
  readonly values: OptionValues<Options>;
}

async function readFiles(
  session: Session,
  asked: Experiment,
  paths: readonly string[],
  values: OptionValues<Options>,
): Promise<{ questions: Question[]; isList: boolean }> {
  const { takes, forRoster, overview, options } = asked;
  const { loaded, isList } = await loadSubjects(paths, {
    overrides: session.overrides,
    takes: forRoster ? undefined : takes,
    inFolders: overview ? ["scenario"] : [],
  });
  const questions = [];
  for (const { file, subject } of loaded) {
    const other = forRoster && "combatants" in subject ? ((await loadExperiment(forRoster)) as Experiment) : undefined;
    if (other) session.refuse(Object.keys(options), `a roster, such as ${file}`);
    if (other && isList) session.refuse(["shard"], "a roster among other files");
    questions.push({
      file,
      subject,
      experiment: other ?? asked,
      values: other ? readOptions(other.options, {}) : values,
    });
  }
  if (session.flags.format === "csv" && new Set(questions.map(({ experiment }) => experiment)).size > 1) {
    throw new InputError("a roster's CSV has other columns than a fight's. Give them in separate commands.");
  }
  return { questions, isList };
}

async function runOnFiles(
  session: Session,
  asked: Experiment,
  paths: readonly string[],
  typed: OptionValues<Options>,
  shard?: string,
): Promise<void> {
  const { play, flags } = session;
  const { questions, isList } = await readFiles(session, asked, paths, typed);
  const { sharding, name } = questions[0].experiment;
  if (sharding && shard !== undefined) {
    const { writeShard } = await import("./shards.js");
    const plan = {
      ...sharding.plan(
        questions.map(({ subject }) => subject),
        questions[0].values,
        flags.trials,
      ),
      asList: isList,
    };
    const work = {
      invocation: { ...session.invocation, command: name },
      files: questions.map(({ file }) => file),
      plan,
    };
    const subjects = questions.map(({ subject }) => subject);
    for (const { file, subject } of questions) {
      for (const { message } of warningsBeforePlay(subject)) session.warn(isList ? `${file}: ${message}` : message);
    }
    return printWritten(
      await interruptible(() => writeShard(sharding, work, shard, { ...play, out: flags.out }, subjects)),
    );
  }
  // `run` of one roster is `matrix`, down to the name of its page.
  if (!isList) session.invocation = { ...session.invocation, command: name };
  const answers: Answered[] = [];
  for (const { file, subject, experiment, values } of questions) {
    const result = await interruptible(() => experiment.play(subject, values, play)).catch((error) => {
      if (!(asked.overview && error instanceof InputError)) throw error;
      throw new InputError(
        error.problems.map((each) => (each.position ? each : { message: `${file}: ${each.message}` })),
      );
    });
    answers.push({ experiment, file, input: subject, result });
  }
  await showAnswers(session, answers, isList);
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
