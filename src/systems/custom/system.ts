import type { RuleSystem } from "../../kernel/contract.js";
import { defineSystem } from "../../kernel/system.js";
import { compileGame, EVERY_ACTION } from "./compile.js";
import { RULES, type Rules } from "./rules.js";
import { completeSheet, FIELD_SCHEMA, type Field, type Sheet, sheetKeys, sheetNumbers } from "./sheet.js";
import { STARTER } from "./starter.js";

export const custom: RuleSystem<Rules, Field, Sheet> = defineSystem({
  id: "custom",
  title: "A game of your own",
  titleOf: ({ title }) => title,
  caveat: "This rests on the rules as they are written in your files.",
  rules: RULES,
  essentials: { stats: ["hp"] },
  procedures: [],
  fieldSchema: FIELD_SCHEMA,
  fieldDefaults: { distance: 0 },
  sheetKeys,
  actions: [],
  presets: ({ actions }) => ({
    [EVERY_ACTION]: {
      description: "Every action, in the order written.",
      policy: Object.keys(actions).map((name) => ({ do: name })),
    },
  }),
  gauges: [],
  starter: STARTER,
  completeSheet,
  sheetNumbers,
  compile: compileGame,
});
