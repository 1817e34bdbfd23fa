import type { Chance } from "../../../chance/chance.js";
import type { Encounter } from "../compile/encounter.js";
import { REACH } from "../compile/laws.js";
import type { HitPoints } from "../compile/stats.js";
import type { Army } from "./army.js";
import type { Battle } from "./battle.js";
import { fitFrontage } from "./movement.js";

const SURPRISE_DIE = 6;

function rollHitPoints(chance: Chance, { dice, weakDice, weakDie }: HitPoints): number {
  let hp = chance.sum(dice);
  for (let die = 0; die < weakDice; die++) hp += Math.max(1, chance.sum(weakDie));
  return Math.max(1, hp);
}

function settleSurprise(battle: Battle, army: Army): void {
  const { encounter, chance } = battle;
  army.surprised = encounter.rollsSurprise
    ? !chance.reaches(SURPRISE_DIE, army.camp.surprisedOn + 1)
    : army === battle.armies[encounter.surprised];
  if (army.surprised) battle.counters.add(battle.coverage.surprise, 1);
  battle.narrator?.surprise(army);
}

/** What happens once, before round 1: the distance, everyone's hit points, places in a corridor, and surprise. */
export function setUp(battle: Battle): void {
  const { encounter, chance, members, armies } = battle;
  const distance = Math.max(REACH, chance.sum(encounter.distance));
  for (let index = 0; index < members.length; index++) {
    const member = members[index];
    const { hitPoints, behind } = member.profile;
    member.reset(rollHitPoints(chance, hitPoints), behind + member.side * distance);
  }
  for (let side = 0; side < 2; side++) {
    const army = armies[side];
    army.triggers = army.camp.triggers;
    army.shaken = army.hasActed = army.surprised = false;
    army.survey();
  }
  if (encounter.narrow) fitFrontage(battle, false);
  battle.narrator?.opening();
  if (encounter.rollsSurprise || encounter.surprised >= 0) for (const army of armies) settleSurprise(battle, army);
}

/** Whether nothing but hit points is left to chance before round 1. */
export function alwaysOpensAlike({ distance, narrow, rollsSurprise }: Encounter): boolean {
  return distance.terms.length === 0 && !narrow && !rollsSurprise;
}

/** As `setUp`, after a trial that opened as this one will, and in which nobody did more than trade blows. */
export function setUpAgain({ chance, members, armies }: Battle): void {
  for (let index = 0; index < members.length; index++) {
    members[index].revive(rollHitPoints(chance, members[index].profile.hitPoints));
  }
  for (let side = 0; side < 2; side++) {
    const army = armies[side];
    army.triggers = army.camp.triggers;
    army.shaken = false;
    army.muster();
  }
}

/** The side that slips away before a surprised enemy notices it, if one does. */
export function evader({ armies }: Battle): Army | undefined {
  if (armies[0].surprised === armies[1].surprised) return undefined;
  const alert = armies[0].surprised ? armies[1] : armies[0];
  return alert.camp.evades ? alert : undefined;
}
