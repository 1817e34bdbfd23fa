import type { Mapping } from "../diagnostics/data.js";
import { InputError } from "../diagnostics/problem.js";
import { odds } from "../experiments/odds.js";
import type { Stat } from "../kernel/common-rules.js";
import { TRUTHS } from "../language/vocabulary.js";
import { oddsReport } from "../report/views/odds.js";
import { parseScenario } from "../scenario/read.js";
import { blankFight } from "../scenario/rule-file.js";
import { parseNumber } from "../scenario/scalars.js";
import { parseVary, type Variation } from "../scenario/vary.js";
import { SYSTEM_IDS } from "../systems/registry.js";
import { option } from "./options.js";
import { defineExperiment } from "./record.js";

/** The words of a formula, or a formula with `NAME=VALUE` for its names and the `rules` that it may read. */
export type OddsInput =
  readonly string[] | { readonly formula: string; readonly set?: readonly string[]; readonly rules?: Mapping };

function split(flag: string, typed: string): [name: string, value: string] {
  const [, name, value] = /^([^=]+)=(.*\S.*)$/s.exec(typed) ?? [];
  if (name === undefined)
    throw new InputError(`${flag} ${typed}: write a name, then \`=\`, then a value, as in skill=2.`);
  return [name.trim(), value.trim()];
}

function statOf(text: string): Stat {
  return parseNumber(text, true) ?? TRUTHS.get(text.toLowerCase()) ?? text;
}

/** Ranges and lists are read as those of a scenario's description are, which may be any text. */
async function variationOf(typed: string): Promise<Variation> {
  const [path, listed] = split("--vary", typed);
  try {
    const { values } = parseVary(`description=${listed}`, await parseScenario(blankFight(SYSTEM_IDS[0])));
    return { path, values: values.map((value) => statOf(String(value))) };
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(error.message.replaceAll("description=", () => `${path}=`))
      : error;
  }
}

export default defineExperiment({
  name: "odds",
  question: "What are the chances of this roll?",
  takes: [],
  operands: "FORMULA...",
  options: { vary: option.repeated("Values to try", "NAME=1..5, or NAME=d6,d8,2d6; once, or twice for a table") },
  examples: [
    ['odds "4d6kh3 >= 15"', "The chance of a yes"],
    ['odds "count((pool)d6 >= 5)" --vary pool=1..8', "Successes, by the size of the pool"],
    ['odds "weapon + might" --rules game.yaml --set might=2', "With the numbers, tables and stats of a game"],
    ['odds -- "-d6 + 3"', "A formula that starts with a minus comes last, after --"],
  ],
  async play(input: OddsInput, { vary }) {
    const { formula, set = [], rules } = "formula" in input ? input : { formula: input.join(" ") };
    const values = set.map((typed) => split("--set", typed)).map(([name, text]) => [name, statOf(text)]);
    return odds(formula, { rules, set: Object.fromEntries(values), vary: await Promise.all(vary.map(variationOf)) });
  },
  report: (input, result) => oddsReport(result, "formula" in input ? input.set : undefined),
});
