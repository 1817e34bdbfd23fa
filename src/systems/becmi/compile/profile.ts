import type { Listed } from "../../../kernel/contract.js";
import { SAVES } from "../data/common.js";
import { hitDiceOrder } from "../data/hit-dice.js";
import type { Sheet } from "../sheet.js";
import { type Arm, compileArms } from "./arms.js";
import { compilePowers, compileSpells, type Magic, type MagicContext } from "./magic.js";
import type { HitPoints } from "./stats.js";

/** A spell or a power that takes an action. */
export interface Talent {
  readonly magic: Magic;
  /** Its place in the owner's stock. */
  readonly index: number;
  readonly limited: boolean;
}

/** Where a combatant comes in the round, whatever the dice say. */
export const enum Bracket {
  Last,
  Rolled,
  First,
}

/** All that is fixed about one listed entry. */
export interface Profile {
  readonly listed: Listed<Sheet>;
  readonly hitPoints: HitPoints;
  readonly hpLimit: number;
  /** At this hp or less it is dead, and not merely unconscious. */
  readonly deadAt: number;
  /** As `hitDiceOrder` gives them. */
  readonly hitDice: number;
  readonly thac0: number;
  readonly ac: number;
  readonly shield: number;
  /** By attacking entry: how much better its AC is. */
  readonly dodges: readonly number[] | undefined;
  readonly cover: number;
  readonly saves: readonly number[];
  /** By saving throw: whether such damage is halved. */
  readonly halves: readonly boolean[];
  readonly wisdom: number;
  readonly strength: number;
  readonly dexterity: number;
  readonly dexterityModifier: number;
  readonly speed: number;
  readonly behind: number;
  readonly bracket: Bracket;
  readonly initiativeBonus: number;
  /** 0 for one who never checks. */
  readonly morale: number;
  readonly canFlee: boolean;
  readonly hasFighterOptions: boolean;
  readonly setsSpear: boolean;
  readonly arms: readonly Arm[];
  readonly spells: readonly Talent[];
  readonly powers: readonly Talent[];
  /** What it starts with of each arm, then of each spell, then of each power. */
  readonly stock: readonly number[];
  readonly conditions: number;
}

const BRACKETS = { last: Bracket.Last, roll: Bracket.Rolled, first: Bracket.First };

export function compileProfile(listed: Listed<Sheet>, wayOut: boolean, context: MagicContext): Profile {
  const { stats, book } = context;
  const { sheet, rules, characterClass } = stats;
  if (sheet.armour !== undefined) stats.find("armour", "armour", rules.armour, sheet.armour);
  const arms = compileArms(context);
  const spells = compileSpells(context);
  const powers = compilePowers(context);
  const known = [...spells, ...powers.known];
  const talents = known.map(({ magic, uses }, index) => ({
    magic,
    index: arms.length + index,
    limited: Number.isFinite(uses),
  }));
  const hitPoints = stats.hitPoints();
  const dodges = stats.byClass("dodges");
  const halves = { spells: stats.byClass("half_damage_from_spells"), breath: stats.byClass("half_damage_from_breath") };
  const speed = stats.speed();
  const morale = sheet.morale ?? 0;
  return {
    listed,
    hitPoints,
    hpLimit: Math.max(1, hitPoints.dice.max + hitPoints.weakDice * Math.max(1, hitPoints.weakDie.max)),
    deadAt: characterClass ? rules.death.dead_at : 0,
    hitDice: hitDiceOrder(stats.hitDice),
    thac0: stats.thac0(),
    ac: stats.armourClass(),
    shield: stats.shieldBonus(),
    dodges: dodges && book.tagged(dodges.tags).map((dodged) => (dodged ? dodges.ac_bonus : 0)),
    cover: sheet.cover ?? 0,
    saves: stats.saves(),
    halves: SAVES.map((save) => (save === "spells" || save === "breath") && stats.hasReached(halves[save])),
    wisdom: stats.modifier("wis"),
    strength: stats.score("str"),
    dexterity: stats.score("dex"),
    dexterityModifier: stats.modifier("dex"),
    speed,
    behind: sheet.behind ?? 0,
    bracket: BRACKETS[sheet.initiative ?? "roll"],
    initiativeBonus: stats.modifier("dex") + (sheet.initiative_bonus ?? 0) + (stats.byClass("initiative_bonus") ?? 0),
    morale: rules.morale.enabled && morale < rules.morale.fearless ? morale : 0,
    canFlee: (sheet.escape_path ?? wayOut) && speed > 0,
    hasFighterOptions: stats.hasFighterOption(stats.byClass("fighter_options")),
    setsSpear: !characterClass || stats.byClass("sets_spear") === true,
    arms,
    spells: talents.slice(0, spells.length),
    powers: talents.slice(spells.length),
    stock: [...arms.map(({ stock }) => stock), ...known.map(({ uses }) => (Number.isFinite(uses) ? uses : 1))],
    conditions: powers.conditions,
  };
}

/** Every spell and power that it has, those on its attacks included. */
export function magicOf({ spells, powers, arms }: Profile): Magic[] {
  const onHit = arms.flatMap(({ blows }) => blows.flatMap(({ onHit }) => onHit ?? []));
  return [...[...spells, ...powers].map(({ magic }) => magic), ...onHit];
}
