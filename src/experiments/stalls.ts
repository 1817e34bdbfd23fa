/** A draw or a timeout scores half a win, so builds that cannot hurt one another look perfectly balanced. */

import type { Warning } from "../kernel/contract.js";
import { joinWords, when } from "../kernel/words.js";
import type { Tally } from "../metrics/tally.js";
import { isRoster, type Subject } from "../scenario/subject.js";
import { type Score, scoreOf } from "./lead.js";
import { namesOf, pairsOf, scoresOf } from "./roster-table.js";
import type { Sample } from "./samples.js";

const MOSTLY = 0.5;
const MOST_NAMED = 5;
/** A rise in a fight's undecided share that luck does not explain, even in a few hundred trials. */
const LEAP = 0.25;

function undecided({ wins, losses, trials }: Score): number {
  return 1 - (wins + losses) / trials;
}

/** Of some fights, each with the names of the two who meet in it. */
export function warnOfStalls(fights: readonly (readonly [names: readonly string[], score: Score])[]): Warning[] {
  const stalled = fights.flatMap(([names, score]) => when(undecided(score) > MOSTLY, names.join(" against ")));
  const message = `Most fights end in a draw or a timeout for ${joinWords(stalled, MOST_NAMED)}. Each counts as half a win.`;
  return when(stalled.length > 0, { kind: "timeouts", message });
}

/** With `twins`, the sample also has each build against itself. A scenario needs none, since its win rates show a stall. */
export function rosterStalls(subject: Subject, sample: Sample, twins = false): Warning[] {
  if (!isRoster(subject)) return [];
  const [names, scores] = [namesOf(subject), scoresOf(subject, pairsOf(subject, twins), sample)];
  return warnOfStalls(pairsOf(subject).map(([row, column]) => [[names[row], names[column]], scores[row][column]]));
}

/** Whether a variant leaves far more of some fight undecided than the base does. */
export function stallsMore(base: Sample, variant: Sample): boolean {
  const share = (tally: Tally): number => undecided(scoreOf(tally));
  return variant.some((tally, job) => share(tally) - share(base[job]) > LEAP);
}
