/** All that can change in a BECMI fight. */

import type { Group } from "../../kernel/group.js";
import * as kernel from "../../kernel/model.js";
import type { Values } from "../../kernel/state.js";
import { fieldsOf } from "../../kernel/state.js";
import type { Effects } from "./compile/effects.js";
import type { Magic } from "./compile/magic.js";
import type { Profile } from "./compile/profile.js";
import type { Rulebook } from "./compile/rulebook.js";
import type { Stage } from "./compile/stage.js";
import type { Blow, Weapon } from "./compile/weapons.js";
import type { Queue } from "./play/queue.js";

/** What its last action leaves it doing, until its next turn. The last two take it out as soon as they land. */
export const enum Stance {
  None,
  Parrying,
  SpearSet,
  Withdrawing,
  Fleeing,
  Surrendering,
  Gone,
}

/** The steps of a turn, in their order, after each member has picked its action. */
export const enum TurnStep {
  /** A boon with an area, while the friends are still in it. */
  Boon = 0,
  FreeAttack = 1,
  Move = 2,
  /** Set spears, and those who withdrew, meet whoever has just come into reach. */
  Reaction = 3,
  Missile = 4,
  Spell = 5,
  Melee = 6,
  /** Held over to the end of the round. */
  Smash = 7,
  None = 8,
}

export const enum Movement {
  None,
  /** Up to its speed, if it needs to in order to strike. */
  Approach,
  Forward,
  Back,
}

/** The morale triggers, as bits in the order of `TRIGGERS`. */
export const enum Trigger {
  FirstDamage = 1,
  QuarterHp = 2,
  FirstDeath = 4,
  HalfDown = 8,
  Outnumbered = 16,
}

/** What an entry's options come to for one combatant. */
export interface Means {
  readonly weapon?: Weapon;
  readonly magic?: Magic;
}

/** How an attack picks its target. */
export interface Aiming {
  readonly aim: kernel.Aim;
  readonly disarms: boolean;
  /** By entry: those whom it passes over, since it could not hurt them. */
  readonly spares: readonly boolean[] | undefined;
}

export interface Line<M = Member> extends kernel.Line<M>, Aiming {
  readonly owner: Profile;
  readonly weapon: Weapon | undefined;
  readonly magic: Magic | undefined;
  readonly step: TurnStep;
  readonly stance: Stance;
  readonly movement: Movement;
  readonly keepsWeapon: boolean;
  readonly stopAt: number;
  readonly isWary: boolean;
  /** The condition of a spell or power, if it asks who stands in the area. */
  readonly holds: ((self: M, target: M, line: unknown) => number) | undefined;
  /** Its action's own, which is quicker to find here, since each action's record has a shape of its own. */
  perform(self: M, target: M | undefined, line: Line<M>): void;
}

export interface Policy<M = Member> extends kernel.Policy<M, Line<M>> {
  /** The first entry that plays it, which is the `owner` of its lines. */
  readonly owner: Profile;
  /** Its attacks, and the way to choose one to walk up for. */
  readonly attacks: readonly Line<M>[];
  chooseWalk: Policy<M>["choose"];
  /** The same lines for a caster who thinks again, with no chance rolled. */
  chooseAgain: Policy<M>["choose"];
  readonly wait: Line<M>;
  readonly flee: Line<M> | undefined;
  readonly surrender: Line<M>;
  /** Whether a caster may shelter behind it. */
  readonly isEscort: boolean;
}

/** What the policies and the rules in play turn out to need. */
export interface Needs extends kernel.Needs {
  /** Whether a ward or a lock can keep someone from striking one who is in reach. */
  readonly hasWards: boolean;
  /** The conditions that end with their source, as bits. */
  readonly bonds: number;
  readonly hasTraits: boolean;
  /** Whether any of them listen to on_attack or on_attacked. */
  readonly hearsAttacks: boolean;
  /** Whether anyone starts with a weapon that only shoots, and whether a condition can change initiative. */
  readonly hasBows: boolean;
  readonly shiftsInitiative: boolean;
  /** Whether conditions or traits may have something to do as a turn begins, and traits as it ends. */
  readonly hasTurnStart: boolean;
  readonly hasTurnEnd: boolean;
  /** Whether anyone checks morale. */
  readonly hasMorale: boolean;
  /** Whether anyone can run away, which lasts until the round ends. */
  readonly hasRoundEnd: boolean;
  /** Whether a designer's trait may answer a spell, so that it matters who in an area is struck first. */
  readonly drawsVictims: boolean;
  /** Whether anyone can meet one who comes into reach. */
  readonly hasReactions: boolean;
  /** Whether hp below the dead line can matter. */
  readonly readsHp: boolean;
  /** Whether some rule looks at the face of an attack roll, and not only at whether it hits. */
  readonly readsFace: boolean;
  /** Whether the order in which a turn's attacks and spells are settled can matter, and so is drawn by lot. */
  readonly drawsOrder: boolean;
  readonly names: ReadonlySet<string>;
}

interface Fixed {
  readonly profile: Profile;
  readonly needs: Needs;
  readonly policy: {
    readonly lines: readonly object[];
    readonly wait: object;
    readonly flee?: object;
    readonly surrender: object;
  };
}

const { whole, flag, member, option, list, derived } = fieldsOf<Fixed>();
const casts = ({ profile }: Fixed): boolean => profile.spells.length > 0;

const OWN_STATE = {
  back: whole({
    meaning: "Feet from a fixed point towards its own rear, so that two enemies are the sum of theirs apart.",
  }),
  initiative: whole({
    meaning: "Its place in this round, the highest first; 0 once it has had its turn.",
    max: 0xffff,
  }),
  held: option<Weapon>({
    meaning: "The weapon in its hand.",
    start: ({ profile }) => profile.firstHeld,
    options: ({ profile }) => profile.weapons,
  }),
  stock: list({
    meaning: "How much it has left of each weapon, spell and power.",
    length: ({ profile }) => profile.stock.length,
    start: ({ profile }, index) => profile.stock[index],
    max: ({ profile }, index) => profile.stock[index],
    // A weapon that was knocked away is picked up after the fight.
    carries: ({ profile: { weapons } }, index) => index >= weapons.length || weapons[index].missile !== undefined,
  }),
  stance: whole<Stance>({ meaning: "What its last action leaves it doing.", max: Stance.Gone }),
  line: option<unknown>({
    meaning: "The action that it has chosen, and has yet to finish.",
    options: ({ policy }) => [undefined, policy.wait, policy.flee, policy.surrender, ...policy.lines],
  }),
  target: member<unknown>({ meaning: "The target of that action, if one is picked." }),
  begun: flag({ meaning: "That action has been counted and told." }),
  queued: whole({
    meaning: "The steps of this turn in which it has yet to act, as bits. Only a save writes it.",
    max: 255,
  }),
  isInTurn: flag({ meaning: "Its on_turn_end has yet to run.", matters: ({ needs }) => needs.hasTurnEnd }),
  ran: whole({
    meaning: "Feet that it came forward in the latest movement step.",
    matters: ({ needs }) => needs.hasReactions,
  }),
  heldBack: flag({ meaning: "In its latest move it stopped short, for the enemy to come." }),
  isSaving: derived<boolean>("Its on_save is running.", false),
  hurtThisRound: flag({ meaning: "It has lost hp in this round.", matters: casts }),
  spoiled: flag({ meaning: "The spell that it has chosen was disrupted.", matters: casts }),
  hpAtChoice: whole({
    meaning: "Its hp when it chose to use a power.",
    matters: ({ profile }) =>
      [...profile.spells, ...profile.powers].some(({ effects }) => effects.some(({ damageIsHp }) => damageIsHp)),
  }),
  powersUsed: whole({
    name: "powers_used",
    meaning: "How often it has used a power in this fight.",
    matters: ({ needs, profile }) => profile.powers.length > 0 && needs.names.has("powers_used"),
  }),
  levelsLost: whole({
    meaning: "The levels or Hit Dice that have been drained from it.",
    max: ({ profile }) => profile.byLevelsLost.length - 1,
    carries: true,
  }),
  lockedOn: member<unknown>({
    meaning: "The one enemy that it can strike, while that one is in reach.",
    matters: ({ needs }) => needs.hasWards,
  }),
  afflictedBy: member<unknown>({
    meaning: "The enemy who last gave it a condition, and is credited with what it then suffers.",
    matters: ({ needs }) => needs.hasConditions && needs.names.has("suffer"),
  }),
  failedToTurn: whole({
    meaning: "The rows of the turning table on which it has failed, as bits.",
    max: 2 ** 31 - 1,
    matters: ({ needs }) => needs.names.has("turning_failed"),
  }),
  isSpared: flag({
    meaning: "Its on_down has made it flee or surrender, and so it does not fall.",
    matters: ({ needs }) => needs.hasTraits,
  }),
  broken: flag({ meaning: "Its morale has broken." }),
  unloaded: flag({ meaning: "Its crossbow needs reloading." }),
  landed: whole({
    meaning: "The conditions that have taken hold. They lag behind only while both sides act at once.",
    start: ({ profile }) => profile.conditions,
    max: ({ needs }) => 2 ** needs.conditionCount - 1,
  }),
  able: derived<boolean>("It is in the fight, and not helpless.", true),
  disabled: flag({ meaning: "It is helpless for the rest of the fight.", matters: ({ needs }) => needs.hasConditions }),
  nextActor: derived<unknown>("The next of those whose turn is beginning.", undefined),
  blow: derived<Blow | undefined>("The attack that it is making, where a trait may ask.", undefined),
};

export interface Member extends kernel.Member, Values<typeof OWN_STATE> {
  readonly fight: Fight<this>;
  readonly allies: Team<this>;
  readonly enemies: Team<this>;
  readonly profile: Profile;
  readonly policy: Policy<this>;
  readonly needs: Needs;
  effects: Effects;
  line: Line<this> | undefined;
  target: this | undefined;
  lockedOn: this | undefined;
  afflictedBy: this | undefined;
  nextActor: this | undefined;
}

const plain = fieldsOf();

const TEAM_STATE = {
  surprised: plain.flag({ meaning: "It loses this round." }),
  triggers: plain.whole({ meaning: "The morale triggers that have yet to come true, as bits.", max: 31 }),
  shaken: plain.flag({ meaning: "One has come true since its last morale step." }),
  told: plain.derived<number>("For a replay: `triggers` at its last morale check.", 0),
  front: plain.derived<number>("Where its front rank stands.", 0),
  rear: plain.derived<number>("A place that none of its `targets` stands behind.", 0),
  able: plain.derived<number>("How many can act.", 0),
  holding: plain.derived<number>("How many of those are in the front rank.", 0),
  keepOff: plain.derived<number>("Feet that its wary runners leave to the enemy's front, in this movement step.", 0),
  places: plain.derived<number>("Places in melee that are still free in this turn.", 0),
};

export interface Team<M = Member> extends kernel.Team<M>, Values<typeof TEAM_STATE> {
  /** Those whom an enemy may pick, and those of them in the front rank. Where that is everyone, they are `standing` itself. */
  targets: Group<M>;
  rank: Group<M>;
  readonly ownTargets: Group<M>;
  readonly ownRank: Group<M>;
}

const FIGHT_STATE = {
  next: plain.whole({ meaning: "The initiative of the next turn in this round, or 0 if there is none.", max: 0xffff }),
  pending: plain.whole({ meaning: "The steps of this turn that have yet to be played, as bits.", max: 255 }),
  simultaneous: plain.flag({ meaning: "Both sides are acting at once, so that nothing lands until the turn's end." }),
  sides: plain.derived<number>("The sides of those whose turn is beginning, as bits.", 0),
  acted: plain.whole({ meaning: "The sides of those who have had their turn in this round, as bits.", max: 3 }),
  smashing: plain.flag({ meaning: "Someone has chosen a smash in this round." }),
};

export interface Fight<M = Member> extends kernel.Fight<M>, Values<typeof FIGHT_STATE> {
  readonly book: Rulebook;
  readonly counted: Rulebook["counted"];
  readonly needs: Needs;
  readonly teams: readonly Team<M>[];
  readonly first: Team<M>;
  readonly second: Team<M>;
  /** By `TurnStep`: who has yet to act in it. */
  readonly queues: readonly Queue<M>[];
  /** Scratch space: those whose turn it is, those of them who have yet to choose, and those caught by a spell. */
  readonly actors: Group<M>;
  readonly choosing: Group<M>;
  readonly caught: Group<M>;
  present: readonly M[];
  stage: Stage;
}

export const STATE = {
  member: {
    ...kernel.MEMBER_STATE,
    maxHp: {
      ...kernel.MEMBER_STATE.maxHp,
      matters: ({ profile }: Fixed) => !profile.isHpFixed || profile.byLevelsLost.length > 1,
    },
    ...OWN_STATE,
  },
  team: { ...kernel.TEAM_STATE, ...TEAM_STATE },
  fight: { ...kernel.FIGHT_STATE, ...FIGHT_STATE },
};
