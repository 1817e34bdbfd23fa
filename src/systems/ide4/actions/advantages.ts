/** Actions that give an advantage to a later check, or shake the enemy. */

import type { z } from "zod";
import { Aim } from "../../../kernel/model.js";
import { choice } from "../../../kernel/schemas.js";
import type { Prepared } from "../action.js";
import { type Action, ENERGY, enemiesOf } from "../action.js";
import type { Check } from "../compile/kit.js";
import { bonusOf } from "../compile/rulebook.js";
import { cost } from "../data/rules.js";
import { setHelp } from "../play/changes.js";
import { checked, plainCheck } from "../play/checks.js";
import * as tell from "../play/tell.js";
import { Bonus, has, Outcome } from "../terms.js";

const BONUS: z.ZodRawShape = { bonus: choice(["difficulty", "reroll"]).describe("what it gives.") };

/** Apart from its lenses, all that matters is whether it succeeds. */
function outcomeMeanings({ lensed }: Check): (outcome: Outcome) => number {
  return (outcome) => (has(lensed, outcome) ? outcome : outcome >= Outcome.Success ? -1 : -2);
}

export const manoeuvre: Action<{ readonly check: Check; readonly bonus: Bonus }> = {
  name: "manoeuvre",
  description: "One check. A success or a triumph gives the next attack an advantage.",
  aim: "enemy",
  costs: { manoeuvre: cost(1, "reading", "a manoeuvre, apart from the attack after it,") },
  options: { ...BONUS, ...ENERGY },
  prepare: ({ entry }, { book, kit }) => ({
    means: {
      check: kit.check("manoeuvre"),
      bonus: bonusOf((entry.bonus as "reroll") ?? book.rules.advantage.manoeuvre),
    },
  }),
  isLegal: (self) => self.manoeuvre === Bonus.None,
  perform(self, enemy, { means: { check, bonus }, energy }): void {
    if (!self.fight.book.hearsChecks) self.fight.chance.expect?.(outcomeMeanings(check));
    const outcome = plainCheck(self, check, energy);
    if (outcome >= Outcome.Success) self.manoeuvre = bonus;
    if (outcome >= Outcome.Success && self.fight.narrator) tell.bonus(self, bonus, "attack");
    checked(self, enemy, check, outcome);
  },
  tell: () => "manoeuvres",
  restsOn(run, profile, { means, entry }, wasTaken): void {
    if (!wasTaken) return;
    run.ownCheck(profile, means.check);
    run.add(true, "turn");
    run.add(entry.bonus === undefined, "advantage.manoeuvre");
    run.manoeuvres.add(means.bonus);
  },
  tries: ({ book }) => [{}, { bonus: book.rules.advantage.manoeuvre === "reroll" ? "difficulty" : "reroll" }],
};

export const help: Action<Bonus> = {
  name: "help",
  description: "An ally's next attack or defence gets an advantage, unless the helper is hurt first.",
  aim: "ally",
  costs: { help: cost(0, "assumed", "helping an ally") },
  options: BONUS,
  accepts: (self, ally) => ally !== self,
  prepare({ entry, aim, path }, { book }): Prepared<Bonus> {
    if (aim === Aim.Self)
      book.context.complain(
        [...path, "target"],
        "help goes to another on its own side: weakest_ally, or an ally's name.",
      );
    return { means: bonusOf((entry.bonus as "reroll") ?? book.rules.advantage.help) };
  },
  obstacle: (_means, { book, listed }) => (book.context.sizes[listed.side] > 1 ? undefined : "It has no ally to help."),
  perform(self, ally, { means }): void {
    setHelp(self, ally, means);
    if (self.fight.narrator !== undefined) tell.bonus(ally, means, "attack or defence");
  },
  tell: (_self, target) => `helps ${target.name}`,
  restsOn(run, _profile, { means, entry }, wasTaken): void {
    if (!wasTaken) return;
    run.follow(true, "single_help");
    run.add(entry.bonus === undefined, "advantage.help");
    // Two helpers are two sources.
    run.advantages.push(means, means);
  },
};

export const intimidate: Action<Check> = {
  name: "intimidate",
  description: "One check against a target with `morale`. A success or a triumph makes it test its morale.",
  aim: "enemy",
  costs: { intimidate: cost(0, "assumed", "intimidation") },
  options: ENERGY,
  prepare: (_draft, { kit }) => ({ means: kit.check("intimidate") }),
  obstacle: (_means, profile, compiled) =>
    enemiesOf(profile, compiled).some(({ morale }) => morale)
      ? undefined
      : "No enemy has `morale`, so none can be intimidated.",
  isLegal: (_self, target) => target.profile.morale !== undefined,
  perform(self, target, { means: check, energy }): void {
    const outcome = plainCheck(self, check, energy);
    if (outcome >= Outcome.Success) {
      target.intimidated = true;
      self.fight.narrator?.detail("intimidated", target, `${target.name} is shaken, and must test morale`);
    }
    checked(self, target, check, outcome);
  },
  tell: (_self, target) => `tries to intimidate ${target.name}`,
  restsOn(run, profile, { means }, wasTaken): void {
    if (wasTaken) run.ownCheck(profile, means);
    run.follow(wasTaken, "intimidation");
  },
};
