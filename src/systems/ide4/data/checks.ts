import { z } from "zod";
import { type Value, valueAt } from "../../../diagnostics/data.js";
import {
  BUILT_IN,
  catalogue,
  type Mark,
  type Note,
  oneOf,
  type RuleData,
  rule,
  section,
  stepped,
} from "../../../kernel/ledger.js";
import { keyword, whole } from "../../../kernel/schemas.js";
import { D100, Difficulty, OUTCOMES } from "../terms.js";
import { listOf, RATING_LIMIT, STAMINA_LIMIT, toggled } from "./notes.js";

export const ATTRIBUTES = [
  "strength",
  "gross_motor",
  "fine_motor",
  "reflexes",
  "endurance",
  "perception",
  "valour",
  "composure",
] as const;

const lowestRoll = (outcome: string): z.ZodOptional<z.ZodNumber> =>
  whole().describe(`The lowest roll that is a ${outcome}. Left out, it cannot happen.`).optional();

const tableRow = z.strictObject({
  rating: whole(0).describe("The row serves from this rating up to the next row's."),
  failure: lowestRoll("failure"),
  partial: lowestRoll("partial success"),
  success: lowestRoll("success"),
  triumph: lowestRoll("triumph"),
});
export type TableRow = z.infer<typeof tableRow>;

const TARGETS = [60, 75, 90, 105, 120, 135, 175];
const perDifficulty = <T>(part: (index: number) => T): Record<string, T> =>
  Object.fromEntries(TARGETS.map((_, index) => [String(index + Difficulty.Easiest), part(index)]));

const margin = (outcome: string, value: number): ReturnType<typeof stepped> =>
  stepped(whole(), value, "assumed", `The lowest margin over the target that is a ${outcome}.`, 10);

const REROLLED = ["tragedy", "failure"] as const;

export const coreCheck = section(
  {
    targets: section(
      perDifficulty((index) =>
        stepped(
          whole(),
          TARGETS[index],
          "assumed",
          `What d100 + rating is set against at [${index + Difficulty.Easiest}].`,
          5,
        ),
      ),
      "The target number of each difficulty.",
    ),
    margins: section({
      failure: margin("failure", -50),
      partial: margin("partial success", 0),
      success: margin("success", 20),
      triumph: margin("triumph", 60),
    }),
    table: rule<Readonly<Record<string, readonly TableRow[] | undefined>> | undefined>(
      z.strictObject(perDifficulty(() => z.array(tableRow).min(1).optional())).optional(),
      undefined,
      {
        mark: "book",
        meaning: "The game's own d100 table, which replaces targets and margins. The chapter only refers to it.",
      },
    ),
    naturals: section({
      tragedy_up_to: rule(whole(0, D100), 1, {
        mark: "assumed",
        meaning: "A d100 that shows this or less is a tragedy. 0 turns it off.",
        neighbours: [0, 5],
      }),
      partial_from: rule(whole(1, D100 + 1), D100, {
        mark: "assumed",
        meaning: "A d100 that shows this or more is at least partial, so that [7] can be reached. 101 turns it off.",
        neighbours: [96, D100 + 1],
      }),
    }),
    reroll_on: rule(listOf(OUTCOMES), REROLLED, {
      mark: "assumed",
      meaning: "The outcomes on which a reroll is used. The second roll stands.",
      neighbours: [toggled(REROLLED, "failure"), toggled(REROLLED, "partial")],
    }),
    energy_die: stepped(whole(1, D100), 10, "assumed", "Faces of each die of energy that is added to the d100.", 2),
    opposed_tie: oneOf(["resister", "mover"], "assumed", "Who wins an opposed check on equal outcomes."),
  },
  "How a d100 becomes an outcome.",
);

/** After `like`: it is a check apart. */
export const UNLIKE = "none";

const checkSchema = z
  .strictObject({
    like: keyword()
      .describe(
        `A check whose lenses and traits apply to this one too, and whose keys fill in for its own; or ${UNLIKE}.`,
      )
      .optional(),
    attributes: z.array(keyword()).readonly().describe("The best of these attributes counts.").optional(),
    skills: z.array(keyword()).readonly().describe("The best of these skills is added.").optional(),
    difficulty: whole(Difficulty.Easiest, Difficulty.Hardest).describe("The base difficulty.").optional(),
    cost: whole(0, STAMINA_LIMIT)
      .describe("For a check that you add: the stamina that defending with it costs.")
      .optional(),
    ...BUILT_IN,
  })
  .refine(
    ({ like = UNLIKE, difficulty }) => difficulty !== undefined || like !== UNLIKE,
    'needs the key "difficulty", a whole number from 1 to 7, or `like` and the name of another check.',
  );
export type CheckRule = z.infer<typeof checkSchema>;
type Checks = Readonly<Record<string, CheckRule>>;

export type CheckRow = readonly [
  mark: Mark,
  attributes: string[],
  skills: string[],
  difficulty: number,
  purpose: string,
];

const CHECKS = {
  melee: ["reading", ["gross_motor"], ["melee"], 3, "a melee attack"],
  ranged: ["reading", ["fine_motor"], ["ranged"], 3, "a shot or a throw"],
  dodge: ["book", ["gross_motor", "reflexes"], ["melee"], 3, "a dodge"],
  stance: ["book", ["endurance"], ["melee", "shield"], 3, "a stance"],
  parry: ["book", ["strength", "gross_motor"], ["melee"], 3, "a parry"],
  initiative: ["assumed", ["reflexes"], ["initiative"], 2, "initiative"],
  move: ["assumed", ["gross_motor", "reflexes"], ["melee"], 3, "a contested change of distance"],
  hold: ["assumed", ["strength", "gross_motor"], ["melee", "shield"], 3, "holding an enemy off"],
  grapple: ["assumed", ["strength"], ["melee"], 3, "breaking out of a clinch, or stopping it"],
  manoeuvre: ["assumed", ["gross_motor"], ["melee"], 3, "a manoeuvre"],
  escape: ["reading", ["gross_motor", "endurance"], ["athletics"], 2, "escape and pursuit"],
  stealth: ["assumed", ["gross_motor"], ["stealth"], 2, "ambushing an alert enemy"],
  intimidate: ["assumed", ["valour", "strength"], ["intimidation"], 4, "intimidation"],
  notice: ["reading", ["perception"], ["awareness"], 2, "noticing an ambush"],
  morale: ["reading", ["valour", "composure"], [], 1, "a test of morale"],
} as const satisfies Record<string, CheckRow>;

export const CHECK_NAMES: readonly string[] = Object.keys(CHECKS);
export const SKILLS: readonly string[] = [...new Set(Object.values<CheckRow>(CHECKS).flatMap((row) => row[2]))];

/** For a check with one attribute, the others that the chapter names for such an action. */
const OTHER_ATTRIBUTES: Readonly<Record<string, readonly string[] | undefined>> = {
  melee: ["strength", "reflexes"],
  ranged: ["gross_motor", "perception"],
  initiative: ["perception"],
  grapple: ["gross_motor"],
  manoeuvre: ["reflexes"],
  stealth: ["fine_motor"],
  notice: ["reflexes"],
};

function annotate(name: string, key: string, [mark, attributes, skills, difficulty, purpose]: CheckRow): Note {
  const singly = (names: readonly string[]): Value[] => names.map((one) => [one]);
  if (key === "difficulty") {
    const neighbours = [difficulty - 1, difficulty + 1].filter((level) => level >= Difficulty.Easiest);
    return { mark: "assumed", meaning: `The base difficulty of ${purpose}.`, neighbours };
  }
  if (key === "attributes") {
    const others = attributes.length > 1 ? attributes : (OTHER_ATTRIBUTES[name] ?? []);
    return { mark, meaning: `The best of these attributes counts for ${purpose}.`, neighbours: singly(others) };
  }
  const neighbours = skills.length > 1 ? singly(skills) : [toggled(skills, skills[0] ?? "melee")];
  return { mark, meaning: `The best of these skills is added for ${purpose}.`, neighbours };
}

/** `added` are the checks that actions bring. A stored file's own check may have such a name, and then keeps it. */
export function declareChecks(added: Readonly<Record<string, CheckRow>>): RuleData<Checks> {
  const rows: typeof added = { ...CHECKS, ...added };
  const items = Object.entries(rows).map(([name, [, attributes, skills, difficulty]]) => [
    name,
    { attributes, skills, difficulty, ...(name in added && { built_in: true }) },
  ]);
  return catalogue(
    checkSchema,
    "What each check is made with. One that you add can be a weapon's `check` or a way to `defend`.",
    Object.fromEntries(items),
    (name, key) => annotate(name, key, rows[name]),
  );
}

export function isOurCheck(checks: Checks, name: string): boolean {
  return CHECK_NAMES.includes(name) || checks[name].built_in === true;
}

/** A check as it is played. `kind` is the check that it is like, or else itself. */
export function completeCheck(
  checks: Checks,
  name: string,
): CheckRule & Required<Pick<CheckRule, "attributes" | "skills" | "difficulty">> & { readonly kind: string } {
  const { like = UNLIKE } = checks[name];
  const kind = like !== UNLIKE && valueAt(checks, [like]) ? like : name;
  return { attributes: [], skills: [], difficulty: Difficulty.Easiest, ...checks[kind], ...checks[name], kind };
}

export function rating(): z.ZodNumber {
  return whole(0, RATING_LIMIT);
}
