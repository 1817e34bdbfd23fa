/** How a BECMI fight opens and goes on. */

import { raiseStarts } from "../../../kernel/events.js";
import { Ending, Progress, Status } from "../../../kernel/fight.js";
import type { Mechanics } from "../../../kernel/model.js";
import { shuffleTies, sortByInitiative } from "../../../kernel/turn-order.js";
import { Feet } from "../data/common.js";
import type { Fight, Member, Team } from "../state.js";
import { STATE, Stance, Trigger, TurnStep } from "../state.js";
import { rollInitiative } from "./initiative.js";
import { applyConditions, applyEffects, hpChanged, land, landAll, settleFates, takeOut } from "./landing.js";
import { fitFrontage, isEngaged, meleeWeapon, sitOut, standClear, survey } from "./line.js";
import { castHealing } from "./magic.js";
import { chargeFeet } from "./melee.js";
import { QUARTER } from "./morale.js";
import * as tell from "./tell.js";
import { beginSmashes, beginTurn, closeTurn, playStep } from "./turn.js";

const SURPRISE_DIE = 6;

function settleSurprise(team: Team, fight: Fight): void {
  const { stage, chance } = fight;
  team.surprised = stage.rollsSurprise
    ? !chance.reaches(SURPRISE_DIE, stage.sides[team.side].surprisedOn + 1)
    : team.side === stage.surprised;
  if (team.surprised) fight.counts.add(fight.counted.surprise, 1);
  if (fight.narrator !== undefined) tell.surprise(team, fight);
}

function setTriggers(team: Team, fight: Fight): void {
  const { group, alone } = fight.stage.sides[team.side];
  team.triggers = team.told = team.size > 1 ? group : alone;
}

function open(fight: Fight): void {
  const { stage } = fight;
  const distance = Math.max(Feet.Reach, fight.distance);
  for (let member = fight.head; member !== undefined; member = member.next) {
    member.back = member.profile.behind + member.side * distance;
    if (member.status !== Status.Fighting) sitOut(member);
    else if (member.landed !== 0) applyConditions(member);
    if (fight.stageIndex > 0 && member.stock[member.held.index] === 0) member.held = meleeWeapon(member);
  }
  survey(fight.first, fight);
  survey(fight.second, fight);
  if (fight.needs.hasMorale) for (const team of fight.teams) setTriggers(team, fight);
  if (stage.narrow) fitFrontage(fight, false);
  if (fight.needs.hasBows) {
    for (const member of fight.present)
      if (member.able && member.held.blows.length === 0 && isEngaged(member)) member.held = meleeWeapon(member);
  }
  if (fight.narrator !== undefined) tell.opening(fight);
  if (stage.hasSurprise) for (const team of fight.teams) settleSurprise(team, fight);
}

/** A side that may evade slips away before a surprised enemy notices it. Says whether one did. */
function slipsAway(fight: Fight): boolean {
  const { teams, stage } = fight;
  const alert = teams[teams[0].surprised ? 1 : 0];
  if (teams[0].surprised === teams[1].surprised || !stage.sides[alert.side].evades) return false;
  fight.counts.add(fight.counted.evasion, 1);
  fight.narrator?.headline("evasion", undefined, `Unnoticed, ${alert.name} can slip away.`, { side: alert.name });
  for (const member of alert.standing.list()) takeOut(member, Status.Fled);
  fight.ending = Ending.Draw;
  return true;
}

function startNewcomers(fight: Fight): void {
  const { actors, present } = fight;
  actors.size = 0;
  for (const member of present) if (member.isNew && member.status === Status.Fighting) actors.add(member);
  sortByInitiative(actors);
  if (fight.on.start?.reachesOthers) shuffleTies(actors);
  raiseStarts(fight, actors);
}

/** The round's special results: those who fled are out. */
function endRound(fight: Fight): void {
  fight.first.surprised = fight.second.surprised = false;
  fight.acted = 0;
  if (!fight.needs.hasRoundEnd) return;
  for (let member = fight.head; member !== undefined; member = member.next)
    if (member.stance === Stance.Fleeing && member.status === Status.Fighting) takeOut(member, Status.Fled);
}

function endTurn(fight: Fight): Progress {
  if (fight.next === 0 && fight.smashing && !fight.over) {
    beginSmashes(fight);
    return Progress.Playing;
  }
  fight.narrator?.pause();
  if (fight.simultaneous === true) landAll(fight);
  if (fight.needs.hasTurnEnd && !fight.over) closeTurn(fight);
  if (fight.next > 0 || fight.over === true) return Progress.Playing;
  endRound(fight);
  return Progress.RoundOver;
}

function beginRound(fight: Fight): Progress | undefined {
  if (fight.stage.hasSurprise && slipsAway(fight)) return Progress.FightOver;
  rollInitiative(fight);
  if (fight.needs.hasStartEvent) startNewcomers(fight);
  return undefined;
}

function play(fight: Fight): Progress {
  // A morale roll has many totals and two outcomes. Stopping after it spares the solver a blow for each total.
  if (fight.pending === 0 && fight.next > 0 && beginTurn(fight) === true && fight.pending !== 0)
    return Progress.Playing;
  if (fight.pending !== 0) playStep(fight);
  return fight.pending === 0 ? endTurn(fight) : Progress.Playing;
}

function tidy(fight: Fight): void {
  const { present, teams, queues, needs, pending } = fight;
  // Only distances matter, so places are measured from the first side's front.
  const shift = teams[0].standing.size > 0 ? teams[0].front : 0;
  const charge = chargeFeet(fight);
  for (let index = 0; index < present.length; index++) {
    const member = present[index];
    member.back = fight.over ? 0 : member.back + (member.side === 0 ? -shift : shift);
    member.queued = 0;
    member.hurtThisRound &&= member.initiative > 0;
    member.ran = pending & (1 << TurnStep.Reaction) && member.ran > 0 ? (member.ran >= charge ? charge : 1) : 0;
    if (member.line?.magic === undefined) {
      member.hpAtChoice = 0;
      member.spoiled = false;
    }
    if (!needs.readsHp && member.status === Status.Fighting) member.hp = Math.max(member.profile.deadAt, member.hp);
  }
  for (let step = 0; pending >> step > 0; step++) {
    const { items, first, end } = queues[step];
    for (let index = first; index < end; index++)
      if (items[index].status === Status.Fighting) items[index].queued |= 1 << step;
  }
  if (shift !== 0 || fight.over) for (const team of teams) survey(team, fight);
}

function restore(fight: Fight): void {
  const { present, queues, teams } = fight;
  for (let step = 0; step < queues.length; step++) queues[step].clear();
  for (let index = 0; index < present.length; index++) {
    const member = present[index];
    if (member.status !== Status.Fighting) {
      sitOut(member);
      member.queued = 0;
    } else if (member.landed !== 0 || member.effects.bits !== 0) applyEffects(member);
    for (let step = 0; member.queued >> step > 0; step++) if (member.queued & (1 << step)) queues[step].add(member);
  }
  survey(teams[0], fight);
  survey(teams[1], fight);
}

export const MECHANICS: Mechanics<Member> = {
  state: STATE,
  open,
  beginRound,
  play,
  gap: (_self, other) => other.back,
  nearestGap: (self) => self.enemies.front,
  hpChanged,
  land,
  joined(member): void {
    standClear(member);
    applyConditions(member);
    survey(member.allies, member.fight);
    fitFrontage(member.fight, false);
  },
  recover: castHealing,
  returns(member): void {
    if (member.status === Status.Down) member.fight.counts.add(member.profile.disabled, -1);
  },
  finish(fight: Fight): void {
    for (let step = 0; fight.pending >> step > 0; step++) fight.queues[step].clear();
    fight.pending = 0;
    fight.narrator?.pause();
    if (fight.needs.hasConditions) settleFates(fight);
  },
  tidy,
  // Where only the morale trigger reads it, a quarter of the maximum is all that matters, and only until then.
  maxHpAs: ({ allies, maxHp, profile }) =>
    allies.triggers & Trigger.QuarterHp
      ? Math.min(profile.hpLimit, (Math.floor(maxHp / QUARTER) + 1) * QUARTER - 1)
      : undefined,
  restore,
  showGap: tell.showGap,
  notes: tell.notesOn,
};
