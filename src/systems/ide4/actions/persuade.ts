import { leaveNow } from "../../../kernel/effects.js";
import { Status } from "../../../kernel/fight.js";
import { fieldsOf, type Values } from "../../../kernel/state.js";
import { type Action, ENERGY, enemiesOf } from "../action.js";
import type { Check } from "../compile/kit.js";
import { cost } from "../data/rules.js";
import { checked, overcomes, plainCheck } from "../play/checks.js";
import { isInTrouble } from "../play/morale.js";
import type { Member } from "../state.js";

const state = { refused: fieldsOf().flag({ meaning: "It has been asked to surrender, and will not listen again." }) };
type Listener = Member & Values<typeof state>;

export const persuade: Action<Check> = {
  name: "persuade",
  description:
    "An opposed check against the `morale` of an enemy who is broken, or for whom any morale trigger holds. If it wins, that enemy surrenders. Each listens once.",
  aim: "enemy",
  yields: true,
  state,
  costs: { persuade: cost(0, "assumed", "talking an enemy into surrender") },
  checks: { persuade: ["assumed", ["composure", "valour"], ["persuasion"], 4, "talking an enemy into surrender"] },
  procedures: {
    persuasion: ["assumed", "An enemy in trouble surrenders if persuasion wins against its morale. It listens once."],
  },
  options: ENERGY,
  prepare: (_draft, { kit }) => ({ means: kit.check("persuade") }),
  obstacle: (_means, profile, compiled) =>
    enemiesOf(profile, compiled).some(({ morale }) => morale)
      ? undefined
      : "No enemy has `morale`, so none would surrender.",
  accepts: (_self, enemy: Listener) => enemy.profile.morale !== undefined && !enemy.refused && isInTrouble(enemy),
  perform(self, enemy: Listener, { means: check, energy }): void {
    const outcome = plainCheck(self, check, energy);
    enemy.refused = !overcomes(outcome, enemy, enemy.profile.morale as Check);
    if (enemy.refused) self.fight.narrator?.detail("refused", enemy, `${enemy.name} refuses`);
    else leaveNow(enemy, Status.Surrendered);
    checked(self, enemy, check, outcome);
  },
  tell: (_self, enemy) => `calls on ${enemy.name} to surrender`,
  restsOn(run, profile, _line, wasTaken): void {
    run.add(true, "persuasion");
    if (wasTaken) run.contest(profile, "persuade", "morale");
  },
};
