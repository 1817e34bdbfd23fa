import { valueAt } from "../../diagnostics/data.js";
import type { Repertoire } from "../../kernel/contract.js";
import type { Subject } from "../../scenario/subject.js";
import { ownNames } from "../own-rules.js";
import type { PriorityList } from "./playbook.js";

function wordsIn(text: string): string[] {
  return text.toLowerCase().split(/[^\p{L}\p{M}\p{N}_]+/u);
}

/**
 * Ways to use the designer's actions, the likeliest first: one alone, or one that sets up another. Neither half of such a
 * pair gains alone, so one edit after another would seldom find it. Two actions that mention one counter may be a pair.
 */
export function playsOf(subject: Subject, { moves, conditions }: Repertoire): PriorityList[] {
  const actions = ownNames(subject, "actions").filter((action) => moves.some((move) => move.do === action));
  const pairsOf = (among: readonly string[]): (readonly [string, string])[] =>
    among.flatMap((cashIn) => among.flatMap((setUp) => (setUp === cashIn ? [] : [[cashIn, setUp] as const])));
  const byCounter = ownNames(subject, "counters").flatMap((counter) => {
    const users = actions.filter((action) =>
      wordsIn(JSON.stringify(valueAt(subject.rules, ["actions", action]))).includes(counter),
    );
    return conditions
      .filter((when) => wordsIn(when).includes(counter))
      .flatMap((when): PriorityList[] => [
        ...users.map((action) => [{ when, do: action }]),
        ...pairsOf(users).map(([cashIn, setUp]) => [{ when, do: cashIn }, { do: setUp }]),
      ]);
  });
  return [
    ...actions.map((action) => [{ do: action }]),
    ...byCounter,
    ...pairsOf(actions).map((pair) => pair.map((action) => ({ do: action }))),
  ];
}
