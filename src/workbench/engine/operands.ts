import { type Options, option, type Typed, timesGiven } from "../../records/options.js";
import type { Subject } from "../../scenario/subject.js";

/** For a record that takes no file: the fields that stand for the words after its name, and its input from those. */
interface Operands {
  readonly options: Options;
  input(subject: Subject, typed: Typed): unknown;
}

const FORMULA = "Such as 4d6kh3, or count(5d6 >= 5) >= 2. It may read this scenario's numbers, tables and stats";

export const OPERANDS: Partial<Record<string, Operands>> = {
  odds: {
    options: {
      formula: { ...option.withDefault(option.text("Roll", FORMULA), "2d6 + 1 >= 8"), required: true },
      set: option.repeated("Value of a name", "NAME=2, or NAME=d8"),
    },
    input: ({ rules }, typed) => ({ formula: String(typed.formula), set: timesGiven(typed, "set"), rules }),
  },
  rules: {
    options: {
      own: option.toggle(
        "Only this scenario's own",
        "What it adds to its game and what it changes, in place of the game's defaults",
      ),
    },
    input: (subject, { own }) => (own ? subject : [subject.system]),
  },
};
