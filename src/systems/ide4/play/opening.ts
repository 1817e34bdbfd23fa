/** What happens before the first turn: an ambush, and initiative. */
import { NEITHER_SIDE } from "../compile/stage.js";
import { Bonus, Outcome } from "../terms.js";
import type { Arena } from "./arena.js";
import { overcomes, plainCheck } from "./checks.js";
import type { Fighter } from "./fighter.js";

const stealth = ({ profile }: Fighter): number => profile.stealth.rating;
const notice = ({ profile }: Fighter): number => profile.notice.rating;
const isAlert = ({ profile }: Fighter): boolean => profile.sheet.alert;

function goesUnnoticed(arena: Arena, [ambusher]: readonly Fighter[]): boolean {
  const { allies, enemies } = ambusher;
  if (!enemies.members.some(isAlert)) return true;
  const sneak = arena.targets.best(allies.members, stealth, ambusher) as Fighter;
  const watcher = arena.targets.best(enemies.members, notice, ambusher) as Fighter;
  return overcomes(plainCheck(sneak, sneak.profile.stealth, 0), watcher, watcher.profile.notice);
}

/** Gives the side whose initiative the ambush spoils, if it does. */
export function springAmbush(arena: Arena): number {
  const { ambusher } = arena.stage;
  if (ambusher === NEITHER_SIDE) return NEITHER_SIDE;
  const { members } = arena.sides[ambusher];
  arena.narrator?.heading("ambush", "Ambush");
  const sprung = goesUnnoticed(arena, members);
  arena.narrator?.ambush(sprung);
  if (!sprung) {
    arena.count(arena.coverage.ambush_noticed);
    return NEITHER_SIDE;
  }
  if (arena.book.ambush === Bonus.Initiative) return 1 - ambusher;
  for (const member of members) member.ambushing = true;
  return NEITHER_SIDE;
}

/** One fighter, or a group that shares its initiative. */
interface Unit {
  readonly members: readonly Fighter[];
  /** What breaks a tie of outcomes: position, and then having begun the fight. The higher goes first. */
  readonly standing: number;
  outcome: Outcome;
}

export class Initiative {
  private readonly arena: Arena;
  /** In listed order, which is the order of rolling, and by standing. */
  private readonly units: readonly Unit[];
  private readonly byStanding: readonly Unit[];
  private readonly ranked: Unit[];

  constructor(arena: Arena) {
    const groups = new Map<object, Fighter[]>();
    for (const fighter of arena.fighters) {
      const key = fighter.group ?? fighter;
      if (!groups.get(key)?.push(fighter)) groups.set(key, [fighter]);
    }
    this.arena = arena;
    this.units = [...groups.values()].map((members) => ({
      members,
      standing: 2 * members[0].profile.sheet.position + (members[0].side === arena.stage.initiator ? 1 : 0),
      outcome: Outcome.Tragedy,
    }));
    this.byStanding = this.units.toSorted((a, b) => b.standing - a.standing);
    this.ranked = [...this.units];
  }

  /** Fills `order` with everyone. The `surprised` side's outcomes are a step worse. */
  roll(order: Fighter[], surprised: number): void {
    const { units, ranked, arena } = this;
    arena.narrator?.heading("initiative", "Initiative");
    for (let index = 0; index < units.length; index++) {
      const roller = units[index].members[0];
      const outcome = plainCheck(roller, roller.profile.initiative, 0);
      units[index].outcome = roller.side === surprised ? Math.max(Outcome.Tragedy, outcome - 1) : outcome;
    }
    this.rank();
    let place = 0;
    for (let index = 0; index < ranked.length; index++) {
      const { members } = ranked[index];
      for (let member = 0; member < members.length; member++) order[place++] = members[member];
    }
    arena.narrator?.order(order);
  }

  /** Each unit takes a place by lot among those that it ties with, which shuffles every tie fairly. */
  private rank(): void {
    const { byStanding, ranked } = this;
    let placed = 0;
    for (let outcome = Outcome.Triumph; placed < ranked.length; outcome--) {
      let tieStart = placed;
      for (let index = 0; index < byStanding.length; index++) {
        const unit = byStanding[index];
        if (unit.outcome !== outcome) continue;
        if (placed > tieStart && ranked[tieStart].standing !== unit.standing) tieStart = placed;
        const place = tieStart + this.arena.lot(placed - tieStart + 1);
        ranked[placed++] = ranked[place];
        ranked[place] = unit;
      }
    }
  }
}
