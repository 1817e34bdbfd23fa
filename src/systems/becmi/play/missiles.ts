import type { Arm, Missile } from "../compile/arms.js";
import { IntoMelee } from "../compile/laws.js";
import { Aim, type Order } from "../compile/orders.js";
import { dealHit, rollAttack, wayOf } from "./attacks.js";
import type { Creature } from "./creature.js";
import { bestOf, canShoot, isAmongFriends, pickForMissile, sift } from "./targets.js";

function isOther(self: Creature, friend: Creature): boolean {
  return friend !== self;
}

function loose(self: Creature, target: Creature, arm: Arm, missile: Missile): void {
  const { counters, coverage, laws, encounter, narrator } = self.battle;
  const way = wayOf(missile);
  const intoMelee = isAmongFriends(self, target);
  counters.add(self.slots.ammunitionUsed, 1);
  if (intoMelee) counters.add(coverage.shot_into_melee, 1);
  if (--self.stock[arm.index] === 0) counters.add(coverage.out_of_ammunition, 1);
  const face = rollAttack(self, target, missile.blow, way, missile);
  if (face > 0) dealHit(self, target, missile.blow, way, face);
  else if (
    intoMelee &&
    laws.intoMelee === IntoMelee.FriendlyFire &&
    -face <= encounter.rules.missiles.friendly_fire_on
  ) {
    const friend = bestOf(self, sift(self, self.army.rank, isOther, undefined), Aim.Random);
    if (!friend) return;
    narrator?.strays(friend);
    dealHit(self, friend, missile.blow, way, -face);
  }
}

/** A round of shots. A weapon that needs reloading spends every other round on that. */
export function shoot(self: Creature, { arm, aim }: Order): void {
  const { narrator } = self.battle;
  const missile = arm?.missile;
  if (!arm || !missile) return;
  if (missile.reloads && self.unloaded) {
    self.unloaded = false;
    return;
  }
  let target = self.target;
  for (let shot = 0; shot < missile.rate * self.modifiers.attacksTimes && self.stock[arm.index] > 0; shot++) {
    if (!target || !canShoot(self, target, missile)) target = pickForMissile(self, aim, missile);
    if (!target) {
      if (shot === 0) narrator?.noTarget(self);
      break;
    }
    loose(self, target, arm, missile);
    self.unloaded ||= missile.reloads;
  }
  if (self.stock[arm.index] === 0) self.held = self.meleeArm;
}
