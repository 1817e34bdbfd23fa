/** What a spell or a power does to those whom it catches. */

import type { Dice } from "../../../chance/dice.js";
import { meanOf } from "../../../chance/distribution.js";
import type { Condition } from "../../../kernel/conditions.js";
import { give } from "../../../kernel/conditions.js";
import { heal } from "../../../kernel/effects.js";
import { drawGathered, wholeValue } from "../../../kernel/events.js";
import { Status } from "../../../kernel/fight.js";
import type { Group } from "../../../kernel/group.js";
import { lowest, shareLeft, sift } from "../../../kernel/targets.js";
import type { Term } from "../../../kernel/words.js";
import { spoken, term } from "../../../kernel/words.js";
import type { Effect, Magic } from "../compile/magic.js";
import { MAGIC } from "../compile/rulebook.js";
import { Die, SAVES } from "../data/common.js";
import type { ConditionRule } from "../data/conditions.js";
import { Value } from "../events.js";
import type { Fight, Member } from "../state.js";
import { affects, wouldWork } from "./areas.js";
import { endConditions, hurt, land } from "./landing.js";
import * as tell from "./tell.js";

const AGAINST_SPELLS = SAVES.indexOf("spells");

/** Runs on_save, unless this is a save that it has itself called for. */
function raiseSave(self: Member, source: Member, save: number, kind: number): void {
  const { values, on } = self.fight;
  values[Value.Bonus] = values[Value.SaveMade] = 0;
  values[Value.SaveType] = save;
  values[Value.Kind] = kind;
  if (self.isSaving) return;
  self.isSaving = true;
  on.save?.(self, source);
  self.isSaving = false;
}

export function savingThrow(self: Member, save: number, bonus: number, source = self, kind = MAGIC): boolean {
  const { fight } = self;
  const { chance, counts, narrator } = fight;
  const { byLevelsLost, wisdom, saveRate, savesMade } = self.profile;
  const isHeard = fight.on.save !== undefined;
  if (isHeard) raiseSave(self, source, save, kind);
  const isSure = isHeard && fight.values[Value.SaveMade] !== 0;
  const terms: Term[] | undefined = narrator && [];
  const needed =
    byLevelsLost[self.levelsLost].saves[save] -
    term(terms, "Wisdom", save === AGAINST_SPELLS ? wisdom : 0) -
    term(terms, "spell", self.effects.saves) -
    term(terms, "this effect", bonus) -
    term(terms, "traits", isHeard ? wholeValue(fight, Value.Bonus) : 0);
  const made = isSure || chance.reaches(Die.D20, needed);
  counts.add(saveRate.tries, 1);
  if (made) {
    counts.add(saveRate.successes, 1);
    counts.add(savesMade, 1);
  }
  if (narrator !== undefined) tell.save(self, save, isSure ? undefined : needed, made, terms);
  return made;
}

function damageBy(source: Member, effect: Effect, target: Member, rolled: number, saved: boolean): void {
  if (saved && !effect.saveHalves) return;
  if (target.effects.deflects.includes(effect.kind) && savingThrow(target, AGAINST_SPELLS, 0, source, effect.kind))
    return;
  const terms: Term[] | undefined = source.fight.narrator && [];
  let damage = rolled;
  if (saved) damage += term(terms, "save", -Math.ceil(damage / 2));
  if (effect.save >= 0 && target.profile.halves[effect.save]) damage += term(terms, "class", -Math.ceil(damage / 2));
  hurt(source, target, damage, effect.kind, terms && tell.sum(effect.damage, rolled, terms));
}

/** Says whether it did not have the condition already. */
export function inflict(source: Member, target: Member, condition: Condition<ConditionRule>, rounds?: Dice): boolean {
  if ((target.conditions | target.profile.immuneTo) & condition.bit) return false;
  const { chance, counts, counted } = source.fight;
  const turns = rounds ? Math.max(1, chance.sum(rounds)) : (condition.rule.turns ?? 0);
  if (source.side !== target.side) {
    counts.add(counted.condition_inflicted, 1);
    target.afflictedBy = source;
    if (condition.rule.ends_with_source) target.lockedOn = source;
  }
  // A timer runs down as each of the bearer's turns begins, so one more lets the last turn pass.
  give(target, condition, turns && turns + 1, turns);
  return true;
}

export function healBy(source: Member, target: Member, dice: Dice): void {
  const { chance, narrator } = source.fight;
  const rolled = chance.sum(dice);
  narrator?.giveAccount(tell.sum(dice, rolled));
  heal(target, rolled, source);
}

function apply(source: Member, effect: Effect, target: Member, damage: number, alone: boolean): void {
  const bonus = effect.saveBonus + (alone ? effect.loneSaveBonus : 0);
  const saved = effect.save >= 0 && savingThrow(target, effect.save, bonus, source, effect.kind);
  if (damage > 0 && target.status === Status.Fighting) damageBy(source, effect, target, damage, saved);
  if (saved || target.status !== Status.Fighting) return;
  if ((effect.cures & target.conditions) !== 0) endConditions(target, effect.cures);
  else if (effect.heal) healBy(source, target, effect.heal);
  if (effect.condition) inflict(source, target, effect.condition, effect.rounds);
  land(target);
}

/** Each effect in turn, on all who are caught. Its damage is rolled once for them all. */
export function affectAll(source: Member, { effects }: Magic, caught: Group<Member>, sourceHp: number): void {
  // A trait may answer with an attack that carries a power, so the caught wait on the fight's stack.
  const { gathered, chance, needs } = source.fight;
  const [start, size] = [gathered.size, caught.size];
  for (let index = 0; index < size; index++)
    gathered.add(needs.drawsVictims ? caught.draw(chance) : caught.items[index]);
  for (const effect of effects) {
    let damage = -1;
    for (let index = start; index < start + size; index++) {
      const target = gathered.items[index];
      if (target.status !== Status.Fighting || !wouldWork(effect, target)) continue;
      if (damage < 0)
        damage = Math.max(0, (effect.damage ? chance.sum(effect.damage) : 0) + (effect.damageIsHp ? sourceHp : 0));
      apply(source, effect, target, damage, size === 1);
    }
  }
  gathered.size = start;
}

/** What a hit carries, such as a ghoul's paralysis. One that is aimed at its user works on the attacker. */
export function affect(source: Member, magic: Magic, struck: Member): void {
  const { caught } = source.fight;
  const target = magic.aim === "enemy" ? struck : source;
  if (!affects(magic, target)) return;
  caught.size = 0;
  caught.add(target);
  affectAll(source, magic, caught, source.hp);
}

const canHeal = ({ profile, stock }: Member): boolean =>
  profile.spells.some(({ index, effects }) => stock[index] > 0 && effects.some(({ heal }) => heal));

/** Each goes to the worst off of those who can use all of it. */
function spendHealing(caster: Member): void {
  const { fight } = caster;
  for (const { effects, index: slot, aim, name } of caster.profile.spells) {
    const effect = aim === "enemy" ? undefined : effects.find((one) => one.heal);
    const canUse = (_: Member, ally: Member): boolean =>
      ally.side === caster.side &&
      (aim === "ally" || ally === caster) &&
      Boolean(effect?.worksOn[ally.entry]) &&
      ally.maxHp - ally.hp >= meanOf(effect?.heal as Dice);
    while (effect && caster.stock[slot] > 0) {
      const patient = lowest(caster, sift(caster, caster.allies.standing, canUse, undefined), shareLeft).any(
        fight.chance,
      );
      if (!patient) break;
      caster.stock[slot]--;
      fight.counts.add(caster.profile.spellsCast, 1);
      fight.narrator?.headline("healing_spell", caster, `${caster.name} casts ${spoken(name)} on ${patient.name}.`, {
        with: name,
        target: patient.name,
      });
      healBy(caster, patient, effect.heal as Dice);
    }
  }
}

/** Before one of several fights, the healers cast what they have left, in an order drawn by lot. */
export function castHealing(fight: Fight, veterans: Group<Member>): void {
  const { gathered, stage } = fight;
  const start = gathered.size;
  for (let index = 0; stage.healing && index < veterans.size; index++)
    if (canHeal(veterans.items[index])) gathered.add(veterans.items[index]);
  for (let caster = drawGathered(fight, start); caster; caster = drawGathered(fight, start)) spendHealing(caster);
}
