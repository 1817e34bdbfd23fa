import { z } from "zod";
import type { CommonRules, Extras } from "../../../kernel/common-rules.js";
import { commonRules } from "../../../kernel/common-rules.js";
import { type Mark, oneOf, type RuleData, rule, section, stepped, toggle } from "../../../kernel/ledger.js";
import { expression, share, whole } from "../../../kernel/schemas.js";
import { Difficulty } from "../terms.js";
import { type CheckRow, coreCheck, declareChecks, rating } from "./checks.js";
import { conditions, lenses } from "./conditions.js";
import { actionList, listOf, MODIFIER_LIMIT, modifier, STAMINA_LIMIT, toggled } from "./notes.js";
import { weapons } from "./weapons.js";

const points = (): z.ZodNumber => whole(0, STAMINA_LIMIT);
const penalty = (): z.ZodNumber => whole(0, MODIFIER_LIMIT);

export const cost = (value: number, mark: Mark, of: string): RuleData<number> =>
  stepped(points(), value, mark, `The stamina that ${of} costs.`);

const effect = (value: number, mark: Mark, outcome: string): RuleData<number> =>
  stepped(modifier(), value, mark, `Added to melee attacks on a defender who rolled a ${outcome}.`);

const multiplier = (value: number, outcome: string): RuleData<number> =>
  stepped(z.number().min(0).max(1_000), value, "assumed", `The damage formula's multiplier on a ${outcome}.`, 0.25);

/** A list of actions, whose neighbours each add or drop one of `doubtful`. */
function actions(
  value: readonly string[],
  doubtful: readonly string[],
  meaning: string,
  schema = actionList(),
): RuleData<readonly string[]> {
  return rule(schema, value, { mark: "reading", meaning, neighbours: doubtful.map((word) => toggled(value, word)) });
}

const defaults = section(
  {
    attribute: stepped(rating(), 25, "assumed", "An attribute that a sheet does not give.", 5),
    skill: stepped(rating(), 0, "assumed", "A skill that a sheet does not give.", 5),
    hp: stepped(whole(1), 16, "assumed", "Hp when a sheet gives none.", 4),
    armour: stepped(whole(0), 0, "assumed", "Armour when a sheet gives none."),
    energy: stepped(whole(0), 0, "assumed", "Dice of energy when a sheet gives none."),
  },
  "What a sheet has where it is silent.",
);

const defence = section({
  effect: section({
    tragedy: effect(-2, "assumed", "tragedy"),
    failure: effect(-1, "assumed", "failure"),
    partial: effect(0, "book", "partial success"),
    success: effect(1, "book", "success"),
    triumph: effect(2, "assumed", "triumph"),
  }),
  ceiling: stepped(
    whole(Difficulty.Easiest, Difficulty.Hardest),
    6,
    "book",
    "A defence effect cannot raise a difficulty above this.",
  ),
  stance_holds: toggle(true, "reading", "A stance also holds enemies off, whatever its outcome."),
});

const stamina = {
  base: stepped(points(), 6, "book", "Stamina before endurance adds to it."),
  endurance_steps: rule<readonly number[]>(z.array(rating()).max(STAMINA_LIMIT), [30, 60], {
    mark: "book",
    meaning: "One more point of stamina for each of these that endurance reaches.",
  }),
  exhausted_difficulty: stepped(penalty(), 1, "book", "Added to an attack that is made with no stamina."),
  rest: stepped(points(), 2, "assumed", "The stamina that a turn of rest gives back."),
  must_pay: actions(
    ["rush", "defend", "manoeuvre", "hold"],
    ["manoeuvre", "withdraw"],
    "Actions that are legal only when their whole cost can be paid. The others pay what is left.",
  ),
};

const series = section({
  step: stepped(penalty(), 1, "book", "How much harder each attack or defence in a row makes the next."),
  max: stepped(penalty(), 2, "book", "The most that a series adds."),
  attack_cleared_by: actions(
    ["rest"],
    ["defend", "move"],
    "Actions that end a series of attacks. `move` is close_in, rush and withdraw.",
  ),
  defence_cleared_by: actions(["rest", "attack"], ["rest", "move"], "Actions that end a series of defences."),
});

// The book offers each of these as a choice, so the default is our reading of it.
const advantage = section({
  stacks: toggle(false, "reading", "Advantages add up. If not, a check gets at most one -1 and one reroll."),
  manoeuvre: oneOf(["difficulty", "reroll"], "reading", "What a manoeuvre gives, unless the entry has a `bonus`."),
  help: oneOf(["difficulty", "reroll"], "reading", "What help gives, unless the entry has a `bonus`."),
  help_adds_to_flank: toggle(false, "reading", "Help adds to a flank, even where other advantages do not add up."),
  flank: oneOf(["difficulty", "reroll", "ignore_defence"], "reading", "What a melee attack on a busy target gets."),
  ambush: oneOf(
    ["difficulty", "reroll", "ignore_defence", "initiative"],
    "reading",
    "What each ambusher's first attack gets. `initiative` lowers the enemies' initiative by an outcome instead.",
  ),
  ambush_lapses: toggle(true, "reading", "An ambush gives nothing once its target has attacked, or after round 1."),
});

const health = section({
  multiplier: section({
    partial: multiplier(0.5, "partial success"),
    success: multiplier(1, "success"),
    triumph: multiplier(1.5, "triumph"),
  }),
  damage: rule(expression(), "floor(roll * multiplier) - target.armour", {
    mark: "assumed",
    meaning: "The damage of a hit, from `roll`, `multiplier`, and the attributes, skills and `armour` of both.",
    neighbours: ["ceil(roll * multiplier) - target.armour", "floor((roll - target.armour) * multiplier)"],
  }),
  min_damage: stepped(whole(0), 0, "assumed", "The least damage that a hit deals."),
  heavy_wound: section({
    at_fraction: stepped(share(), 0.25, "assumed", "Hp at or below this share of the maximum is a heavy wound.", 0.25),
    difficulty: stepped(penalty(), 1, "assumed", "Added to every check of someone with a heavy wound."),
  }),
});

const SECTIONS = {
  initiative: section({
    every: oneOf(
      ["fight", "round"],
      "book",
      "Whether the order of turns lasts the whole fight, or is rolled each round.",
    ),
    by: oneOf(["member", "side"], "book", "Whether each member rolls, or the quickest for its whole side."),
  }),
  check: coreCheck,
  checks: declareChecks({}),
  defaults,
  turn: section({
    attack_after: actions(
      ["rush", "manoeuvre"],
      ["rush", "close_in", "withdraw", "swap"],
      "Actions that an attack may follow in the same turn. A move must have worked.",
      listOf(["rush", "manoeuvre", "close_in", "withdraw", "swap"]),
    ),
  }),
  distance: section({ awkward: stepped(penalty(), 1, "book", "Added to an attack at an awkward distance.") }),
  defence,
  hold: section({ ends_turn: toggle(false, "reading", "Holding the distance takes the whole turn.") }),
  rush: section({
    attack_difficulty: stepped(penalty(), 1, "book", "Added to the first attack after a rush."),
    steps: stepped(whole(1, 3), 2, "reading", "How many distances a rush crosses."),
  }),
  withdraw: section({
    contested: toggle(true, "assumed", "Withdrawing from a clinch or from within reach needs an opposed check."),
  }),
  cover: section({ taken: stepped(penalty(), 1, "assumed", "The cover against missiles that `take_cover` gives.") }),
  subdue: section({
    lethal_risk: stepped(share(), 0.5, "assumed", "The chance that subduing with a lethal weapon kills.", 0.25),
  }),
  stamina: section({ ...stamina, cost: section<Record<string, number>>({}) }),
  series,
  advantage,
  surrounded: section({
    enemies: stepped(whole(1), 3, "assumed", "How many attackers at long or nearer surround their target."),
    effect: oneOf(
      ["reroll", "pinned", "harder_to_hit", "none"],
      "reading",
      "Attacks on the surrounded get a reroll; or it cannot change distance; or they get +1.",
    ),
  }),
  quick: section({
    numbers: oneOf(
      ["ignored", "easier"],
      "reading",
      "In quick combat numbers do not count; or the larger side's check is a step easier for each doubling or part of one.",
    ),
  }),
  health,
  lenses,
  conditions,
  weapons,
};

export type Rules = { readonly [Key in keyof typeof SECTIONS]: (typeof SECTIONS)[Key]["defaults"] } & CommonRules;

/** What an action adds to the rules: keys under `stamina.cost` and `checks`, sections, and procedures with no key. */
export interface OwnRules {
  readonly costs?: Readonly<Record<string, RuleData<number>>>;
  readonly checks?: Readonly<Record<string, CheckRow>>;
  readonly rules?: Readonly<Record<string, RuleData<unknown>>>;
  readonly procedures?: Readonly<Record<string, readonly [Mark, string]>>;
}

/** What all the actions have under one key. */
export function gathered<T, Key extends keyof T>(ofActions: readonly T[], key: Key): NonNullable<T[Key]> {
  return Object.assign({}, ...ofActions.map((action) => action[key]));
}

export function declareRules(ofActions: readonly OwnRules[], extras: Extras): RuleData<Rules> {
  return section<Rules>({
    ...SECTIONS,
    checks: declareChecks(gathered(ofActions, "checks")),
    stamina: section({ ...stamina, cost: section(gathered(ofActions, "costs")) }),
    ...gathered(ofActions, "rules"),
    ...commonRules(extras),
  });
}
