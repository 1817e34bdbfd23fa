import type { Complain, Game, RuleSystem } from "../../kernel/contract.js";
import type { Scoreboard } from "../../kernel/counts.js";
import type { Fight } from "../../kernel/fight.js";
import { likelyCause } from "./advice/causes.js";
import { Evidence } from "./advice/evidence.js";
import { repertoire } from "./advice/repertoire.js";
import { rulesUsed } from "./advice/rules-used.js";
import { sheetNumbers } from "./advice/sheet-numbers.js";
import { compileModel } from "./compile/model.js";
import { PRESETS } from "./data/presets.js";
import { PROCEDURES } from "./data/procedures.js";
import { RULES, type Rules } from "./data/rules.js";
import {
  completeSheet,
  FIELD_DEFAULTS,
  FIELD_SCHEMA,
  type Field,
  type Ide4Setup,
  SHEET_SCHEMA,
  type Sheet,
} from "./data/sheet.js";
import { STARTER } from "./data/starter.js";
import { Arena } from "./play/arena.js";
import { Duel } from "./play/duel.js";
import { Ide4Fight } from "./play/fight.js";
import { Routines, suitsRoutines } from "./play/routines.js";
import { ACTIONS } from "./terms.js";

function compile(setup: Ide4Setup, scoreboard: Scoreboard, complain: Complain): Game {
  const model = compileModel(setup, scoreboard, complain);
  let routines: readonly Routines[] | undefined;
  return {
    entries: model.profiles.map(({ maxHp, maxStamina, lines, preset }) => ({
      hpLimit: maxHp,
      gaugeLimits: [maxStamina],
      policy: lines.map(({ entry }) => entry),
      preset,
    })),
    lastSpecialRound: Math.max(...model.profiles.map((profile) => profile.lastSpecialRound)),
    createFight(chance, counters, observer): Fight {
      const arena = new Arena(model, chance, counters, observer);
      if (observer || !suitsRoutines(model)) return new Ide4Fight(arena);
      routines ??= model.profiles.map(() => new Routines(model, counters));
      return new Duel(arena, routines, setup.maxRounds);
    },
    rulesUsed: (observed) => rulesUsed(new Evidence(model, observed)),
    likelyCause: (symptom, observed) => likelyCause(new Evidence(model, observed), symptom),
  };
}

export const ide4: RuleSystem<Rules, Field, Sheet> = {
  id: "ide4",
  title: "IDE4",
  caveat: "This rests on assumed rules: the combat chapter does not give IDE4's d100 table, damage or hit points.",
  rules: RULES,
  procedures: PROCEDURES,
  fieldSchema: FIELD_SCHEMA,
  fieldDefaults: FIELD_DEFAULTS,
  sheetSchema: SHEET_SCHEMA,
  actions: ACTIONS,
  presets: PRESETS,
  gauges: [{ name: "stamina", label: "Stamina" }],
  starter: STARTER,
  bestiary: () => [],
  completeSheet,
  sheetNumbers,
  repertoire,
  compile,
};
