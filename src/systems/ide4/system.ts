import type { RuleSystem } from "../../kernel/contract.js";
import { procedures } from "../../kernel/ledger.js";
import { defineSystem, entryOptions } from "../../kernel/system.js";
import { scaleOf } from "../../language/vocabulary.js";
import { ACTIONS } from "./actions/list.js";
import { sheetNumbers } from "./advice/sheet-numbers.js";
import { compileGame } from "./compile/game.js";
import { CHECK_NAMES } from "./data/checks.js";
import { PRESETS } from "./data/presets.js";
import { PROCEDURES } from "./data/procedures.js";
import { declareRules, gathered, type Rules } from "./data/rules.js";
import { completeSheet, FIELD_DEFAULTS, FIELD_SCHEMA, type Field, SHEET_KEYS, type Sheet } from "./data/sheet.js";
import { STARTER } from "./data/starter.js";
import { eventsOf } from "./events.js";
import { UNARMED } from "./terms.js";

export const ide4: RuleSystem<Rules, Field, Sheet> = defineSystem({
  id: "ide4",
  title: "IDE4",
  caveat: "This rests on assumed rules: the combat chapter does not give IDE4's d100 table, damage or hit points.",
  rules: declareRules(ACTIONS, { events: eventsOf(scaleOf("check", [])), entry: entryOptions(ACTIONS) }),
  essentials: { checks: [...CHECK_NAMES, ...Object.keys(gathered(ACTIONS, "checks"))], weapons: [UNARMED] },
  procedures: procedures({ ...PROCEDURES, ...gathered(ACTIONS, "procedures") }),
  fieldSchema: FIELD_SCHEMA,
  fieldDefaults: FIELD_DEFAULTS,
  sheetKeys: () => SHEET_KEYS,
  actions: ACTIONS,
  presets: () => PRESETS,
  gauges: [{ name: "stamina", label: "Stamina" }],
  starter: STARTER,
  completeSheet,
  sheetNumbers,
  compile: compileGame,
});
