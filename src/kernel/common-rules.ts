/** The keys under `rules` that every game has. */

import { z } from "zod";
import type { Value } from "../diagnostics/data.js";
import { LIMITS } from "../diagnostics/limits.js";
import { GROUPS, type Steps } from "../language/steps.js";
import { catalogue, type LedgerEntry, type Mark, type Note, oneOf, type RuleData, section } from "./ledger.js";
import type { PolicyEntry } from "./policy-entry.js";
import { choice, dice, expression, keyword, type Spelling, share } from "./schemas.js";

export const ENEMY_TARGETS = ["nearest", "weakest", "strongest", "random"] as const;

export function anyNumber(): z.ZodNumber {
  return z.number().min(-LIMITS.amount).max(LIMITS.amount);
}

/** A number stays a number, so that it can be swept and tuned. */
export function formula(): z.ZodType<number | string> {
  return z.union([z.number(), expression()]);
}

const block: z.ZodType = z
  .strictObject({
    if: expression().describe("A condition, which may roll dice."),
    get then() {
      return steps("What runs if it holds.").optional();
    },
    get else() {
      return steps("What runs if it does not.").optional();
    },
    repeat: formula().describe("How many times `do` runs: at most 100."),
    each: choice(GROUPS).describe("`do` runs with each of these as `target`, in an order drawn by lot."),
    get do() {
      return steps("What `repeat` or `each` runs.").optional();
    },
    use: keyword().describe("Runs another action's steps on the same target, without its `when`."),
    event: keyword().describe("Runs the traits that listen to this event."),
    for: choice(["self", "target"]).describe("Whose traits an `event` runs; the actor's unless given."),
  })
  .partial()
  .meta({ id: "step" });

export function steps(description: string): z.ZodType<Steps> {
  return z
    .union([expression(), block, z.array(z.union([expression(), block]))])
    .describe(description) as z.ZodType<Steps>;
}

const description = z.string().describe("What it is, in words.").optional();

const counterSchema = z.strictObject({
  description,
  start: formula().describe("What it starts at; 0 unless given. A formula of the sheet and `numbers`.").optional(),
  min: formula().describe("The least that it can be; 0 unless given.").optional(),
  max: formula().describe("The most that it can be."),
  curve: z.boolean().describe("It is drawn round by round, as hp are.").optional(),
  carries: z.boolean().describe("False starts it afresh in each of several fights.").optional(),
  per_target: z
    .boolean()
    .describe("Each member has one towards each other, and `target` says which is meant.")
    .optional(),
});

const actionSchema = z.strictObject({
  description,
  do: steps("What it does."),
  when: expression().describe("It is legal only while this holds. No dice.").optional(),
  aim: choice(["enemy", "ally", "self"]).describe("Whom it is aimed at; an enemy unless given.").optional(),
  only: expression()
    .describe("Its target is picked among those of whom this holds, such as `target.hp < 5`.")
    .optional(),
});

export type Stat = number | string | boolean;

export function stat(): z.ZodType<Stat> {
  return z.union([anyNumber(), dice(), z.boolean()]);
}

export interface TraitRule {
  readonly description?: string;
  readonly everyone?: boolean;
  readonly quiet?: boolean;
  readonly stats?: Readonly<Record<string, Stat>>;
  readonly [event: `on_${string}`]: Steps | undefined;
}
export type CounterRule = z.infer<typeof counterSchema>;
export type ActionRule = z.infer<typeof actionSchema> & { readonly uses?: number | string };

export const ENTRY_KEYS = {
  when: expression().describe("A condition that must hold, such as `hp < 5`.").optional(),
  chance: share().describe("How often the entry is taken when it is reached and could be.").optional(),
  target: z
    .string()
    .describe("nearest, weakest, strongest or random; for help or healing, self, weakest_ally or an ally's name.")
    .optional(),
};

type Named<T> = Readonly<Record<string, T>>;

export type CommonRules = {
  readonly default_target: { readonly first_side: string; readonly second_side: string };
  readonly numbers: Named<number>;
  readonly tables: Named<Named<number>>;
  readonly counters: Named<CounterRule>;
  readonly traits: Named<TraitRule>;
  readonly actions: Named<ActionRule>;
  readonly presets: Named<readonly (string | PolicyEntry)[]>;
};

/** The written rules that a game comes with. */
export interface Shipped extends Partial<Pick<CommonRules, "tables" | "counters" | "traits" | "actions">> {
  readonly numbers?: Named<Note & { readonly value: number }>;
  /** Where they come from, and by name those that come from elsewhere. */
  readonly mark?: Mark;
}

/** What a game adds to the common schemas. */
export interface Extras {
  readonly trait?: z.ZodRawShape;
  readonly action?: z.ZodRawShape;
  readonly entry?: z.ZodRawShape;
  readonly events: Named<{ readonly meaning: string }>;
}

/** Steps are one rule, however deep they go. */
function whole<T>(item: z.ZodType, meaning: string, items: Named<T> = {}, mark: Mark = "book"): RuleData<Named<T>> {
  const entry = ([path, value]: [string, T]): LedgerEntry => {
    const { description: said = meaning, ...rest } = value as { description?: string };
    return { path, value: rest as Value, mark, meaning: said };
  };
  return {
    schema: z.record(keyword(), item).describe(meaning) as z.ZodType<Named<T>>,
    defaults: items,
    ledger: Object.entries(items).map(entry),
  };
}

export function commonRules(
  extras: Extras,
  shipped: Shipped = {},
): { readonly [Key in keyof CommonRules]: RuleData<CommonRules[Key]> } {
  const { numbers = {}, mark } = shipped;
  const events = Object.entries(extras.events).map(([event, { meaning }]) => [
    `on_${event}`,
    steps(meaning).optional(),
  ]);
  const trait = z
    .object({
      description,
      everyone: z.boolean().describe("Every member has it.").optional(),
      quiet: z
        .boolean()
        .describe("It only keeps count: a replay leaves it out, and it may be idle with no warning.")
        .optional(),
      ...extras.trait,
      ...Object.fromEntries(events),
    })
    .catchall(steps("What runs at an event that a step raises."))
    .meta({ prefix: "on_" } satisfies Spelling);
  const entry = z.strictObject({ do: keyword().describe("The action to take."), ...ENTRY_KEYS, ...extras.entry });
  const target = (side: string): RuleData<string> =>
    oneOf(ENEMY_TARGETS, "assumed", `Whom the ${side} side goes for, where a sheet gives no \`target\`.`);
  const values = Object.fromEntries(Object.entries(numbers).map(([name, { value }]) => [name, value]));
  return {
    default_target: section({ first_side: target("first"), second_side: target("second") }),
    numbers: catalogue(
      anyNumber(),
      "Named constants, which formulas read by their bare name.",
      values,
      (name) => numbers[name],
    ),
    tables: whole(
      z.record(anyNumber(), anyNumber()),
      "`name(x)` is the value at the greatest key that is at most x, or 0.",
      shipped.tables,
      mark,
    ),
    counters: whole(counterSchema, "Whole numbers that each member carries through a fight.", shipped.counters, mark),
    traits: whole(trait, "Steps that run at events, for those who have the trait.", shipped.traits, mark),
    actions: whole(actionSchema.extend(extras.action ?? {}), "New actions for priority lists.", shipped.actions, mark),
    presets: whole(z.array(z.union([keyword(), entry])), "Named priority lists, for a sheet's `policy`."),
  };
}

export function traitList(whose: string): z.ZodOptional<z.ZodArray<z.ZodString>> {
  return z.array(keyword()).describe(`Traits from \`rules.traits\` that ${whose}.`).optional();
}
