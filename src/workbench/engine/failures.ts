import type { DataPath } from "../../diagnostics/data.js";
import type { Problem } from "../../diagnostics/problem.js";
import { cleanText } from "../../scenario/yaml-text.js";
import { find } from "../edits/locate.js";
import type { Files } from "../files.js";
import { columnOf } from "../yaml/splices.js";
import { fightNames } from "./groups.js";
import { attempt, subjectIn } from "./reading.js";

/** Where the rule that a message names may be written: in a scenario, among its layers of rules, or in a rule file. */
function placesOf(message: string, fights: readonly string[]): DataPath[] {
  const rest = fights.findIndex((name) => message.includes(`the rest before ${name}`));
  const [, kind, name] = /\bthe (trait|action|counter) "?([\p{L}\p{N}_]+)/u.exec(message) ?? [];
  if (!name) return rest < 0 ? [] : [["fights", rest, "rest"]];
  return [
    ["rules", `${kind}s`, name],
    [`${kind}s`, name],
  ];
}

/** What went wrong as a trial was played, at the place where that rule is written. */
export async function placeFailure({ files, message }: { files: Files; message: string }): Promise<Problem> {
  const places = placesOf(message, fightNames(await subjectIn(files)));
  const positions = files.flatMap(({ name: file, text: typed }) =>
    places.flatMap((keys) => {
      const text = cleanText(typed);
      const start = attempt(() => find(text, [], keys).part?.start);
      if (start === undefined) return [];
      return { file, line: text.slice(0, start).split("\n").length, column: columnOf(text, start) + 1 };
    }),
  );
  return { message: `A rule failed in play, ${message.replace(/^(?!in )/, "in ")}`, position: positions[0] };
}
