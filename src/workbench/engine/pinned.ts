import { InputError } from "../../diagnostics/problem.js";
import { joinWords } from "../../kernel/words.js";
import { formatCount } from "../../report/figures.js";
import type { Subject } from "../../scenario/subject.js";
import { isRoster } from "../../scenario/subject.js";
import { applyEdit, type Edit } from "../edits/apply.js";
import type { Files } from "../files.js";
import { formerFights, formerSelves } from "./differences.js";
import { combatantNames, fightNames, groupsOf } from "./groups.js";
import { readFiles, subjectIn } from "./reading.js";

/** The pinned fight, made ready to be played beside the present one. */
export interface Paired {
  readonly base?: Subject;
  /** How it is then not as it was pinned. */
  readonly note?: string;
}

/** Figures are compared by name, so the pinned fight follows each renaming. */
function renamings(pinned: Subject, subject: Subject): Edit[] {
  const names = combatantNames(subject);
  const fights = formerFights(pinned, subject).flatMap((old, index): Edit[] =>
    old ? [{ kind: "renameFight", fight: old.name, name: fightNames(subject)[index] }] : [],
  );
  const cast = groupsOf(subject).flatMap((group, index): Edit[] => {
    const was = groupsOf(pinned)[index];
    const combatants = formerSelves(was, group, names).flatMap((old, place): Edit[] => {
      const { name } = group.sheets[place];
      return old && old.name !== name ? [{ kind: "rename", combatant: old.name, name }] : [];
    });
    const { name = "" } = group;
    return name === was.name ? combatants : [{ kind: "renameSide", group: index, name }, ...combatants];
  });
  return [...fights, ...cast];
}

export async function pairPinned({ pinned, subject }: { pinned: Files; subject: Subject }): Promise<Paired> {
  const { subject: first } = await readFiles(pinned);
  if (!first) return { note: "The text had an error when it was pinned. Pin again." };
  if (isRoster(first) !== isRoster(subject))
    return { note: "A roster cannot be set beside a single fight. Pin again." };
  let files = pinned;
  for (const edit of renamings(first, subject)) {
    try {
      ({ files } = await applyEdit({ files, edit }));
    } catch (error) {
      // The name is taken there, as when two sides have changed places. It then stands for whoever had it.
      if (!(error instanceof InputError)) throw error;
    }
  }
  const was = await subjectIn(files);
  const { seed, trials } = subject;
  const changes = [
    ...(seed === was.seed ? [] : [`seed ${seed} in place of ${was.seed}`]),
    ...(trials === was.trials ? [] : [`${formatCount(trials)} trials in place of ${formatCount(was.trials)}`]),
  ];
  const note = `The pinned fight is played again with ${joinWords(changes)}, so that both roll the same dice.`;
  return { base: { ...was, seed, trials }, note: changes.length > 0 ? note : undefined };
}
