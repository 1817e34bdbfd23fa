import { isWithin, leaves } from "../../diagnostics/data.js";
import type { Combatant } from "../../kernel/contract.js";
import { shapesOf } from "../../scenario/keys.js";
import { playedSheet } from "../../scenario/paths.js";
import type { Scenario } from "../../scenario/scenario.js";
import { sheetsOf } from "../../scenario/subject.js";
import { systemOf } from "../../systems/registry.js";
import type { Files } from "../files.js";
import { type Control, controlFor, inWords } from "./control.js";
import { type Difference, listDifferences } from "./differences.js";
import { combatantNames, type Group, groupsOf, sheetPath } from "./groups.js";
import { readFiles, scenarioIn } from "./reading.js";

/** The controls of one combatant, of the fight as a whole, or of one section of the rules. */
export interface Card {
  readonly title: string;
  readonly controls: readonly Control[];
  /** Those that are seldom wanted. */
  readonly more: readonly Control[];
}

export interface SideCards {
  readonly name: string;
  readonly cards: readonly Card[];
  /** Listed combatants past those that get a card. */
  readonly leftOut: number;
}

export interface ControlSet {
  /** The fight's. */
  readonly name: string;
  readonly fight: Card;
  readonly sides: readonly SideCards[];
  readonly rules: readonly Card[];
  /** From the scenario as it came. */
  readonly differences: readonly Difference[];
}

export interface ControlsWanted {
  readonly files: Files;
  /** The files before the controls' latest run of changes. It decides their places, so that using one moves none. */
  readonly layout: Files;
  readonly original: Files;
  readonly rulesUsed: readonly string[];
}

const MOST_CARDS_A_SIDE = 20;
/** Every game has these. */
const COMMON_SHEET_KEYS = ["count", "policy", "hp"];

/** A round number moves in round steps: 40 by 10, and 100,000 by 10,000. */
function roundStep(value: unknown): number | undefined {
  return typeof value === "number" && value >= 20 && value % 10 === 0
    ? 10 ** (String(value / 2).length - 1)
    : undefined;
}

function fightCard(scenario: Scenario, layout: Scenario): Card {
  const { fieldSchema, fieldDefaults } = systemOf(scenario);
  const values = new Map<string, unknown>([
    ...leaves(layout.field),
    ["max_rounds", layout.maxRounds],
    ["trials", layout.trials],
  ]);
  const defaults = new Map(leaves(fieldDefaults));
  const own = [...leaves(layout.field)].filter(([path, value]) => String(value) !== String(defaults.get(path)));
  const keys = Object.keys(fieldSchema.shape);
  const all = [...new Set([...keys, ...values.keys(), "seed"])].flatMap((path) =>
    controlFor(scenario, layout, path, path, roundStep(values.get(path))),
  );
  const isMain = ({ path }: Control): boolean => path === keys[0] || own.some(([key]) => key === path);
  return { title: "The fight", controls: all.filter(isMain), more: all.filter((one) => !isMain(one)) };
}

function playedKeys(scenario: Scenario, sheet: Combatant): string[] {
  return Array.from(leaves(playedSheet(scenario, sheet)), ([key]) => key);
}

/** Every key that the game's sheet may have, a mapping's by its parts. */
function schemaKeys(scenario: Scenario): string[] {
  return [...shapesOf(systemOf(scenario)).sheet.keys].flatMap(([key, shape]) =>
    shape.kind === "object" ? Array.from(shape.keys.keys(), (inner) => `${key}.${inner}`) : key,
  );
}

function combatantCard(scenario: Scenario, layout: Scenario, group: Group, sheet: Combatant): Card {
  const system = systemOf(layout);
  const entry = combatantNames(layout).indexOf(sheet.name);
  const own = sheetsOf(layout)[entry].sheet;
  const steps = new Map(system.sheetNumbers(layout, entry).map((number) => [number.path, number.step]));
  const lists = Object.entries(system.completeSheet(own, layout.rules)).flatMap(([key, value]) =>
    Array.isArray(value) && value.length > 0 ? key : [],
  );
  const main = new Set([...steps.keys(), ...COMMON_SHEET_KEYS, ...Object.keys(own), ...lists]);
  const rest = new Set([...playedKeys(layout, own), ...schemaKeys(scenario), ...playedKeys(scenario, sheet)]);
  const controlsFor = (keys: readonly string[]): Control[] =>
    keys.flatMap((key) => {
      // A name has a button of its own, and only the bestiary's entries are left in `from` to choose among.
      if (key === "name" || (key === "from" && sheet.from === undefined)) return [];
      const label = steps.has(key) ? key.replace(/^[^.]+\.(?=\D)/, "") : key;
      return controlFor(scenario, layout, `${sheetPath(group, sheet)}.${key}`, label, steps.get(key));
    });
  const more = [...rest].filter((key) => !main.has(key));
  return { title: sheet.name, controls: controlsFor([...main]), more: controlsFor(more) };
}

/** The rules that the fight uses, and those that the designer has set, by the first key of their paths. */
function ruleCards(scenario: Scenario, layout: Scenario, rulesUsed: readonly string[]): Card[] {
  const ledger = new Map(systemOf(scenario).rules.ledger.map((entry) => [entry.path, entry]));
  const own = [...layout.ownRules, ...scenario.ownRules];
  const wanted = new Set([...rulesUsed, ...own]);
  const cards = new Map<string, Control[]>();
  for (const path of new Set([...ledger.keys(), ...own])) {
    if (!wanted.has(path)) continue;
    const [section, ...rest] = path.split(".");
    const entry = ledger.get(path);
    const isOwn = scenario.ownRules.some((set) => isWithin(path, set) || isWithin(set, path));
    for (const control of controlFor(scenario, layout, `rules.${path}`, rest.join(".") || section)) {
      const mark = entry && !isOwn ? entry.mark : "yours";
      const description = entry?.meaning ?? control.description;
      cards.set(section, [...(cards.get(section) ?? []), { ...control, mark, description }]);
    }
  }
  return [...cards].map(([section, controls]) => ({ title: inWords(section), controls, more: [] }));
}

export async function listControls({ files, rulesUsed, ...earlier }: ControlsWanted): Promise<ControlSet> {
  const scenario = await scenarioIn(files);
  const { scenario: original } = await readFiles(earlier.original);
  const { scenario: before } = await readFiles(earlier.layout);
  const layout = before && String(combatantNames(before)) === String(combatantNames(scenario)) ? before : scenario;
  return {
    name: scenario.name,
    fight: fightCard(scenario, layout),
    sides: groupsOf(scenario).map((group) => ({
      name: group.name ?? "The roster",
      cards: group.sheets.slice(0, MOST_CARDS_A_SIDE).map((sheet) => combatantCard(scenario, layout, group, sheet)),
      leftOut: Math.max(0, group.sheets.length - MOST_CARDS_A_SIDE),
    })),
    rules: ruleCards(scenario, layout, rulesUsed),
    differences: original ? listDifferences(original, scenario) : [],
  };
}
