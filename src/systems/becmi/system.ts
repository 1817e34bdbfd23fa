import type { RuleSystem } from "../../kernel/contract.js";
import { BUILT_IN } from "../../kernel/ledger.js";
import { defineSystem, entryOptions } from "../../kernel/system.js";
import { scaleOf } from "../../language/vocabulary.js";
import { ACTIONS } from "./actions/list.js";
import { sheetNumbers } from "./advice/sheet-numbers.js";
import { compileGame } from "./compile/game.js";
import { completeSheet } from "./compile/stats.js";
import { PRESETS } from "./data/presets.js";
import { PROCEDURES } from "./data/procedures.js";
import type { Rules } from "./data/rules.js";
import { declareRules } from "./data/rules.js";
import type { Field, Sheet } from "./data/sheet.js";
import { FIELD_DEFAULTS, FIELD_SCHEMA, SHEET_KEYS } from "./data/sheet.js";
import { STARTER } from "./data/starter.js";
import { eventsOf } from "./events.js";
import { printedForms } from "./printed/forms.js";

type System = RuleSystem<Rules, Field, Sheet>;

/** Print names powers, so each set of rules has a reader of its own. */
function withPrinted(system: System, rules: Rules): System {
  if (system.printed) return system;
  const { withRules } = system;
  return Object.assign(system, {
    printed: printedForms(rules),
    withRules: (other: Rules) => withPrinted(withRules(other), other),
  });
}

const plain: System = defineSystem({
  id: "becmi",
  title: "BECMI D&D",
  caveat:
    "This rests on some assumed rules: the chapter leaves positions, tactics and several rulings to the game master.",
  rules: declareRules(ACTIONS, {
    events: eventsOf(scaleOf("kind", [])),
    entry: entryOptions(ACTIONS),
    trait: BUILT_IN,
    action: BUILT_IN,
  }),
  essentials: { armour: ["none"], weapons: ["unarmed"], classes: ["fighter", "normal_man"] },
  procedures: PROCEDURES,
  fieldSchema: FIELD_SCHEMA,
  fieldDefaults: FIELD_DEFAULTS,
  sheetKeys: () => SHEET_KEYS,
  actions: ACTIONS,
  presets: () => PRESETS,
  gauges: [],
  starter: STARTER,
  bestiary: (rules) => Object.keys(rules.bestiary),
  completeSheet,
  sheetNumbers,
  compile: compileGame,
});

export const becmi = withPrinted(plain, plain.rules.defaults);
