/** The names that a policy's conditions can read. */

import type { Complain } from "../../../kernel/contract.js";
import type { Reader, Scale, Variable, Vocabulary } from "../../../language/vocabulary.js";
import { oddsAt } from "../compile/kit.js";
import { AIMS, SUBDUE } from "../compile/lines.js";
import type { Rulebook } from "../compile/rulebook.js";
import { Fit } from "../compile/weapons.js";
import { NO_CONDITION } from "../data/conditions.js";
import type { Rules } from "../data/rules.js";
import { Action, Bonus, DISTANCE_LETTERS, DISTANCES, Distance, has } from "../terms.js";
import { type Assessment, assessAttack, coverOf, isSurrounded } from "./difficulty.js";
import type { Fighter } from "./fighter.js";
import { afterRush } from "./movement.js";
import { canAttack, distanceBetween, fitsBetter, reachOf } from "./reach.js";

const DISTANCE: Scale = {
  noun: "distance",
  ordered: true,
  words: new Map([
    ...DISTANCES.map((name, distance) => [name, distance] as const),
    ...Object.entries(DISTANCE_LETTERS).map(([letter, name]) => [letter, DISTANCES.indexOf(name)] as const),
  ]),
};

/** The target of `help` is an ally, so what needs an enemy is read against the nearest one. */
function foe(self: Fighter, target: Fighter): Fighter {
  return target.side === self.side ? self.arena.targets.nearest(self) : target;
}

function distanceTo(self: Fighter, target: Fighter): Distance {
  return target.side === self.side ? self.arena.distances.least(self) : distanceBetween(self, target);
}

function assess(self: Fighter, target: Fighter): Assessment | undefined {
  const enemy = foe(self, target);
  if (!canAttack(self, enemy)) return undefined;
  return assessAttack(self, enemy, self.inHand, distanceBetween(self, enemy), self.stamina === 0, undefined);
}

function hitChance(self: Fighter, target: Fighter): number {
  const attack = assess(self, target);
  return attack ? oddsAt(self.inHand.check, attack.difficulty).hitChance(attack.rerolls) : 0;
}

function rushReaches(self: Fighter, target: Fighter): number {
  const enemy = foe(self, target);
  const inRange = distanceBetween(self, enemy) >= Distance.Long;
  return Number(inRange && reachOf(self)[afterRush(self, enemy)] === Fit.Comfortable);
}

function restHelps({ arena: { book }, attackSeries, stamina, profile }: Fighter): number {
  const refills = book.rest > 0 && stamina <= 1 && stamina < profile.maxStamina;
  return Number(refills || (attackSeries > 0 && has(book.clearsAttackSeries, Action.Rest)));
}

const READERS: Readonly<Record<string, Reader<Fighter>>> = {
  round: (self) => self.arena.round,
  hp: (self) => self.hp,
  hp_fraction: (self) => self.hp / self.maxHp,
  stamina: (self) => self.stamina,
  max_stamina: (self) => self.profile.maxStamina,
  energy: (self) => self.energy,
  attack_series: (self) => self.attackSeries,
  defence_series: (self) => self.defenceSeries,
  defence: (self) => self.defence,
  cover: coverOf,
  ammunition: ({ inHand: { quiver }, ammunition }) =>
    quiver === undefined ? Number.POSITIVE_INFINITY : ammunition[quiver],
  allies: (self) => self.allies.standing - 1,
  enemies: (self) => self.enemies.standing,
  holding: (self) => Number(self.holding),
  rushed: (self) => Number(self.rushed),
  manoeuvred: (self) => Number(self.manoeuvre !== Bonus.None),
  helped: (self) => Number(self.helped),
  heavy_wound: (self) => Number(self.heavyWound),
  surrounded: (self) => Number(isSurrounded(self)),
  outnumbered: (self) => Number(self.outnumbered),
  leader_lost: (self) => Number(self.allies.leaderLost),
  broken: (self) => Number(self.broken),
  shield: (self) => Number(self.profile.shield),
  way_out: (self) => Number(self.profile.wayOut),
  ranged: (self) => Number(self.inHand.weapon.ranged),
  can_attack: (self, target) => Number(canAttack(self, foe(self, target))),
  difficulty: (self, target) => assess(self, target)?.difficulty ?? Number.POSITIVE_INFINITY,
  hit_chance: hitChance,
  too_far: (self, target) => Number(fitsBetter(self, distanceTo(self, target), -1)),
  too_close: (self, target) => Number(fitsBetter(self, distanceTo(self, target), 1)),
  rush_reaches: rushReaches,
  rest_helps: restHelps,
};

export function policyVocabulary(rules: Rules, book: Rulebook, complain: Complain): Vocabulary<Fighter> {
  const weapon: Scale = {
    noun: "weapon",
    ordered: false,
    words: new Map(book.weapons.all.map(({ name, index }) => [name, index])),
  };
  const variables = new Map<string, Variable<Fighter>>(Object.entries(READERS).map(([name, read]) => [name, { read }]))
    .set("distance", { read: distanceTo, scale: DISTANCE })
    .set("weapon", { read: (self) => self.inHand.weapon.index, scale: weapon });
  for (const { name, index } of book.conditions.all) {
    if (variables.has(name) || AIMS.has(name) || name === SUBDUE || name === NO_CONDITION) {
      complain(["rules", "conditions", name], `"${name}" already has a meaning of its own. Choose another name.`);
    } else variables.set(name, { read: (self) => Number(has(self.conditions, index)) });
  }
  return { variables, rules };
}
