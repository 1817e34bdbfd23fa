import { unknownName } from "../../../diagnostics/names.js";
import { keyword } from "../../../kernel/schemas.js";
import { signed, spoken } from "../../../kernel/words.js";
import type { Prepared } from "../action.js";
import { type Action, ENERGY } from "../action.js";
import type { Check } from "../compile/kit.js";
import { completeCheck, isOurCheck } from "../data/checks.js";
import { cost, type Rules } from "../data/rules.js";
import { spendHelp } from "../play/changes.js";
import { checked, rollCheck } from "../play/checks.js";
import { assessDefence } from "../play/difficulty.js";
import { Account } from "../play/tell.js";
import { DEFENCES, Distance } from "../terms.js";

/** Our three ways to defend, and any check that the designer has added. */
function defencesOf({ checks }: Rules): string[] {
  return [...DEFENCES, ...Object.keys(checks).filter((name) => !isOurCheck(checks, name))];
}

export const defend: Action<{ readonly check: Check; readonly holdId: number }, Check> = {
  name: "defend",
  description:
    "One check, whose outcome makes melee attacks on it harder or easier until its next turn. Not in a clinch.",
  aim: "enemy",
  costs: {
    stance: cost(1, "assumed", "a stance"),
    dodge: cost(0, "assumed", "a dodge"),
    parry: cost(0, "assumed", "a parry"),
  },
  options: { with: keyword().describe("dodge, stance, parry or a check of your own."), ...ENERGY },
  prepare(
    { entry, path },
    { book: { context, rules }, kit },
  ): Prepared<{ readonly check: Check; readonly holdId: number }> {
    const [typed, known] = [String(entry.with ?? DEFENCES[0]), defencesOf(rules)];
    if (!known.includes(typed)) context.complain([...path, "with"], unknownName("defence", typed, known));
    const name = known.includes(typed) ? typed : DEFENCES[0];
    const { kind, cost: own } = completeCheck(rules.checks, name);
    const holdId =
      [name, kind].includes("stance") && rules.defence.stance_holds ? context.system.actions.indexOf("hold") : -1;
    const ours = [name, kind].find((one) => DEFENCES.some((defence) => defence === one));
    return {
      means: { check: kit.check(name), holdId },
      cost: own ?? (ours ? rules.stamina.cost[ours] : 0),
    };
  },
  isLegal: (self) => self.enemiesAt[Distance.Clinch] === 0,
  settle: (_self, _target, { means }) => means.check,
  perform(self, enemy, { means: { check, holdId }, energy }): void {
    const { book, counts, counted, narrator } = self.fight;
    const account = narrator && new Account();
    const { sum, rerolls, helped } = assessDefence(self, check, account?.terms);
    const outcome = rollCheck(self, check, sum, rerolls, energy, account);
    if (helped) counts.add(counted.help_used, 1);
    spendHelp(self);
    self.defence = book.defenceEffects[outcome];
    self.defenceSeries = Math.min(book.seriesMax, self.defenceSeries + book.seriesStep);
    if (holdId >= 0 && !self.effects.forbids[holdId]) self.holding = true;
    const { name, defence, holding } = self;
    narrator?.detail(
      "defence",
      self,
      `Melee attacks on ${name} are at ${signed(defence)}${holding ? ", and the stance holds enemies off" : ""}`,
      { effect: defence, holding },
    );
    checked(self, enemy, check, outcome);
  },
  tell: (_self, _target, { means }) => `defends (${spoken(String(means))})`,
  restsOn(run, profile, { means: { check }, mustPay }, wasTaken): void {
    const names = [check.name, completeCheck(profile.book.rules.checks, check.name).kind];
    run.add(mustPay || wasTaken, ...names.map((name) => `stamina.cost.${name}`));
    if (!wasTaken) return;
    run.ownCheck(profile, check);
    run.add(names.includes("stance"), "defence.stance_holds");
    run.add(true, "defence.effect", "defence.ceiling", "series.step", "series.max", "series.defence_cleared_by");
  },
  tries: (_profile, { book }) => defencesOf(book.rules).map((name) => ({ with: name })),
};
