import { Ending } from "../kernel/fight.js";

/**
 * The yes-or-no facts about a whole trial. Each is a bit of one number, so that a trial is tallied by one increment,
 * and also the slot of that index. The first four are the `Ending`s; a fact about a side is followed by the other's.
 */
export const enum Flag {
  Win = 0,
  Draw = 2,
  Timeout = 3,
  HadFirstMover = 4,
  FirstMoverWon = 5,
  Decided = 6,
  Comeback = 7,
  AnyDown = 8,
  Wipe = 10,
  Count = 12,
}

/** The side that is behind by a quarter or more in share of hp left, as a bit: 1 for the first, 2 for the second, or 0. */
export function sideBehind(left0: number, full0: number, left1: number, full1: number): number {
  const lead = 4 * (left0 * full1 - left1 * full0);
  const gap = full0 * full1;
  // Without a branch, which the processor could not predict.
  return +(lead <= -gap) | (+(lead >= gap) << 1);
}

/** The flags that can be read from how a fight ends. `down` and `standing` are the sides with such a member, as bits. */
export function endingFlags(ending: Ending, down: number, standing: number): number {
  const decided = ending < Ending.Draw ? 1 << Flag.Decided : 0;
  return (1 << ending) | decided | (down << Flag.AnyDown) | ((down & ~standing) << Flag.Wipe);
}

/** The flags that rest on how the fight went. `behind` gathers `sideBehind` over its rounds. */
export function historyFlags(firstMover: number, behind: number, ending: Ending): number {
  const moved = firstMover < 0 ? 0 : (1 << Flag.HadFirstMover) | (+(firstMover === ending) << Flag.FirstMoverWon);
  return moved | (((behind >> ending) & 1) << Flag.Comeback);
}
