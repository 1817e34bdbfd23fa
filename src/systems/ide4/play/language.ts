/** What IDE4 adds to formulas and steps. */

import { reusing } from "../../../diagnostics/reuse.js";
import { leaveNow } from "../../../kernel/effects.js";
import { Status } from "../../../kernel/fight.js";
import { Aim } from "../../../kernel/model.js";
import type { GameLanguage } from "../../../kernel/names.js";
import { bestOf, enemyMeant } from "../../../kernel/targets.js";
import { type Scale, scaleOf, type Variable } from "../../../language/vocabulary.js";
import { oddsAt } from "../compile/kit.js";
import { lensTraits } from "../compile/lenses.js";
import { MOST_TURNS, Move } from "../compile/pace.js";
import { sheetValues } from "../compile/ratings.js";
import type { Rulebook } from "../compile/rulebook.js";
import { COUNTED } from "../data/coverage.js";
import { eventsOf, OUTCOME } from "../events.js";
import type { Member } from "../state.js";
import { Bonus, DISTANCE_LETTERS, DISTANCES, Distance } from "../terms.js";
import { moveTo, setCondition, setStamina } from "./changes.js";
import { plainCheck } from "./checks.js";
import { assessAttack, coverOf, finalDifficulty, hasHeavyWound, isHelped, isSurrounded } from "./difficulty.js";
import { canAttack, distanceBetween, fitsBetter, nearestDistance, rushReaches } from "./distances.js";
import { TRIGGER_TESTS } from "./morale.js";
import { bestMove, canWait, defenceSaves, turnsLeft } from "./outlook.js";
import { hasWayOut } from "./turn.js";

const DISTANCE: Scale = scaleOf("distance", DISTANCES, true);
for (const [letter, name] of Object.entries(DISTANCE_LETTERS))
  (DISTANCE.words as Map<string, number>).set(letter, DISTANCES.indexOf(name));

function distanceTo(self: Member, target: Member): Distance {
  return target.side === self.side ? nearestDistance(self) : distanceBetween(self, target);
}

function setDistance(self: Member, distance: number, other: Member): boolean {
  const enemy = other.side === self.side ? bestOf(self, self.enemies.standing, Aim.Nearest) : other;
  return enemy !== undefined && moveTo(self, enemy, Math.max(Distance.Clinch, Math.min(Distance.Far, distance)));
}

/** Reads a value that needs an enemy. With none in the fight, it is `otherwise`. */
function ofEnemy<T>(read: (self: Member, enemy: Member) => T, otherwise: T): (self: Member, target: Member) => T {
  return (self, target) => {
    const enemy = enemyMeant(self, target);
    return enemy === undefined ? otherwise : read(self, enemy);
  };
}

/** Of an attack with the weapon in hand, which leaves its assessment behind. */
function difficulty(self: Member, enemy: Member): number {
  if (!canAttack(self, enemy)) return Number.POSITIVE_INFINITY;
  const { sum, defence } = assessAttack(self, enemy, self.inHand, distanceBetween(self, enemy), self.stamina === 0);
  return finalDifficulty(sum, defence, self.fight.book.ceiling);
}

function hitChance(self: Member, enemy: Member): number {
  const level = difficulty(self, enemy);
  return Number.isFinite(level) ? oddsAt(self.inHand.check, level).hitChance(self.fight.assessment.rerolls) : 0;
}

function restHelps({ fight: { book }, attackSeries, stamina, profile }: Member): boolean {
  return (book.rest > 0 && stamina <= 1 && stamina < profile.maxStamina) || (attackSeries > 0 && book.restClearsSeries);
}

function savedBy(defence: string): Variable<Member> {
  return {
    meaning: `The damage that a ${defence} would keep off, counted in the target's average turns. Above 1 it is worth the turn.`,
    yields: true,
    read: ofEnemy((self, enemy) => defenceSaves(self, enemy, self.profile.kit.check(defence)), 0),
  };
}

const VARIABLES: Readonly<Record<string, Variable<Member>>> = {
  stamina: { write: (self, stamina) => self.status === Status.Fighting && setStamina(self, stamina) },
  distance: {
    meaning: "To the target, or else to the nearest enemy. Nearer is less.",
    scale: DISTANCE,
    read: distanceTo,
    write: setDistance,
    needsTarget: true,
  },
  max_stamina: { meaning: "The most stamina that it can have.", read: (self) => self.profile.maxStamina },
  cover: { meaning: "What its cover adds to shots at it.", read: coverOf },
  ammunition: {
    meaning: "What is left for the weapon in hand; infinity if that counts none.",
    read: ({ inHand: { quiver }, ammunition }) => (quiver < 0 ? Number.POSITIVE_INFINITY : ammunition[quiver]),
  },
  manoeuvred: {
    meaning: "A manoeuvre's bonus is waiting for its next attack.",
    read: (self) => self.manoeuvre !== Bonus.None,
  },
  helped: { meaning: "An ally's help is waiting for it.", read: isHelped },
  heavy_wound: { meaning: "It has a heavy wound.", read: hasHeavyWound },
  surrounded: { meaning: "It is surrounded.", read: isSurrounded },
  outnumbered: { meaning: "The enemy has more members in the fight.", read: TRIGGER_TESTS.outnumbered },
  leader_lost: { meaning: "An ally with `leader: true` has gone out of this fight.", read: TRIGGER_TESTS.leader_lost },
  aim_lost: {
    meaning: "Its side's `objective` has fallen or surrendered, or the enemy's has escaped.",
    yields: true,
    read: TRIGGER_TESTS.aim_lost,
  },
  shield: { meaning: "It has a shield.", read: (self) => self.profile.shield },
  way_out: { meaning: "It has an escape path.", read: hasWayOut },
  ranged: { meaning: "The weapon in hand is shot or thrown.", read: (self) => self.inHand.ranged },
  can_attack: { meaning: "It could attack the target now, with the weapon in hand.", read: ofEnemy(canAttack, false) },
  difficulty: {
    meaning: "Of that attack, before any trait; infinity if it is impossible.",
    read: ofEnemy(difficulty, Number.POSITIVE_INFINITY),
  },
  hit_chance: { meaning: "Of that attack, before any trait; 0 if it is impossible.", read: ofEnemy(hitChance, 0) },
  too_far: {
    meaning: "Its weapon would do better from nearer.",
    read: (self, target) => fitsBetter(self, distanceTo(self, target), -1),
  },
  too_close: {
    meaning: "Its weapon would do better from farther.",
    read: (self, target) => fitsBetter(self, distanceTo(self, target), 1),
  },
  rush_reaches: { meaning: "A rush would end where its weapon is comfortable.", read: ofEnemy(rushReaches, false) },
  rest_helps: {
    meaning: "A rest would end its series of attacks, or refill stamina that is at 1 or less.",
    read: restHelps,
  },
  turns_left: {
    meaning: "About how many turns it has until it falls or its last enemy does, this one included. At most 12.",
    yields: true,
    read: ofEnemy(turnsLeft, MOST_TURNS),
  },
  rest_pays: {
    meaning: "Resting now promises more damage over the turns left than attacking does.",
    yields: true,
    read: ofEnemy((self, enemy) => bestMove(self, enemy) === Move.Rest, false),
  },
  manoeuvre_pays: {
    meaning: "A manoeuvre and an attack promise more damage over the turns left than a plain attack or a rest.",
    yields: true,
    read: ofEnemy((self, enemy) => bestMove(self, enemy) === Move.Manoeuvre, false),
  },
  dodge_saves: savedBy("dodge"),
  stance_saves: savedBy("stance"),
  parry_saves: savedBy("parry"),
  can_wait: {
    meaning:
      "Neither it nor the target can attack the other, no enemy has begun a series of attacks, and the target's turn in this round is still to come.",
    yields: true,
    read: ofEnemy(canWait, false),
  },
};

const inHand = (self: Member): number => self.inHand.id;
const weaponTraits = (self: Member): readonly number[] => (self.striking ?? self.inHand).traits;
const flee = (self: Member): boolean => leaveNow(self, Status.Fled);
const surrender = (self: Member): boolean => leaveNow(self, Status.Surrendered);

function check(self: Member, _other: Member, id: number, base?: number): number {
  const made = self.profile.kit.checkNumbered(id);
  return plainCheck(self, made, 0, Math.floor(base ?? made.base) | 0);
}

const variablesWith = reusing((weapons: Rulebook["weapons"]) => ({
  ...VARIABLES,
  weapon: { meaning: "The weapon in hand.", scale: weapons, read: inHand },
}));
const eventsWith = reusing(eventsOf);

export function languageOf(
  book: Rulebook,
  { state, usable }: Pick<GameLanguage<Member>, "state" | "usable">,
): GameLanguage<Member> {
  const { context, rules } = book;
  return {
    state,
    variables: variablesWith(book.weapons),
    queries: {
      check: {
        meaning: "Rolls a check, at its own or the given base difficulty, and gives the outcome.",
        takes: [book.checks, undefined],
        optional: 1,
        scale: OUTCOME,
        rolls: true,
        call: check,
      },
    },
    sheet: sheetValues(rules, context.entries),
    events: eventsWith(book.checks),
    usable,
    reserved: [...usable.keys(), ...Object.keys(COUNTED)],
    madeTraits: lensTraits(context),
    conditions: book.conditions,
    setCondition,
    weaponTraits,
    flee,
    surrender,
  };
}
