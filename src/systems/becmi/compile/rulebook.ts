import type { GradeTable } from "../../../chance/chance.js";
import { gradeTable } from "../../../chance/chance.js";
import type { Dice } from "../../../chance/dice.js";
import type { Compilation } from "../../../kernel/compilation.js";
import { Conditions } from "../../../kernel/conditions.js";
import type { Slot } from "../../../kernel/counts.js";
import type { Scale } from "../../../language/vocabulary.js";
import { scaleOf } from "../../../language/vocabulary.js";
import type { ConditionRule } from "../data/conditions.js";
import type { Counted } from "../data/coverage.js";
import { COUNTED } from "../data/coverage.js";
import type { Rules } from "../data/rules.js";
import type { Field, Sheet } from "../data/sheet.js";
import { REGENERATION_TRAITS } from "../data/written.js";
import { type Defences, defencesOf } from "./defences.js";
import type { Effects } from "./effects.js";
import { combineConditions } from "./effects.js";
import type { Stats } from "./stats.js";

export type Context = Compilation<Rules, Field, Sheet>;

export const TIE = 2;

/** One side's die, from a face of the one that stands for both. */
export function initiativeFace(face: number, die: number, side: number): number {
  return side === 0 ? Math.ceil(face / die) : ((face - 1) % die) + 1;
}

/** A blow deals `weapon` and a spell `magic`, unless they say. */
const USUAL_KINDS = ["weapon", "magic", "fire", "cold", "lightning", "acid", "poison", "magic_missile"];

export const MAGIC = USUAL_KINDS.indexOf("magic");

const USUAL_TAGS = ["undead", "humanoid", "ogre_sized", "large", "enchanted", "dwarf", "elf", "halfling"];

/** Every kind of damage that anything here names. */
function kindsIn({ rules }: Context, sheets: readonly Sheet[]): string[] {
  const effects = [...Object.values(rules.spellbook), ...Object.values(rules.powers)].flatMap((magic) => magic.effects);
  const attacks = sheets.flatMap((sheet) => sheet.attacks ?? []).filter((attack) => typeof attack === "object");
  const guarded = Object.values(rules.conditions).flatMap((rule) => [
    ...(rule.deflects ?? []),
    ...(rule.regeneration_except ?? []),
  ]);
  const dealt = [...effects, ...attacks, ...Object.values(rules.weapons)].flatMap(({ kind }) => kind ?? []);
  return [...new Set([...USUAL_KINDS, ...dealt, ...guarded])];
}

function withRegeneration({ conditions, traits }: Rules): Rules["conditions"] {
  const ours = REGENERATION_TRAITS.filter((name) => Object.hasOwn(traits, name));
  const withTraits = (rule: ConditionRule): ConditionRule =>
    rule.regeneration ? { ...rule, traits: [...(rule.traits ?? []), ...ours] } : rule;
  return Object.fromEntries(Object.entries(conditions).map(([name, rule]) => [name, withTraits(rule)]));
}

/** The rules as the fight loop reads them: flat, and with no text to compare. */
export class Rulebook {
  readonly rules: Rules = this.context.rules;
  readonly counted: Readonly<Record<Counted, Slot>> = this.context.coverage(COUNTED);
  readonly kinds: Scale = scaleOf(
    "kind of damage",
    kindsIn(
      this.context,
      this.stats.map(({ sheet }) => sheet),
    ),
  );
  readonly kindOf = (kind: string): number => this.kinds.words.get(kind) as number;
  readonly defences: readonly Defences[] = this.stats.map((own) =>
    defencesOf(own, this.kinds, (message) => this.context.warn(message, own.sheet.name)),
  );
  /** Whether some weapon could be of no use against someone. */
  readonly hasProofs: boolean = this.stats.some(
    ({ sheet }, entry) => sheet.hit_only_by?.length || this.defences[entry].takes.includes(0),
  );
  /** By entry: whether it has one of these tags. */
  readonly tagged = (tags: readonly string[]): boolean[] =>
    this.tags.map((own) => own.some((tag) => tags.includes(tag)));
  readonly tags: readonly (readonly string[])[] = this.stats.map((own) => own.tags());
  readonly conditions: Conditions<ConditionRule, Omit<Effects, "bits">> = new Conditions(
    withRegeneration(this.rules),
    (borne) => combineConditions(borne, this.kindOf, this.tagged),
    this.context.complain,
  );
  readonly individual: boolean = this.rules.initiative.mode === "individual";
  /** Both sides' dice as one, since only the order matters. The grade is the winning side, or `TIE`. */
  readonly groupInitiative: GradeTable = gradeTable(this.rules.initiative.die ** 2, (face) => {
    const [first, second] = [0, 1].map((side) => initiativeFace(face, this.rules.initiative.die, side));
    return first === second ? TIE : first > second ? 0 : 1;
  });
  readonly plateau: number = this.rules.attack.plateau;
  readonly extraDamage: boolean = this.rules.attack.extra_damage;
  readonly minDamage: number = this.rules.attack.min_damage;
  readonly hasCriticals: boolean = this.rules.attack.criticals !== "none";
  readonly targetsHelpless: boolean = this.rules.attack.helpless_targets === "any";
  readonly intoMeleePenalty: number =
    this.rules.missiles.into_melee === "penalty" ? this.rules.missiles.into_melee_penalty : 0;
  readonly intoMeleeForbidden: boolean = this.rules.missiles.into_melee === "forbidden";
  /** The highest miss that hits a friend, or 0. */
  readonly friendlyFireOn: number =
    this.rules.missiles.into_melee === "friendly_fire" ? this.rules.missiles.friendly_fire_on : 0;
  readonly anyDeathShakes: boolean = this.rules.morale.first_death === "either_side";
  readonly moraleDice: Dice = this.context.dice(this.rules.morale.dice, ["rules", "morale", "dice"]);
  readonly spells: Scale = scaleOf("spell", Object.keys(this.rules.spellbook));
  readonly tagScale: Scale = scaleOf("tag", [...new Set([...USUAL_TAGS, ...this.tags.flat()])]);
  private readonly perRound = new Map<string, Dice>();

  constructor(
    readonly context: Context,
    readonly stats: readonly Stats[],
  ) {
    for (const [name, { range, traits }] of Object.entries(context.rules.weapons)) {
      const path = ["rules", "weapons", name];
      if (range?.some((end, band) => end < range[band - 1]))
        context.complain([...path, "range"], "list short, medium and long range from least to most.");
      context.traits(traits, path);
    }
  }

  damagePerRound(condition: string): Dice {
    const path = ["rules", "conditions", condition, "damage_per_round"];
    const dice =
      this.perRound.get(condition) ?? this.context.dice(this.rules.conditions[condition].damage_per_round ?? 0, path);
    this.perRound.set(condition, dice);
    return dice;
  }
}
