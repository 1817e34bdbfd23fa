/** When morale is tested, and the test itself. */

import { Status } from "../../../kernel/fight.js";
import { Aim } from "../../../kernel/model.js";
import { bestOf } from "../../../kernel/targets.js";
import { spoken } from "../../../kernel/words.js";
import type { Check } from "../compile/kit.js";
import type { Member } from "../state.js";
import { has, Outcome, TRIGGERS } from "../terms.js";
import { checked, plainCheck } from "./checks.js";
import { hasHeavyWound, isSurrounded } from "./difficulty.js";
import { sufferCounter } from "./strike.js";

export const TRIGGER_TESTS: Readonly<Record<(typeof TRIGGERS)[number], (self: Member) => boolean>> = {
  heavy_wound: hasHeavyWound,
  leader_lost: ({ allies }) => allies.leaderLost,
  surrounded: isSurrounded,
  outnumbered: ({ allies, enemies }) => enemies.standing.size > allies.standing.size,
  aim_lost: ({ allies }) => allies.aimLost,
};

/** The sheet's own trigger comes after ours. */
const TESTS = [
  ...TRIGGERS.map((trigger) => TRIGGER_TESTS[trigger]),
  (self: Member): boolean => Boolean(self.policy.ownTrigger?.(self, self)),
];

/** Whether any trigger holds, listed on its sheet or not. */
export function isInTrouble(self: Member): boolean {
  for (let trigger = 0; trigger < TESTS.length; trigger++) if (TESTS[trigger](self)) return true;
  return self.broken;
}

/** Whom the traits that hear of a check have as their target, if it has none. A lot is drawn only if it could matter. */
export function enemyFor(self: Member, { lensed }: Check): Member {
  const isHeard = lensed !== 0 || self.fight.book.hearsChecks;
  return (isHeard && bestOf(self, self.enemies.standing, Aim.Nearest)) || self;
}

function testMorale(self: Member, check: Check, cause: string): void {
  const { fight } = self;
  const { counts, counted, narrator } = fight;
  if (self.broken || self.status !== Status.Fighting || fight.over) return;
  counts.add(counted.morale_check, 1);
  narrator?.headline("morale", self, `${self.name} tests morale (${spoken(cause)})`, { cause });
  const outcome = plainCheck(self, check);
  if (outcome < Outcome.Partial) {
    self.broken = true;
    counts.add(counted.morale_broken, 1);
    narrator?.detail("morale_broken", self, `${self.name} breaks`);
  }
  checked(self, enemyFor(self, check), check, outcome);
  sufferCounter(self);
}

/** One check for each trigger that holds for the first time, and one if it was intimidated. */
export function checkMorale(self: Member, check: Check): void {
  const { triggers, sheet } = self.profile;
  for (let trigger = 0; trigger < TESTS.length; trigger++) {
    if (!has(triggers & ~self.tested, trigger) || !TESTS[trigger](self)) continue;
    self.tested |= 1 << trigger;
    testMorale(self, check, TRIGGERS[trigger] ?? sheet.morale?.when);
  }
  if (self.intimidated) testMorale(self, check, "intimidated");
  self.intimidated = false;
}
