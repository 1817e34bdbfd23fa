/** Reading a member's priority list. */

import type { Chance } from "../../../chance/chance.js";
import { Aim } from "../../../kernel/model.js";
import { canFlee } from "../actions/moves.js";
import type { Magic } from "../compile/magic.js";
import type { Weapon } from "../compile/weapons.js";
import { Feet } from "../data/common.js";
import type { Line, Member } from "../state.js";
import { Movement, TurnStep } from "../state.js";
import { countPlaces, isAtFront, meleeWeapon } from "./line.js";
import { canComeNearer, canStrike, hasPlace } from "./movement.js";
import { canEnchant } from "./targets.js";
import * as tell from "./tell.js";

export function hasWeapon(self: Member, { weapon }: Line): boolean {
  return self.stock[(weapon as Weapon).index] > 0;
}

export function isDisrupted(self: Member, { magic }: Line): boolean {
  return magic !== undefined && magic.level > 0 && self.hurtThisRound && self.fight.book.rules.spells.disruption;
}

/** A caster who has been hurt passes over its spells, unless the rules have it lose one. */
function passOverSpells(self: Member, first: Line): Line | undefined {
  const { fight, policy } = self;
  if (!isDisrupted(self, first) || fight.book.rules.spells.disruption_spends_spell) return first;
  fight.counts.add(fight.counted.spell_disrupted, 1);
  if (fight.narrator !== undefined) tell.disrupted(self, false);
  let line: Line | undefined = first;
  while (line !== undefined && isDisrupted(self, line))
    line = policy.choose(self, policy.lines, policy.lines.indexOf(line) + 1);
  return line;
}

/** With nothing else to do, an attack on an enemy who is out of reach is a walk towards it. */
function walkUp(self: Member): Line | undefined {
  const { fight, policy } = self;
  const line = canStrike(self) ? undefined : policy.chooseWalk(self, policy.attacks, 0);
  if (line !== undefined && !hasPlace(self)) fight.counts.add(fight.counted.kept_out_of_melee, 1);
  return line !== undefined && canComeNearer(self, Feet.Reach) ? line : undefined;
}

/** Leaves its line and its target on it. */
export function choose(self: Member): void {
  const { fight, policy } = self;
  if (self.broken) {
    self.line = policy.flee !== undefined && canFlee(self) ? policy.flee : policy.surrender;
    return;
  }
  let line = policy.choose(self, policy.lines, 0);
  if (line !== undefined && line.magic !== undefined) line = passOverSpells(self, line);
  if (line === undefined) line = walkUp(self);
  self.line = line === undefined ? policy.wait : line;
  if (line === undefined) return;
  // One who is its own target may only be waiting to pick an enemy as it strikes.
  if (line.step !== TurnStep.None && (fight.target !== self || line.aim >= Aim.Self)) self.target = fight.target;
  if (fight.stage.narrow && line.movement === Movement.Approach && !isAtFront(self) && canStrike(self))
    self.allies.places--;
}

/**
 * People move between the choice of a spell and its casting. One that was chosen for who stood in its area is
 * weighed again, and gives way to the next spell of the list that applies, or to none.
 */
export function reconsider(self: Member, chosen: Line): Line {
  const { target, policy } = self;
  const { lines } = policy;
  const magic = chosen.magic as Magic;
  if (target && canEnchant(self, target, magic) && chosen.holds?.(self, target, chosen)) return chosen;
  let line = policy.chooseAgain(self, lines, lines.indexOf(chosen));
  while (
    line &&
    (line.action !== chosen.action || (line.position !== chosen.position && line.entry.chance !== undefined))
  ) {
    line = policy.chooseAgain(self, lines, lines.indexOf(line) + 1);
  }
  self.target = line && self.fight.target;
  return line ?? policy.wait;
}

/** Takes the first of any lot, and the likelier side of any chance. */
const NO_LOTS: Pick<Chance, "die" | "flip"> = { die: () => 1, flip: (probability) => probability >= 0.5 };

/** The weapon that it would use if its turn were now, found without a roll. A spell or a power takes none. */
export function weaponInUse(self: Member): Weapon | undefined {
  const { fight, policy } = self;
  const { chance } = fight;
  const lent: { chance: typeof NO_LOTS } = fight;
  countPlaces(fight);
  lent.chance = NO_LOTS;
  const line = self.broken || !self.able ? undefined : policy.choose(self, policy.lines, 0);
  lent.chance = chance;
  const isUnarmed = line?.magic !== undefined || (line?.step === TurnStep.Melee && line.movement === Movement.None);
  return isUnarmed ? undefined : (line?.weapon ?? meleeWeapon(self));
}
