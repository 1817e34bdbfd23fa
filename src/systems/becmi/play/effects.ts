import { Status } from "../../../kernel/fight.js";
import type { Effect, Magic } from "../compile/magic.js";
import { SAVES } from "../data/common.js";
import { affects, wouldWork } from "./areas.js";
import { D20, type Terms, term } from "./attacks.js";
import type { Creature } from "./creature.js";
import type { Group } from "./group.js";
import { heal, land, lift, wound } from "./harm.js";

const AGAINST_SPELLS = SAVES.indexOf("spells");

export function savingThrow(self: Creature, save: number, bonus: number): boolean {
  const { chance, counters, narrator } = self.battle;
  const { saves, wisdom } = self.profile;
  const { slots } = self;
  const terms: Terms = narrator && [];
  const needed =
    saves[save] -
    term(terms, "Wisdom", save === AGAINST_SPELLS ? wisdom : 0) -
    term(terms, "spell", self.modifiers.saves) -
    term(terms, "this effect", bonus);
  const made = chance.reaches(D20, needed);
  counters.add(slots.saves.tries, 1);
  if (made) {
    counters.add(slots.saves.successes, 1);
    counters.add(slots.savesMade, 1);
  }
  narrator?.save(self, save, needed, made, terms);
  return made;
}

function hurt(source: Creature, effect: Effect, target: Creature, rolled: number, saved: boolean): void {
  const { narrator } = source.battle;
  if (saved && !effect.saveHalves) return;
  if (target.modifiers.deflects.includes(effect.kind) && savingThrow(target, AGAINST_SPELLS, 0)) return;
  const terms: Terms = narrator && [];
  let damage = rolled;
  if (saved) damage += term(terms, "save", -Math.ceil(damage / 2));
  if (effect.save >= 0 && target.profile.halves[effect.save]) damage += term(terms, "class", -Math.ceil(damage / 2));
  wound(source, target, damage, effect.kind, narrator?.sum(effect.damage, rolled, terms));
}

function inflict(source: Creature, { condition, rounds }: Effect, target: Creature): void {
  if (!condition || target.conditions & condition.bit) return;
  const { chance, counters, coverage, narrator } = source.battle;
  const turns = rounds ? Math.max(1, chance.sum(rounds)) : 0;
  target.conditions |= condition.bit;
  // A timer runs down as each of the bearer's turns begins, so one more lets the last turn pass.
  target.timers[condition.index] = turns && turns + 1;
  if (source.side !== target.side) counters.add(coverage.condition_inflicted, 1);
  narrator?.gains(target, condition, turns);
}

function apply(source: Creature, effect: Effect, target: Creature, damage: number, alone: boolean): void {
  const bonus = effect.saveBonus + (alone ? effect.loneSaveBonus : 0);
  const saved = effect.save >= 0 && savingThrow(target, effect.save, bonus);
  if (damage > 0) hurt(source, effect, target, damage, saved);
  if (saved || target.status !== Status.Fighting) return;
  const cured = effect.cures & target.conditions;
  if (cured !== 0) lift(target, cured);
  else if (effect.heal) heal(target, source.battle.chance.sum(effect.heal), effect.heal);
  inflict(source, effect, target);
  land(target);
}

/** Each effect in turn, on all who are caught. Its damage is rolled once for them all. */
export function affectAll(source: Creature, { effects }: Magic, caught: Group, sourceHp: number): void {
  for (const effect of effects) {
    let damage = -1;
    for (let index = 0; index < caught.size; index++) {
      const target = caught.items[index];
      if (target.status !== Status.Fighting || !wouldWork(effect, target)) continue;
      if (damage < 0) {
        const rolled = effect.damage ? source.battle.chance.sum(effect.damage) : 0;
        damage = Math.max(0, rolled + (effect.damageIsHp ? sourceHp : 0));
      }
      apply(source, effect, target, damage, caught.size === 1);
    }
  }
}

/** What a hit carries, such as a ghoul's paralysis. One that is aimed at its user works on the attacker. */
export function affect(source: Creature, magic: Magic, struck: Creature): void {
  const { caught } = source.battle;
  const target = magic.aim === "enemy" ? struck : source;
  if (!affects(magic, target)) return;
  caught.size = 0;
  caught.add(target);
  affectAll(source, magic, caught, source.hp);
}
