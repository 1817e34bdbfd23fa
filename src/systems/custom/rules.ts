/** What a rule file says of a game of its own, beside the keys that every game has. */
import { z } from "zod";
import { type CommonRules, commonRules, formula, type Stat, stat } from "../../kernel/common-rules.js";
import { COMMON_EVENTS } from "../../kernel/events.js";
import { catalogue, oneOf, type RuleData, rule, section } from "../../kernel/ledger.js";
import { keyword, whole } from "../../kernel/schemas.js";

export type Rules = CommonRules & {
  readonly title?: string;
  readonly stats: Readonly<Record<string, Stat>>;
  readonly initiative: {
    readonly roll?: number | string;
    readonly every: "fight" | "round";
    readonly by: "member" | "side";
  };
  readonly turn: { readonly actions: number | string };
  readonly field: number;
};

export const RULES: RuleData<Rules> = section<Rules>({
  title: rule(z.string().min(1).optional(), undefined, { mark: "yours", meaning: "The game's name in reports." }),
  stats: catalogue(
    stat(),
    "The keys of a sheet, with their defaults: numbers, dice, or true and false.",
    { hp: 10 },
    () => ({
      mark: "yours",
      meaning: "Hit points, where a sheet gives none.",
    }),
  ),
  initiative: section({
    roll: rule(formula().optional(), undefined, {
      mark: "yours",
      meaning: "The highest goes first. Ties go by lot, and with no roll all are tied.",
    }),
    every: oneOf(
      ["fight", "round"],
      "yours",
      "Whether the order of turns lasts the whole fight, or is rolled each round.",
    ),
    by: oneOf(["member", "side"], "yours", "Whether each member rolls, or the quickest for its whole side."),
  }),
  turn: section({
    actions: rule(formula(), 1, {
      mark: "yours",
      meaning: "The actions in a turn: a formula without dice, read after on_turn.",
    }),
  }),
  field: rule(whole(0), 100, { mark: "yours", meaning: "How far anyone can go behind a side's start." }),
  ...commonRules({
    events: COMMON_EVENTS,
    trait: {
      stats: z
        .record(keyword(), stat())
        .describe("Stats that it sets. A later trait wins, and the sheet over all.")
        .optional(),
    },
    action: {
      uses: z
        .union([whole(0), formula()])
        .describe("How many of the turn's actions it takes; 1 unless given. With 0 it may be taken once a turn.")
        .optional(),
    },
  }),
});
