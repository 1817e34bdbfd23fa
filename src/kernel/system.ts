/** Makes a `RuleSystem` of what one game's rulebook says. */

import type { z } from "zod";
import type { Mapping } from "../diagnostics/data.js";
import { valueAt } from "../diagnostics/data.js";
import type { Complain } from "../diagnostics/problem.js";
import type { CommonRules } from "./common-rules.js";
import { Compilation } from "./compilation.js";
import type { Game, Preset, RuleSystem } from "./contract.js";
import { NO_SLOT, type Scoreboard } from "./counts.js";
import type { LedgerEntry } from "./ledger.js";
import { laterNames } from "./ledger.js";
import type { Action } from "./model.js";
import { toEntry } from "./policy-entry.js";
import type { Spelling } from "./schemas.js";
import { choice, keyword } from "./schemas.js";
import type { Combatant, Setup } from "./setup.js";
import { sheetSchema } from "./sheet.js";
import { spoken } from "./words.js";

type Passed =
  | "id"
  | "title"
  | "caveat"
  | "rules"
  | "procedures"
  | "fieldSchema"
  | "fieldDefaults"
  | "gauges"
  | "starter"
  | "completeSheet"
  | "sheetNumbers";

export interface Definition<Rules extends CommonRules, Field, Sheet extends Combatant>
  extends Pick<RuleSystem<Rules, Field, Sheet>, Passed>,
    Partial<Pick<RuleSystem<Rules, Field, Sheet>, "bestiary">> {
  readonly actions: readonly Pick<Action<never>, "name" | "description" | "options">[];
  /** The keys that its sheets add. A key has the same schema under any rules. */
  sheetKeys(rules: Rules): z.ZodRawShape;
  presets(rules: Rules): Readonly<Record<string, Preset>>;
  /** By catalogue: what the mechanics cannot do without. */
  readonly essentials?: Readonly<Record<string, readonly string[]>>;
  titleOf?(rules: Rules): string | undefined;
  compile(context: Compilation<Rules, Field, Sheet>): Game;
}

/** The keys that an entry of a priority list may add, each described for every action that takes it. */
export function entryOptions(actions: Definition<never, never, never>["actions"]): z.ZodRawShape {
  const options = new Map<string, { schema: z.ZodType; takers: Map<string | undefined, string[]> }>();
  for (const { name, options: own = {} } of actions) {
    for (const [key, schema] of Object.entries(own as Record<string, z.ZodType>)) {
      const { takers } =
        options.get(key) ??
        (options.set(key, { schema, takers: new Map() }).get(key) as { takers: Map<string | undefined, string[]> });
      takers.set(schema.description, [...(takers.get(schema.description) ?? []), name]);
    }
  }
  return Object.fromEntries(
    Array.from(options, ([key, { schema, takers }]) => [
      key,
      schema.describe(Array.from(takers, ([said, names]) => `${names.join(", ")}: ${said}`).join(" ")).optional(),
    ]),
  );
}

/** Counts nothing, for a scenario that is compiled only to be asked about. */
const NO_SCOREBOARD: Scoreboard = {
  entry: () => ({ attacks: 0, hits: 0, damage: 0, actions: [], came: NO_SLOT }),
  policy: () => 0,
  rule: () => 0,
  perMember: () => 0,
  successRate: () => ({ tries: 0, successes: 0 }),
  fight: () => ({ reached: 0, cleared: 0 }),
  inFight: () => ({ slot: 0, members: 0 }),
};

/** A tenth either way, or at least one for a whole number. */
function ownNumber([name, value]: [string, number]): LedgerEntry {
  const step = Number.isInteger(value) ? Math.max(1, Math.round(Math.abs(value) / 10)) : Math.abs(value) / 10;
  const neighbours = [value - step, value + step].map((other) => Number(other.toPrecision(12)));
  return { path: `numbers.${name}`, value, mark: "yours", meaning: `Your number ${spoken(name)}.`, neighbours };
}

const MOST_SCHEMAS = 32;

export function defineSystem<Rules extends CommonRules, Field, Sheet extends Combatant>(
  definition: Definition<Rules, Field, Sheet>,
): RuleSystem<Rules, Field, Sheet> {
  type System = RuleSystem<Rules, Field, Sheet>;
  const systems = new WeakMap<Rules, System>();
  const later = laterNames(definition.rules.defaults);
  const games = new WeakMap<object, Game>();
  const schemas = new Map<string, z.ZodObject>();

  function schemaFor(own: z.ZodRawShape, actions: readonly string[]): z.ZodObject {
    if (schemas.size > MOST_SCHEMAS) schemas.clear();
    const key = JSON.stringify([Object.keys(own), actions]);
    const action = (): z.ZodType =>
      actions.length > 0 ? choice(actions as [string]).meta({ spelling: "action" } satisfies Spelling) : keyword();
    const schema = schemas.get(key) ?? sheetSchema(own, action(), entryOptions(definition.actions));
    schemas.set(key, schema);
    return schema;
  }

  /** One that was removed is put back, so that other mistakes can still be found. */
  function withEssentials(setup: Setup<Rules, Field, Sheet>, complain: Complain): Setup<Rules, Field, Sheet> {
    let { rules } = setup;
    for (const [key, names] of Object.entries(definition.essentials ?? {})) {
      if (valueAt(rules, [key]) === valueAt(definition.rules.defaults, [key])) continue;
      for (const name of names.filter((essential) => valueAt(rules, [key, essential]) === undefined)) {
        complain(["rules", key, name], `${key}.${name} can be changed, but not removed: other rules fall back on it.`);
        rules = {
          ...rules,
          [key]: { ...(valueAt(rules, [key]) as object), [name]: valueAt(definition.rules.defaults, [key, name]) },
        };
      }
    }
    return rules === setup.rules ? setup : { ...setup, rules };
  }

  function build(rules: Rules): System {
    const own = Object.entries(rules.actions).map(([name, { description = "" }]) => ({ name, description }));
    const actionMeanings = Object.fromEntries(
      [...definition.actions, ...own].map(({ name, description }) => [name, description]),
    );
    const actions = Object.keys(actionMeanings);
    const presets = Object.entries(rules.presets).map(([name, list]) => [
      name,
      { description: "A preset of these rules.", policy: list.map(toEntry) },
    ]);
    const curves = Object.keys(rules.counters).filter((name) => rules.counters[name].curve);
    const { defaults, ledger } = definition.rules;
    const numbers = Object.entries(rules.numbers).filter(([name]) => !Object.hasOwn(defaults.numbers, name));
    const compile = (setup: Setup<Rules, Field, Sheet>, scoreboard: Scoreboard, complain: Complain): Game => {
      const context = new Compilation(withRules(setup.rules), withEssentials(setup, complain), scoreboard, complain);
      for (const [key, name] of later) {
        if (context.areShipped(key)) continue;
        const own = valueAt(setup.rules, [key, name]) as Mapping | undefined;
        if (!own || own.built_in !== undefined) continue;
        context.warn(
          `Your ${key}.${name} replaces the game's own, which is newer than some files. Add \`built_in: false\` to keep it so, or \`built_in: true\` to lay yours over the game's.`,
        );
      }
      return definition.compile(context);
    };
    let schema: z.ZodObject | undefined;
    return {
      bestiary: () => [],
      ...definition,
      title: definition.titleOf?.(rules) ?? definition.title,
      rules:
        numbers.length === 0
          ? definition.rules
          : { ...definition.rules, ledger: [...ledger, ...numbers.map(ownNumber)] },
      get sheetSchema(): z.ZodObject {
        schema ??= schemaFor(definition.sheetKeys(rules), actions);
        return schema;
      },
      actions,
      actionMeanings,
      presets: { ...definition.presets(rules), ...Object.fromEntries(presets) },
      gauges: [
        ...definition.gauges,
        ...curves.map((name) => ({ name, label: spoken(name).replace(/^./u, (first) => first.toUpperCase()) })),
      ],
      withRules,
      compile,
      repertoire: (setup, entry) => {
        if (!games.has(setup))
          games.set(
            setup,
            compile(setup, NO_SCOREBOARD, () => {}),
          );
        return (games.get(setup) as Game).repertoire(entry);
      },
    };
  }

  function withRules(rules: Rules): System {
    if (!systems.has(rules)) systems.set(rules, build(rules));
    return systems.get(rules) as System;
  }

  return withRules(definition.rules.defaults);
}
