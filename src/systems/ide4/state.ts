/** All that can change in an IDE4 fight. */

import { NEITHER_SIDE } from "../../kernel/fight.js";
import * as kernel from "../../kernel/model.js";
import { fieldsOf, type Values } from "../../kernel/state.js";
import { ORDER_STATE, type Ordered, PLACE_STATE, type Placed } from "../../kernel/turn-order.js";
import type { Formula } from "../../language/compile.js";
import type { Weapon } from "./compile/kit.js";
import type { Profile } from "./compile/profile.js";
import type { Effects, Rulebook } from "./compile/rulebook.js";
import type { Stage } from "./compile/stage.js";
import { Bonus, D100, DISTANCES, Distance, TRIGGERS } from "./terms.js";

const { whole, flag, member, option, list, derived } = fieldsOf<
  Pick<kernel.FixedMember, "side" | "seat"> & { readonly profile: Profile; readonly fight: { readonly width: number } }
>();

const OWN_STATE = {
  stamina: whole({
    name: "stamina",
    meaning: "Its stamina.",
    start: ({ profile }) => profile.stamina,
    max: ({ profile }) => profile.maxStamina,
    carries: true,
  }),
  energy: whole({
    name: "energy",
    meaning: "Its dice of energy.",
    start: ({ profile }) => profile.energy,
    max: ({ profile }) => profile.energy,
    carries: true,
  }),
  attackSeries: whole({
    name: "attack_series",
    meaning: "What its attacks in a row add to the next.",
    max: ({ profile }) => profile.book.seriesMax,
  }),
  defenceSeries: whole({
    name: "defence_series",
    meaning: "What its defences in a row add to the next.",
    max: ({ profile }) => profile.book.seriesMax,
  }),
  defence: whole({
    name: "defence",
    meaning: "Its defence effect, until its next turn.",
    min: ({ profile }) => Math.min(0, ...profile.book.defenceEffects),
    max: ({ profile }) => Math.max(0, ...profile.book.defenceEffects),
  }),
  holding: flag({ name: "holding", meaning: "It is holding the distance.", start: ({ profile }) => profile.holding }),
  rushed: flag({ name: "rushed", meaning: "It has rushed, and not attacked since." }),
  broken: flag({ name: "broken", meaning: "Its morale has broken." }),
  ambushing: flag({ meaning: "Its next attack is from ambush." }),
  unaware: flag({ meaning: "It has been ambushed, and is not fighting yet." }),
  tookCover: flag({ meaning: "It has taken cover, and not moved since." }),
  intimidated: flag({ meaning: "It must test its morale as its next turn begins." }),
  tested: whole({
    meaning: "The morale triggers that have been tested, as bits.",
    max: 2 ** (TRIGGERS.length + 1) - 1,
  }),
  manoeuvre: whole<Bonus>({ meaning: "What a manoeuvre gives its next attack.", max: Bonus.Reroll }),
  drawn: option<Weapon>({
    meaning: "The weapon that it has drawn, whether or not a condition has taken it out of its hand.",
    start: ({ profile }) => profile.carried[0],
    options: ({ profile }) => profile.carried,
  }),
  ammunition: list({
    meaning: "What is left for each weapon that counts it.",
    length: ({ profile }) => profile.quivers.length,
    start: ({ profile }, quiver) => profile.quivers[quiver],
    max: ({ profile }, quiver) => profile.quivers[quiver],
    carries: true,
  }),
  lastAttacked: member<unknown>({
    meaning: "Whom its last attack was at.",
    matters: ({ profile }) => profile.isInCrowd,
  }),
  helping: member<unknown>({ meaning: "The ally whose next attack or defence it helps." }),
  helpGiven: whole<Bonus>({ meaning: "What its help gives.", max: Bonus.Reroll }),
  wasExhausted: flag({ meaning: "It has run out of stamina in this trial.", matters: false, carries: true }),
  inHand: derived<Weapon>("The weapon in its hand.", ({ profile }) => profile.carried[0]),
  striking: derived<Weapon | undefined>(
    "What it is attacking with, while that is not the weapon in its hand.",
    undefined,
  ),
  pairPart: whole({
    meaning: "Added to an enemy's, it gives the place of their distance.",
    start: ({ side, seat, fight }) => (side === 0 ? seat * fight.width : seat),
    matters: false,
  }),
  besiegers: derived<number>("Enemies at long or nearer whose last attack was at it.", 0),
  helpEasier: derived<number>("Helpers who lower its difficulty.", 0),
  helpRerolls: derived<number>("Helpers who give it a reroll.", 0),
  enemiesAt: list({
    meaning: "By distance: how many enemies are there.",
    length: () => DISTANCES.length,
    matters: false,
  }),
};

const TEAM_STATE = {
  leaderLost: flag({ meaning: "One with `leader: true` has gone out of this fight." }),
  aimLost: flag({ meaning: "Its own `objective` has fallen or surrendered, or the enemy's has escaped." }),
};

export interface Member extends Placed, Values<typeof OWN_STATE> {
  readonly fight: Fight<this>;
  readonly allies: kernel.Team<this> & Values<typeof TEAM_STATE>;
  readonly enemies: kernel.Team<this> & Values<typeof TEAM_STATE>;
  readonly profile: Profile;
  readonly policy: Policy<this>;
  effects: Effects;
  lastAttacked: this | undefined;
  helping: this | undefined;
}

const ofFight = fieldsOf<{ readonly starts: readonly Uint8Array[]; readonly stageIndex: number }>();

const FIGHT_STATE = {
  distances: ofFight.list({
    meaning: "The distance of each opposing pair.",
    length: ({ starts }) => starts[0].length,
    start: ({ starts, stageIndex }, pair) => starts[stageIndex][pair],
    max: Distance.Far,
  }),
  groupFace: ofFight.whole({ meaning: "The d100 that serves the attacks of the group whose turn it is.", max: D100 }),
  acting: ofFight.derived<number>("The index of the member whose turn is being played, or -1.", -1),
  counterer: ofFight.derived<unknown>("An enemy who has a free attack once this action is over.", undefined),
  followed: ofFight.derived<unknown>("The target of the action that an attack is about to follow.", undefined),
  surprised: ofFight.derived<number>("The side whose first initiative an ambush spoils.", NEITHER_SIDE),
  subdued: ofFight.derived<unknown>("The target of a blow that is meant to subdue.", undefined),
  subduing: ofFight.derived<Weapon | undefined>("The weapon of that blow.", undefined),
};

export const STATE = {
  member: { ...kernel.MEMBER_STATE, ...PLACE_STATE, ...OWN_STATE },
  team: { ...kernel.TEAM_STATE, ...TEAM_STATE },
  fight: { ...kernel.FIGHT_STATE, ...ORDER_STATE, ...FIGHT_STATE },
};

/** How hard a check is. There is one, and it is reused, so read it before weighing another. */
export class Assessment {
  /** Before it is kept within 1 to 7, and before the target's defence effect. */
  sum = 0;
  defence = 0;
  /** The advantages that it has, help included. */
  easier = 0;
  rerolls = 0;
  /** Whether anything below may apply. Most attacks meet none of it, and skip it all. */
  circumstantial = false;
  helped = false;
  flank = false;
  ambush = false;
  surrounded = false;
}

export interface Fight<M = Member> extends Ordered<M>, Values<typeof FIGHT_STATE> {
  readonly book: Rulebook;
  readonly counted: Rulebook["counted"];
  readonly assessment: Assessment;
  /** Whether anyone could be flanked or surrounded by numbers. */
  readonly isCrowded: boolean;
  /** The members of the second side, by which a pair finds its distance. */
  readonly width: number;
  /** The damage of a hit, and how a replay adds it up. */
  readonly damage: {
    of(self: M, target: M, outcome: number, roll: number): number;
    /** Whether it follows from the two sheets and the roll alone. */
    readonly isFixed: boolean;
    spelled(self: M, target: M): string;
    /** By outcome, as far as the two sheets tell. */
    means(self: M, target: M, weapon: Weapon): number[];
  };
  stage: Stage;
  counterer: M | undefined;
  followed: M | undefined;
}

export interface Line<Means = unknown, M = Member> extends kernel.Line<M, Means> {
  readonly cost: number;
  readonly mustPay: boolean;
  /** The stamina without which it is never legal. */
  readonly leastStamina: number;
  /** The member picks again after it. */
  readonly isFree: boolean;
  readonly opensAttack: boolean;
  readonly clearsAttackSeries: boolean;
  readonly clearsDefenceSeries: boolean;
  /** The most dice of energy that it spends. */
  readonly energy: number;
  /** Its action's own, which are quicker to find here, since each action's record has a shape of its own. */
  readonly isHostile: boolean;
  readonly settle: ((self: M, target: M, line: Line<unknown, M>) => { name: string }) | undefined;
  perform(self: M, target: M, line: Line<unknown, M>, settled: { name: string } | undefined, stamina: number): unknown;
  readonly costAt: ((self: M, target: M, line: Line<unknown, M>) => number) | undefined;
}

export interface Policy<M = Member> extends kernel.Policy<M, Line<unknown, M>> {
  /** Its attacks, and the way to choose one after a rush or a manoeuvre. */
  readonly attacks: readonly Line<unknown, M>[];
  follow: Policy<M>["choose"];
  /** The sheet's `morale.when`. */
  readonly ownTrigger: ReturnType<Formula<M>["build"]> | undefined;
  /** What it does without its policy's say. It is read when it is first needed, and may be nothing. */
  unlisted(action: string): Line<unknown, M> | undefined;
}
