import type { Observed, Symptom } from "../../../kernel/contract.js";
import type { Encounter, Entry } from "../compile/encounter.js";
import { REACH } from "../compile/laws.js";
import { Action } from "../sheet.js";

function startsInMelee({ distance, narrow }: Encounter, { profile }: Entry): boolean {
  return distance.max <= REACH && profile.behind === 0 && !narrow;
}

function whyNeverFired(encounter: Encounter, entry: Entry, line: number): string | undefined {
  const { orders, obstacles } = entry.tactics;
  const order = orders.find((candidate) => candidate.line === line);
  if (!order) return obstacles[line];
  const inMelee = startsInMelee(encounter, entry);
  if (inMelee && [Action.Shoot, Action.SetSpear, Action.Advance].includes(order.action)) {
    return "It cannot be done with an enemy in reach, and the fight starts in melee: give a distance, or put it behind.";
  }
  const magic = order.talent?.magic;
  const enemies = encounter.camps[1 - entry.profile.listed.side].entries;
  const immune = (enemy: Entry): boolean =>
    enemy.profile.hitDice > (magic?.maxHitDice ?? 0) ||
    !magic?.effects.some(({ worksOn }) => worksOn[encounter.entries.indexOf(enemy)]);
  if (magic?.aim === "enemy" && enemies.every(immune)) return `No enemy here can be affected by ${magic.name}.`;
  if (order.action === Action.Disarm && enemies.every(({ profile }) => profile.arms.every((arm) => !arm.droppable))) {
    return "No enemy here holds a weapon.";
  }
  return undefined;
}

function whyNeverAttacked({ tactics, profile, list }: Entry, observed: Observed): string | undefined {
  const { name } = profile.listed.sheet;
  if (tactics.orders.every(({ action }) => action > Action.Use)) return "Its policy has no attack that it can make.";
  if (observed(`spells_used.${name}`) > 0) return "It only cast spells that deal no damage, which may be as you meant.";
  if (list.preset === "caster") return "The caster preset stays out of melee: give it spells, or daggers to throw.";
  if (observed("rule.evasion") === 1) return "Every fight was evaded.";
  if (profile.speed === 0) return "Its speed is 0, and no enemy came within reach.";
  return undefined;
}

function whyTimeouts({ entries, distance }: Encounter, observed: Observed): string | undefined {
  const closes = entries.some(
    ({ profile, tactics }) =>
      profile.speed > 0 && tactics.orders.some(({ action }) => action === Action.Attack || action === Action.Advance),
  );
  if (!closes && observed("rule.out_of_ammunition") > 0) return "The missiles ran out, and no policy closes to melee.";
  if (!closes && distance.max > REACH) return "Nobody closes the distance: no policy has attack or advance.";
  if (observed("rule.regeneration") > 0) return "Wounds regenerate about as fast as they are dealt.";
  return undefined;
}

export function likelyCause(encounter: Encounter, symptom: Symptom, observed: Observed): string | undefined {
  if (symptom.kind === "timeouts") return whyTimeouts(encounter, observed);
  const entry = encounter.entries[symptom.entry];
  return symptom.kind === "never_fired"
    ? whyNeverFired(encounter, entry, symptom.line)
    : whyNeverAttacked(entry, observed);
}
