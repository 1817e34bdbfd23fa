import { type Action, ENERGY } from "../action.js";
import type { Check } from "../compile/kit.js";
import { cost } from "../data/rules.js";
import { checked, plainCheck } from "../play/checks.js";
import { enemyFor } from "../play/morale.js";
import { Outcome } from "../terms.js";

export const order: Action<Check> = {
  name: "order",
  description: "One check for an ally who is broken or intimidated. A success or a triumph makes it fight on.",
  aim: "ally",
  yields: true,
  costs: { order: cost(0, "assumed", "giving an order") },
  checks: { order: ["assumed", ["valour", "composure"], ["leadership"], 4, "an order"] },
  procedures: { rally: ["assumed", "An order that succeeds rallies one ally who is broken or intimidated."] },
  options: ENERGY,
  prepare: (_draft, { kit }) => ({ means: kit.check("order") }),
  obstacle: (_means, { listed, entry }, { profiles }) =>
    profiles.some(
      (ally) => ally.morale && ally.listed.side === listed.side && (ally.entry !== entry || listed.count > 1),
    )
      ? undefined
      : "No ally has `morale`, so none needs an order.",
  accepts: (self, ally) => ally !== self && (ally.broken || ally.intimidated),
  perform(self, ally, { means: check, energy }): void {
    const outcome = plainCheck(self, check, energy);
    if (outcome >= Outcome.Success) {
      ally.broken = ally.intimidated = false;
      self.fight.narrator?.detail("rallied", ally, `${ally.name} obeys, and fights on`);
    }
    checked(self, enemyFor(self, check), check, outcome);
  },
  tell: (_self, ally) => `orders ${ally.name} to stand`,
  restsOn(run, profile, { means }, wasTaken): void {
    if (wasTaken) run.ownCheck(profile, means);
    run.add(wasTaken, "rally");
  },
};
