import { z } from "zod";
import { meanOf } from "../../../chance/distribution.js";
import { sift } from "../../../kernel/targets.js";
import { spoken } from "../../../kernel/words.js";
import type { Action } from "../action.js";
import { WITH_HURT, weaponsFor } from "../action.js";
import type { Missile, Weapon } from "../compile/weapons.js";
import { isEngaged, meleeWeapon } from "../play/line.js";
import { isAmongFriends, mannerOf } from "../play/odds.js";
import { dealHit, strike } from "../play/strike.js";
import { canShoot, NEAREST, pickForMissile } from "../play/targets.js";
import * as tell from "../play/tell.js";
import type { Aiming, Member } from "../state.js";
import { Movement, TurnStep } from "../state.js";

/** Whether throwing this would leave it with nothing as good for melee. */
function isBestWeapon(self: Member, weapon: Weapon): boolean {
  if (weapon.blows.length === 0 || self.stock[weapon.index] > 1) return false;
  const damage = meanOf(weapon.blows[0].dice);
  for (const { blows, index } of self.profile.weapons) {
    if (index !== weapon.index && self.stock[index] > 0 && blows.length > 0 && meanOf(blows[0].dice) >= damage)
      return false;
  }
  return true;
}

const isOther = (self: Member, friend: Member): boolean => friend !== self;

function loose(self: Member, target: Member, weapon: Weapon, missile: Missile): void {
  const { counts, counted, book, narrator, chance } = self.fight;
  const intoMelee = isAmongFriends(self, target);
  counts.add(self.profile.ammunitionUsed, 1);
  if (intoMelee) counts.add(counted.shot_into_melee, 1);
  if (--self.stock[weapon.index] === 0) counts.add(counted.out_of_ammunition, 1);
  self.unloaded ||= missile.reloads;
  const face = strike(self, target, missile.blow, mannerOf(missile), missile);
  const friend =
    intoMelee && face < 0 && -face <= book.friendlyFireOn
      ? sift(self, self.allies.rank, isOther, undefined).any(chance)
      : undefined;
  if (friend === undefined) return;
  narrator?.detail("friendly_fire", friend, `The shot goes astray and hits ${friend.name}.`);
  dealHit(self, friend, missile.blow, mannerOf(missile), -face, false, 1);
}

/** A round of shots. A weapon that needs reloading spends every other round on that. */
function shootWith(self: Member, chosen: Member | undefined, weapon: Weapon, aiming: Aiming): void {
  const missile = weapon.missile as Missile;
  if (missile.reloads && self.unloaded) {
    self.unloaded = false;
    return;
  }
  let target = chosen;
  for (
    let shot = 0;
    shot < missile.rate * self.effects.attacksTimes && self.stock[weapon.index] > 0 && self.able;
    shot++
  ) {
    if (!target || !canShoot(self, target, missile)) target = pickForMissile(self, aiming, missile);
    if (target) loose(self, target, weapon, missile);
    else if (shot === 0) tell.noTarget(self);
    if (!target) break;
  }
  if (self.stock[weapon.index] === 0) self.held = meleeWeapon(self);
}

export const shoot: Action = {
  name: "shoot",
  description: "Shoots or throws, at the weapon's rate of fire. Not while an enemy is in reach.",
  aim: "enemy",
  options: {
    ...WITH_HURT,
    keep_weapon: z.boolean().describe("never throw its best melee weapon, unless it has another as good."),
  },
  step: TurnStep.Missile,
  means: (profile, draft) =>
    weaponsFor(
      profile,
      draft,
      profile.weapons.filter(({ missile }) => missile),
      "to shoot or throw",
    ),
  isReady: (self, { keepsWeapon, weapon }) =>
    !isEngaged(self) && !(keepsWeapon && isBestWeapon(self, weapon as Weapon)),
  pick: (self, line) => pickForMissile(self, line, line.weapon?.missile as Missile),
  perform: (self, target, line) => shootWith(self, target, line.weapon as Weapon, line),
  tell: (self, _target, { weapon }) =>
    `${weapon?.missile?.reloads && self.unloaded ? "reloads" : "lets fly with"} its ${spoken(weapon?.name ?? "")}`,
};

/** A step's `{ use: shoot }`, with the first weapon that reaches. */
export function useShoot(self: Member, target: Member): boolean {
  if (!self.able || isEngaged(self) || target.side === self.side) return false;
  const weapon = self.profile.weapons.find(
    ({ missile, index }) => missile && self.stock[index] > 0 && canShoot(self, target, missile),
  );
  if (weapon === undefined) return false;
  const { held } = self;
  self.held = weapon;
  shootWith(self, target, weapon, NEAREST);
  // A trait may shoot between the choice of a melee attack and its blow.
  if (self.line?.movement === Movement.Approach && self.stock[held.index] > 0) self.held = held;
  return true;
}
