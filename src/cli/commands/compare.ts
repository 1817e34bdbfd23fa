import { existsSync, statSync } from "node:fs";
import { InputError, loadExperiment, type Overrides, option, type Subject } from "../../index.js";
import { type LoadedSubject, loadSubjects } from "../../node/index.js";
import { type Command, defineCommand, type Session } from "../command.js";
import { described } from "../experiment-command.js";

type Pair = readonly [a: Subject, b: Subject];

const MOST_NAMED = 3;

/** The flags that change a fight, as they were typed. */
function patchOf({ flags }: Session): string {
  return [...flags.rules.map((file) => `--rules ${file}`), ...flags.set.map((text) => `--set ${text}`)].join(" ");
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

async function load(file: string, overrides: Overrides): Promise<Subject> {
  return (await loadSubjects([file], { overrides, inFolders: [] })).loaded[0].subject;
}

/** A takes B's seed and trials, so that they reach both whichever flag set them. */
async function patchedPair(session: Session, { file, subject }: LoadedSubject): Promise<Pair> {
  const patched = await load(file, session.overrides);
  return [{ ...subject, seed: patched.seed, trials: patched.trials }, patched];
}

/** A patch is written for one game. Scenarios of another, none of which can take it, are left out with a warning. */
async function patchedPairs(session: Session, loaded: readonly LoadedSubject[]): Promise<Pair[]> {
  const outcomes = await Promise.allSettled(loaded.map((item) => patchedPair(session, item)));
  const pairs = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
  const isForeign = ({ subject }: LoadedSubject): boolean =>
    pairs.length > 0 && pairs.every(([{ system }]) => system !== subject.system);
  const errors = outcomes.flatMap((outcome, index) =>
    outcome.status === "rejected" && !isForeign(loaded[index]) ? [outcome.reason] : [],
  );
  if (errors.length > 0) {
    const problems = new Map(
      errors.flatMap((error) => error.problems ?? []).map((problem) => [JSON.stringify(problem), problem]),
    );
    throw errors.find((error) => !(error instanceof InputError)) ?? new InputError([...problems.values()]);
  }
  const foreign = loaded.filter(isForeign).map(({ file }) => file);
  const rest = foreign.length > MOST_NAMED ? ` and ${foreign.length - MOST_NAMED} more` : "";
  if (foreign.length > 0)
    session.warn(`left out, as the change does not fit their game: ${foreign.slice(0, MOST_NAMED).join(", ")}${rest}.`);
  return pairs;
}

export default async function command(): Promise<Command> {
  const record = await loadExperiment("compare");
  return defineCommand({
    ...described(record),
    flags: {
      each: option.toggle("Each file", "Try --set and --rules on each file, even when just two are given"),
      ...record.options,
    },
    async run(session, paths, { each, ...values }): Promise<void> {
      const { overrides, play, invocation } = session;
      const patch = patchOf(session);
      const showPair = async (pair: Pair, [a, b]: readonly string[]): Promise<void> =>
        session.show(record.report(pair, await record.play(pair, values, play), { names: [a, b], invocation }), paths);
      if (paths.length === 2 && !each && !paths.some(isFolder)) {
        const pair: Pair = [await load(paths[0], overrides), await load(paths[1], overrides)];
        if (patch) session.note(`${patch} applies to both A and B. To try it on each file by itself, add --each.`);
        return showPair(
          pair,
          paths.map((file) => (patch ? `${file} with ${patch}` : file)),
        );
      }
      if (!patch) {
        throw new InputError(
          "nothing to compare. Give two files, or a change to try: --set PATH=VALUE or --rules FILE.",
        );
      }
      const { loaded, isList } = await loadSubjects(paths);
      const pairs = await patchedPairs(session, loaded);
      const names = [`${isList || each ? "each scenario" : paths[0]} as written`, `the same with ${patch}`] as const;
      if (!isList && !each) return showPair(pairs[0], names);
      const all = [];
      for (const input of pairs) all.push({ input, result: await record.play(input, values, play) });
      await session.show(
        await (record.overview as NonNullable<typeof record.overview>)(all, { names, invocation }),
        paths,
      );
    },
  });
}
