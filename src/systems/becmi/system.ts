import { foldKeyword } from "../../diagnostics/names.js";
import type { Complain, Game, RuleSystem } from "../../kernel/contract.js";
import type { Scoreboard } from "../../kernel/counts.js";
import { likelyCause } from "./advice/causes.js";
import { repertoire } from "./advice/repertoire.js";
import { rulesUsed } from "./advice/rules-used.js";
import { sheetNumbers } from "./advice/sheet-numbers.js";
import { compileEncounter, type Encounter } from "./compile/encounter.js";
import { completeSheet } from "./compile/stats.js";
import { PROCEDURES } from "./data/procedures.js";
import { RULES, type Rules } from "./data/rules.js";
import { Battle } from "./play/battle.js";
import { PRESETS } from "./presets.js";
import {
  ACTIONS,
  type BecmiSetup,
  FIELD_DEFAULTS,
  FIELD_SCHEMA,
  type Field,
  SHEET_SCHEMA,
  type Sheet,
} from "./sheet.js";
import { STARTER } from "./starter.js";

/** The side called party or, failing that, the first with a character in it. */
function partyOf({ camps }: Encounter): 0 | 1 | undefined {
  const sides = [0, 1] as const;
  return (
    sides.find((side) => foldKeyword(camps[side].name) === "party") ??
    sides.find((side) => camps[side].entries.some(({ stats }) => stats.characterClass))
  );
}

function compile(setup: BecmiSetup, scoreboard: Scoreboard, complain: Complain): Game {
  const encounter = compileEncounter(setup, scoreboard, complain);
  const orders = encounter.entries.flatMap(({ tactics }) => tactics.orders);
  return {
    entries: encounter.entries.map(({ profile, list }) => ({
      hpLimit: profile.hpLimit,
      gaugeLimits: [],
      policy: list.lines.map(({ entry }) => entry),
      preset: list.preset,
    })),
    lastSpecialRound: orders.reduce((last, { condition }) => Math.max(last, condition?.lastSpecialRound ?? 0), 0),
    party: partyOf(encounter),
    createFight: (chance, counters, observer) => new Battle(encounter, chance, counters, observer),
    rulesUsed: (observed) => rulesUsed(encounter, observed),
    likelyCause: (symptom, observed) => likelyCause(encounter, symptom, observed),
  };
}

export const becmi: RuleSystem<Rules, Field, Sheet> = {
  id: "becmi",
  title: "BECMI D&D",
  caveat:
    "This rests on some assumed rules: the chapter leaves positions, tactics and several rulings to the game master.",
  rules: RULES,
  procedures: PROCEDURES,
  fieldSchema: FIELD_SCHEMA,
  fieldDefaults: FIELD_DEFAULTS,
  sheetSchema: SHEET_SCHEMA,
  actions: ACTIONS,
  presets: PRESETS,
  gauges: [],
  starter: STARTER,
  bestiary: (rules) => Object.keys(rules.bestiary),
  completeSheet,
  sheetNumbers,
  repertoire,
  compile,
};
