import { z } from "zod";
import { valueAt } from "../../../diagnostics/data.js";
import { oncePer, reusing } from "../../../diagnostics/reuse.js";
import type { Combatant, Setup } from "../../../kernel/contract.js";
import { choice, expression, keyword, whole } from "../../../kernel/schemas.js";
import { NO_SIDE, TRIGGERS, UNARMED } from "../terms.js";
import { rating } from "./checks.js";
import { listOf, MODIFIER_LIMIT, STAMINA_LIMIT } from "./notes.js";
import type { Rules } from "./rules.js";
import { distance } from "./weapons.js";

export const DEFAULT_PRESET = "balanced";

const flag = (meaning: string): z.ZodOptional<z.ZodBoolean> => z.boolean().describe(meaning).optional();

const own = z.strictObject({
  attributes: z
    .record(keyword(), rating())
    .describe("strength, gross_motor, fine_motor, reflexes, endurance, perception, valour, composure, or your own.")
    .optional(),
  skills: z
    .record(keyword(), rating())
    .describe(
      "melee, ranged, shield, initiative, athletics, stealth, intimidation, awareness, leadership, persuasion, or your own.",
    )
    .optional(),
  armour: whole(0).describe("Read by the damage formula, which by default takes it off each hit.").optional(),
  stamina: whole(0, STAMINA_LIMIT)
    .describe("The stamina that it starts with. Above the usual maximum, this is its maximum too.")
    .optional(),
  energy: whole(0).describe("Dice that an entry's `energy` may add to its checks.").optional(),
  weapons: z.array(keyword()).describe("What it carries. The first starts in hand.").optional(),
  shield: flag("It has a shield, so it can hold the distance with any weapon."),
  holding: flag("It starts the fight holding the distance."),
  cover: whole(0, MODIFIER_LIMIT).describe("Added to the difficulty of ranged attacks on it.").optional(),
  position: whole().describe("The higher position goes first on equal initiative.").optional(),
  grouped: flag("With `count`: they share an initiative check, and one d100 for a round's attacks."),
  leader: flag("Its allies have lost their leader when it is out."),
  objective: flag(
    "The fight is about it: its side's aim is lost if it falls or surrenders, and the enemy's if it escapes.",
  ),
  alert: flag("It is on its guard, so an ambush on its side needs an opposed check."),
  pursues: flag("It gives chase when an enemy tries to escape."),
  escape_path: flag("It has a way out, whatever the scenario's `escape_path` says."),
  morale: z
    .strictObject({
      triggers: listOf(TRIGGERS).describe("It tests its morale the first time that each of these holds.").optional(),
      when: expression().describe("A trigger of your own: a condition, such as `round > 5`.").optional(),
      then: choice(["escape", "surrender"]).describe("What it does once broken. The default is escape.").optional(),
    })
    .describe("With this, it can break, and can be intimidated or talked into surrender.")
    .optional(),
});

export const SHEET_KEYS: z.ZodRawShape = own.shape;

export type Sheet = Combatant & Readonly<z.infer<typeof own>>;

export const FIELD_SCHEMA = z.strictObject({
  distance: distance().describe("Where every opposing pair starts: far, long, close or clinch."),
  distances: z
    .array(
      z.strictObject({
        between: z.array(z.string()).length(2).describe("The names of two opposing combatants."),
        at: distance().describe("Where they start."),
      }),
    )
    .describe("Pairs that start at another distance."),
  initiator: z.string().describe("The side that began the fight, which wins ties of initiative, or none."),
  ambush: z.string().describe("The side that springs an ambush, or none."),
  cover_nearby: z.boolean().describe("There is something to `take_cover` behind."),
  escape_path: z.boolean().describe("There is a way out. A combatant's own `escape_path` overrides it."),
  mode: choice(["full", "quick"]).describe("quick settles the whole fight with one check a side."),
});

export type Field = z.infer<typeof FIELD_SCHEMA>;
export type Ide4Setup = Setup<Rules, Field, Sheet>;

export const FIELD_DEFAULTS: Field = {
  distance: "long",
  distances: [],
  initiator: NO_SIDE,
  ambush: NO_SIDE,
  cover_nearby: false,
  escape_path: true,
  mode: "full",
};

export function attributeOf(sheet: Sheet, name: string, rules: Rules): number {
  return (valueAt(sheet.attributes, [name]) as number | undefined) ?? rules.defaults.attribute;
}

export function skillOf(sheet: Sheet, name: string, rules: Rules): number {
  return (valueAt(sheet.skills, [name]) as number | undefined) ?? rules.defaults.skill;
}

export function usualStamina(sheet: Sheet, rules: Rules): number {
  const endurance = attributeOf(sheet, "endurance", rules);
  return rules.stamina.base + rules.stamina.endurance_steps.filter((step) => endurance >= step).length;
}

const namedIn = oncePer((checks: Rules["checks"]) => {
  const named = (kind: "attributes" | "skills"): readonly string[] => [
    ...new Set(Object.values(checks).flatMap((check) => check[kind] ?? [])),
  ];
  return { attributes: named("attributes"), skills: named("skills") };
});

/** The attributes and skills that the rules' checks name. */
export function namedInChecks(rules: Pick<Rules, "checks">, kind: "attributes" | "skills"): readonly string[] {
  return namedIn(rules.checks)[kind];
}

type Defaulted = Exclude<keyof z.infer<typeof own>, "escape_path" | "morale" | "objective"> | "hp";
export type FullSheet = Sheet & Required<Pick<Sheet, Defaulted>>;

const usualRatings = reusing((checks: Rules["checks"], { attribute, skill }: Rules["defaults"]) => {
  const all = (kind: "attributes" | "skills", value: number): Record<string, number> =>
    Object.fromEntries(namedIn(checks)[kind].map((name) => [name, value]));
  return { attributes: all("attributes", attribute), skills: all("skills", skill) };
});

export function completeSheet(sheet: Sheet, rules: Rules): FullSheet {
  const usual = usualRatings(rules.checks, rules.defaults);
  // Assigned, since a spread that is added to is many times slower.
  return Object.assign({}, sheet, {
    attributes: { ...usual.attributes, ...sheet.attributes },
    skills: { ...usual.skills, ...sheet.skills },
    hp: sheet.hp ?? rules.defaults.hp,
    armour: sheet.armour ?? rules.defaults.armour,
    stamina: sheet.stamina ?? usualStamina(sheet, rules),
    energy: sheet.energy ?? rules.defaults.energy,
    weapons: sheet.weapons?.length ? sheet.weapons : [UNARMED],
    shield: sheet.shield ?? false,
    holding: sheet.holding ?? false,
    cover: sheet.cover ?? 0,
    position: sheet.position ?? 0,
    grouped: sheet.grouped ?? false,
    leader: sheet.leader ?? false,
    alert: sheet.alert ?? false,
    pursues: sheet.pursues ?? true,
    policy: sheet.policy ?? DEFAULT_PRESET,
  });
}
