/** Casting a spell, and using a power. */

import type { Dice } from "../../../chance/dice.js";
import { formatDice } from "../../../chance/notation.js";
import type { Group } from "../../../kernel/group.js";
import { Aim } from "../../../kernel/model.js";
import { misaimed } from "../../../kernel/priority-list.js";
import { choice, keyword } from "../../../kernel/schemas.js";
import { lowest } from "../../../kernel/targets.js";
import { spoken } from "../../../kernel/words.js";
import type { Action } from "../action.js";
import type { Magic } from "../compile/magic.js";
import type { PowerRule } from "../data/magic.js";
import { PURPOSES } from "../data/sheet.js";
import { gather } from "../play/areas.js";
import { breakTruce } from "../play/landing.js";
import { affectAll } from "../play/magic.js";
import { canEnchant, pickForMagic } from "../play/targets.js";
import * as tell from "../play/tell.js";
import type { Line, Means, Member } from "../state.js";
import { TurnStep } from "../state.js";

/** Drops some by lot, never the one aimed at, until no more are caught than the spell can hold. */
function limitNumber(caught: Group<Member>, target: Member, most: number): void {
  if (caught.size <= most) return;
  const isAimedAt = caught.indexOf(target) >= 0;
  caught.remove(target);
  while (caught.size > most - Number(isAimedAt)) caught.draw(target.fight.chance);
  if (isAimedAt) caught.add(target);
}

/** A fraction of a Hit Die counts as one, and a plus as none. */
function hitDiceCost({ profile }: Member): number {
  return Math.max(1, Math.round(profile.hitDice));
}

const strongest = (_self: Member, { profile }: Member): number => -profile.hitDice;

/** Drops the strongest, and among equals by lot, until the rest come within the Hit Dice rolled. */
function limitHitDice(self: Member, caught: Group<Member>, dice: Dice): void {
  const { chance, narrator } = self.fight;
  const rolled = chance.sum(dice);
  narrator?.detail("hit_dice", undefined, `It affects ${rolled} Hit Dice (${formatDice(dice)}).`, { roll: rolled });
  let total = 0;
  for (let index = 0; index < caught.size; index++) total += hitDiceCost(caught.items[index]);
  while (total > rolled && caught.size > 0) {
    for (const equals = lowest(self, caught, strongest); total > rolled && equals.size > 0; ) {
      const spared = equals.draw(chance);
      caught.remove(spared);
      total -= hitDiceCost(spared);
    }
  }
}

/** If no target is left by now, it is kept for later. */
function perform(self: Member, chosen: Member | undefined, line: Line): void {
  const { counts, counted, narrator } = self.fight;
  const magic = line.magic as Magic;
  let target = chosen;
  for (let repeat = 0; repeat < magic.repeats && self.able; repeat++) {
    if (!target || !canEnchant(self, target, magic)) target = pickForMagic(self, line);
    if (!target && repeat === 0) tell.noTarget(self);
    if (!target) return;
    if (repeat === 0) {
      if (Number.isFinite(magic.uses)) self.stock[magic.index]--;
      if (magic.level > 0) counts.add(self.profile.spellsCast, 1);
      else self.powersUsed++;
    }
    if (self.spoiled) {
      counts.add(counted.spell_disrupted, 1);
      if (narrator !== undefined) tell.disrupted(self, true);
      return;
    }
    if (magic.aim === "enemy") breakTruce(self);
    const caught = gather(self, magic, target);
    limitNumber(caught, target, magic.targets);
    if (magic.hitDice) limitHitDice(self, caught, magic.hitDice);
    affectAll(self, magic, caught, self.hpAtChoice);
  }
}

function magicAction(name: string, verb: string, noun: "spell" | "power"): Omit<Action, "description"> {
  return {
    name,
    aim: "any",
    options: {
      [noun]: keyword().describe(
        `the ${noun}. Unless given, each is tried${noun === "spell" ? ", the highest level first" : ""}.`,
      ),
      kind: choice(PURPOSES).describe("try only attacks, healing or boons."),
    },
    step: TurnStep.Spell,
    means({ book: { context, rules }, spells, powers }, { entry, path, aim }): readonly Means[] | string {
      const wanted = entry[noun] as string | undefined;
      const rule =
        wanted === undefined
          ? undefined
          : context.find<PowerRule>(noun, noun === "spell" ? rules.spellbook : rules.powers, wanted, [...path, noun]);
      const why = rule && entry.target !== undefined && misaimed(String(wanted), rule.aim ?? "enemy", aim);
      if (why) context.complain([...path, "target"], why);
      const fit = (noun === "spell" ? spells : powers).filter(
        (magic) =>
          (wanted ?? magic.name) === magic.name &&
          (entry.kind ?? magic.purpose) === magic.purpose &&
          (entry.target === undefined || aim >= Aim.Self === (magic.aim !== "enemy")),
      );
      return fit.length > 0 ? fit.map((magic) => ({ magic })) : `Its sheet lists no ${wanted ?? `such ${noun}`}.`;
    },
    isReady: (self, { magic }) => self.stock[(magic as Magic).index] > 0,
    pick: pickForMagic,
    perform,
    tell: (self, target, { magic }) =>
      `${verb} ${spoken(magic?.name ?? "")}${target === self ? "" : ` ${magic?.aim === "enemy" ? "at" : "on"} ${target.name}`}`,
  };
}

export const cast: Action = {
  ...magicAction("cast", "casts", "spell"),
  description: "Casts a spell that is still memorised. No movement.",
  restsOn: ["spells.disruption"],
};

export const use: Action = {
  ...magicAction("use", "uses", "power"),
  description: "Uses a power, such as a dragon's breath.",
};
