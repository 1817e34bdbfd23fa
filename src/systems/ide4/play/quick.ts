import { Ending } from "../../../kernel/fight.js";
import { type Check, oddsAt } from "../compile/kit.js";
import type { Outcome } from "../terms.js";
import type { Arena } from "./arena.js";
import { roll } from "./checks.js";
import type { Fighter } from "./fighter.js";
import type { Side } from "./side.js";

interface Champion {
  readonly fighter: Fighter;
  readonly check: Check;
}

/** Equal ratings at equal difficulties have equal odds, so no lot is needed. */
function championOf({ members }: Side): Champion {
  return members
    .flatMap((fighter) => fighter.profile.carried.map(({ check }) => ({ fighter, check })))
    .sort((a, b) => b.check.rating - a.check.rating || a.check.base - b.check.base)[0];
}

function rollFor({ fighter, check }: Champion): Outcome {
  const { narrator } = fighter.arena;
  narrator?.beginCheck({});
  const outcome = roll(fighter, oddsAt(check, check.base), 0, 0);
  narrator?.check(fighter, check, check.base);
  return outcome;
}

/** The whole fight as one check a side. The book leaves the consequences to the game master, so nobody is hurt. */
export class QuickCombat {
  private readonly arena: Arena;
  private readonly champions: readonly Champion[];

  constructor(arena: Arena) {
    this.arena = arena;
    this.champions = arena.sides.map(championOf);
  }

  play(): Ending {
    this.arena.narrator?.heading("quick_combat", "Quick combat: one check by each side's best attacker");
    const lead = rollFor(this.champions[0]) - rollFor(this.champions[1]);
    return lead > 0 ? Ending.FirstSide : lead < 0 ? Ending.SecondSide : Ending.Draw;
  }
}
