import type { GradeTable } from "../../../chance/chance.js";
import { gradeTable } from "../../../chance/chance.js";
import type { Dice } from "../../../chance/dice.js";
import { reusing } from "../../../diagnostics/reuse.js";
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

const kindsOfMagic = reusing((spellbook: Rules["spellbook"], powers: Rules["powers"]): string[] => {
  const effects = [...Object.values(spellbook), ...Object.values(powers)].flatMap((magic) => magic.effects);
  return [...USUAL_KINDS, ...effects.flatMap(({ kind }) => kind ?? [])];
});

const scaleOfKinds = reusing(
  (ofMagic: string[], weapons: Rules["weapons"], conditions: Rules["conditions"], ...ofAttacks: string[]): Scale => {
    const ofWeapons = Object.values(weapons).flatMap(({ kind }) => kind ?? []);
    const guarded = Object.values(conditions).flatMap((rule) => [
      ...(rule.deflects ?? []),
      ...(rule.regeneration_except ?? []),
    ]);
    return scaleOf("kind of damage", [...new Set([...ofMagic, ...ofAttacks, ...ofWeapons, ...guarded])]);
  },
);

/** Every kind of damage that anything here names. */
function kindsIn({ spellbook, powers, weapons, conditions }: Rules, stats: readonly Stats[]): Scale {
  const ofAttacks = new Set<string>();
  for (const { sheet } of stats) {
    for (const attack of sheet.attacks ?? []) if (typeof attack === "object" && attack.kind) ofAttacks.add(attack.kind);
  }
  return scaleOfKinds(kindsOfMagic(spellbook, powers), weapons, conditions, ...ofAttacks);
}

const withRegeneration = reusing((conditions: Rules["conditions"], traits: Rules["traits"]): Rules["conditions"] => {
  const ours = REGENERATION_TRAITS.filter((name) => Object.hasOwn(traits, name));
  const withTraits = (rule: ConditionRule): ConditionRule =>
    rule.regeneration ? { ...rule, traits: [...(rule.traits ?? []), ...ours] } : rule;
  return Object.fromEntries(Object.entries(conditions).map(([name, rule]) => [name, withTraits(rule)]));
});

const groupInitiativeOf = reusing((die: number) =>
  gradeTable(die * die, (face) => {
    const [first, second] = [0, 1].map((side) => initiativeFace(face, die, side));
    return first === second ? TIE : first > second ? 0 : 1;
  }),
);

const tagsIn = reusing((...tags: string[]) => scaleOf("tag", tags));
const spellsIn = reusing((spellbook: Rules["spellbook"]) => scaleOf("spell", Object.keys(spellbook)));

/** The rules as the fight loop reads them: flat, and with no text to compare. */
export class Rulebook {
  readonly rules: Rules = this.context.rules;
  readonly counted: Readonly<Record<Counted, Slot>> = this.context.coverage(COUNTED);
  readonly kinds: Scale = kindsIn(this.rules, this.stats);
  readonly defences: readonly Defences[] = this.stats.map((own) =>
    defencesOf(own, this.kinds, (message) => this.context.warn(message, own.sheet.name)),
  );
  /** Whether some weapon could be of no use against someone. */
  readonly hasProofs: boolean = this.stats.some(
    ({ sheet }, entry) => sheet.hit_only_by?.length || this.defences[entry].takes.includes(0),
  );
  readonly tags: readonly (readonly string[])[] = this.stats.map((own) => own.tags());
  readonly conditions: Conditions<ConditionRule, Omit<Effects, "bits">> = new Conditions(
    withRegeneration(this.rules.conditions, this.rules.traits),
    (borne) => combineConditions(borne, this),
    this.context.complain,
  );
  readonly individual: boolean = this.rules.initiative.mode === "individual";
  /** Both sides' dice as one, since only the order matters. The grade is the winning side, or `TIE`. */
  readonly groupInitiative: GradeTable = groupInitiativeOf(this.rules.initiative.die);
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
  readonly spells: Scale = spellsIn(this.rules.spellbook);
  readonly tagScale: Scale = tagsIn(...new Set([...USUAL_TAGS, ...this.tags.flat()]));
  private readonly perRound = new Map<string, Dice>();

  constructor(
    readonly context: Context,
    readonly stats: readonly Stats[],
  ) {
    if (context.areShipped("weapons", "traits")) return;
    for (const [name, { range, traits }] of Object.entries(context.rules.weapons)) {
      const path = ["rules", "weapons", name];
      if (range?.some((end, band) => end < range[band - 1]))
        context.complain([...path, "range"], "list short, medium and long range from least to most.");
      context.traits(traits, path);
    }
  }

  kindOf(kind: string): number {
    return this.kinds.words.get(kind) as number;
  }

  /** By entry: whether it has one of these tags. */
  tagged(tags: readonly string[]): boolean[] {
    return this.tags.map((own) => own.some((tag) => tags.includes(tag)));
  }

  damagePerRound(condition: string): Dice {
    const path = ["rules", "conditions", condition, "damage_per_round"];
    const dice =
      this.perRound.get(condition) ?? this.context.dice(this.rules.conditions[condition].damage_per_round ?? 0, path);
    this.perRound.set(condition, dice);
    return dice;
  }
}
