/** How an IDE4 fight opens and goes on. */

import { fallIfSpent } from "../../../kernel/effects.js";
import { Ending, isIn, NEITHER_SIDE, Progress, Status } from "../../../kernel/fight.js";
import { type Mechanics, Phase, type Team } from "../../../kernel/model.js";
import { lowest } from "../../../kernel/targets.js";
import {
  beginRound,
  type Initiative,
  nextTurn,
  notePlaces,
  restoreOrder,
  rollOrder,
} from "../../../kernel/turn-order.js";
import { term } from "../../../kernel/words.js";
import type { Rules } from "../data/rules.js";
import type { Fight, Member } from "../state.js";
import { Bonus, DISTANCES, Distance, Outcome } from "../terms.js";
import { applyConditions, besiege, countHelp, hpChanged, left, setStamina } from "./changes.js";
import { overcomes, plainCheck, rollCheck } from "./checks.js";
import { countAmongEnemies, distanceBetween, nearestDistance, pairOf } from "./distances.js";
import * as tell from "./tell.js";
import { dropGuard, playTurn } from "./turn.js";

/** The one of a side with the best rating in a check. */
function bestAt({ standing }: Team<Member>, check: string): Member | undefined {
  const [first] = standing.items;
  return standing.size > 0
    ? lowest(first, standing, (_, member) => -member.profile.kit.check(check).rating).any(first.fight.chance)
    : undefined;
}

function goesUnnoticed(ambushers: Team<Member>, victims: Team<Member>): boolean {
  if (!victims.standing.list().some(({ profile }) => profile.sheet.alert)) return true;
  const [sneak, watcher] = [bestAt(ambushers, "stealth"), bestAt(victims, "notice") as Member];
  return (
    sneak !== undefined &&
    overcomes(plainCheck(sneak, sneak.profile.kit.check("stealth")), watcher, watcher.profile.kit.check("notice"))
  );
}

function springAmbush(fight: Fight): void {
  const { teams, stage, book, narrator } = fight;
  narrator?.headline("ambush", undefined, "Ambush", {}, true);
  const sprung = goesUnnoticed(teams[stage.ambusher], teams[1 - stage.ambusher]);
  const spoils = book.ambush === Bonus.Initiative ? ": the enemy's initiative is a step worse" : "";
  narrator?.detail("ambush_result", undefined, sprung ? `The ambush is sprung${spoils}` : "The ambush is noticed", {
    sprung,
  });
  if (!sprung) fight.counts.add(fight.counted.ambush_noticed, 1);
  else if (book.ambush === Bonus.Initiative) fight.surprised = 1 - stage.ambusher;
  else {
    for (const member of fight.present) {
      if (member.side === stage.ambusher) member.ambushing = member.status === Status.Fighting;
      else member.unaware = book.ambushLapses;
    }
  }
}

/** After a round, everyone knows that a fight is on. */
function endAmbush({ present }: Fight): void {
  for (let index = 0; index < present.length; index++) present[index].ambushing = present[index].unaware = false;
}

/** Passes on how a step has ended. */
function after<P extends Progress | undefined>(fight: Fight, progress: P): P {
  if (progress === Progress.RoundOver && fight.stage.ambusher >= 0 && fight.book.ambushLapses) endAmbush(fight);
  return progress;
}

function play(fight: Fight): Progress {
  const member = fight.order.items[fight.cursor];
  fight.acting = member.index;
  playTurn(member);
  fight.acting = -1;
  const progress = nextTurn(fight);
  if (
    fight.groupFace !== 0 &&
    (progress === Progress.RoundOver || fight.order.items[fight.cursor].entry !== member.entry)
  )
    fight.groupFace = 0;
  return after(fight, progress);
}

/** More than any difference of positions. */
const OUTCOME_WEIGHT = 1 << 23;

/** The better outcome goes first; then the higher position; then the side that began the fight. */
function rollInitiative(self: Member): number {
  const { fight, profile, side } = self;
  const outcome = Math.max(Outcome.Tragedy, plainCheck(self, profile.initiative) - Number(side === fight.surprised));
  return outcome * OUTCOME_WEIGHT + 2 * profile.position + Number(side === fight.stage.initiator);
}

export function initiativeOf({ initiative }: Rules): Initiative<Member> {
  return {
    everyRound: initiative.every === "round",
    bySide: initiative.by === "side",
    roll: rollInitiative,
    quickness: ({ profile }) => profile.initiative.rating,
  };
}

/** Each side's best attack rating makes one check. The book leaves the consequences to the game master, so nobody is hurt. */
function playQuickly(fight: Fight): Progress {
  fight.narrator?.headline("quick_combat", undefined, "Quick combat: one check by each side's best attacker", {}, true);
  const [first, second] = fight.teams.map(({ standing, side }, _, teams) => {
    const choices = standing.list().flatMap((member) => member.profile.carried.map(({ check }) => ({ member, check })));
    // Equal ratings at equal difficulties have equal odds, so no lot is needed.
    const [best] = choices.sort((a, b) => b.check.rating - a.check.rating || a.check.base - b.check.base);
    if (!best) return -1;
    const account = fight.narrator && new tell.Account();
    const ratio =
      fight.book.rules.quick.numbers === "easier" ? standing.size / (teams[1 - side].standing.size || 1) : 1;
    const numbers = term(account?.terms, "numbers", ratio > 1 ? -Math.ceil(Math.log2(ratio)) : 0);
    return rollCheck(best.member, best.check, best.check.base + numbers, 0, 0, account);
  });
  fight.ending = first > second ? Ending.FirstSide : first < second ? Ending.SecondSide : Ending.Draw;
  // Where another fight follows, the beaten cannot stay on the field.
  if (fight.stage.name !== undefined && first > second)
    for (const member of fight.teams[1].members) if (isIn(member)) member.status = Status.Fled;
  return Progress.FightOver;
}

function countEnemies({ head }: Fight): void {
  for (let member = head; member !== undefined; member = member.next)
    if (member.status === Status.Fighting) countAmongEnemies(member, 1);
}

export const MECHANICS: Omit<Mechanics<Member>, "state"> = {
  open(fight: Fight): void {
    const { present, stage } = fight;
    for (let index = 0; index < present.length; index++) {
      const member = present[index];
      for (let distance = 0; distance <= Distance.Far; distance++) member.enemiesAt[distance] = 0;
      if (member.stamina === 0 && member.status === Status.Fighting && !stage.quick) setStamina(member, 0);
    }
    countEnemies(fight);
    fight.order.size = 0;
    if (stage.quick) return;
    if (stage.ambusher !== NEITHER_SIDE) springAmbush(fight);
    rollOrder(fight);
    fight.surprised = NEITHER_SIDE;
  },
  beginRound: (fight: Fight) => (fight.stage.quick ? playQuickly(fight) : after(fight, beginRound(fight))),
  play,
  gap: distanceBetween,
  nearestGap: nearestDistance,
  hpChanged,
  land: fallIfSpent,
  left,
  joined(member: Member): void {
    countAmongEnemies(member, 1);
    member.enemiesAt.fill(0);
    for (const enemy of member.enemies.standing.list()) member.enemiesAt[distanceBetween(member, enemy)]++;
  },
  tidy(fight: Fight): void {
    notePlaces(fight);
    const { members, order, on, needs } = fight;
    // What lasts until its next turn is as good as over for the one whose turn that is, unless a trait comes first.
    if (order.size > 0 && !needs.hasStartEvent && !needs.hasArrivals && on.round_end === undefined)
      dropGuard(order.items[fight.cursor]);
    for (let index = 0; index < members.length; index++) {
      const member = members[index];
      if (isIn(member) || member.status === Status.Absent) continue;
      for (const enemy of member.enemies.members) fight.distances[pairOf(member, enemy)] = 0;
    }
  },
  restore(fight: Fight): void {
    const { present } = fight;
    // One who has yet to come may still have its place from an earlier trial.
    if (fight.phase === Phase.AtDoor) fight.order.size = 0;
    else restoreOrder(fight);
    countEnemies(fight);
    for (let index = 0; index < present.length; index++) {
      const member = present[index];
      if (member.status !== Status.Fighting) continue;
      applyConditions(member);
      besiege(member, 1);
      countHelp(member, 1);
    }
  },
  showGap: (a, b) => ({ label: DISTANCES[distanceBetween(a, b)], share: distanceBetween(a, b) / Distance.Far }),
  notes: tell.notesOn,
};
