import { isWithin, leaves } from "../../diagnostics/data.js";
import type { Combatant } from "../../kernel/contract.js";
import type { FightKeys } from "../../kernel/setup.js";
import { joinWords, when } from "../../kernel/words.js";
import { shapesOf } from "../../scenario/keys.js";
import { playedSheet } from "../../scenario/paths.js";
import type { Subject } from "../../scenario/subject.js";
import { isRoster, sheetsOf } from "../../scenario/subject.js";
import { systemOf } from "../../systems/registry.js";
import type { Files } from "../files.js";
import { type Control, controlFor, inWords } from "./control.js";
import { type Difference, listDifferences } from "./differences.js";
import { combatantNames, fightNames, type Group, groupsOf, sampleFight, sheetPath } from "./groups.js";
import { readFiles, subjectIn } from "./reading.js";

/** The controls of one combatant, of the fight as a whole, or of one section of the rules. */
export interface Card {
  readonly title: string;
  /** What all its controls' paths start with, if they share a start. */
  readonly path?: string;
  /** Beside the title: who is met in a fight, or in which fights a combatant is. */
  readonly note?: string;
  readonly controls: readonly Control[];
  /** Those that are seldom wanted. */
  readonly more: readonly Control[];
}

export interface SideCards {
  /** Undefined for a roster. */
  readonly name?: string;
  readonly cards: readonly Card[];
  /** Listed combatants past those that get a card. */
  readonly leftOut: number;
}

export interface ControlSet {
  /** The fight's. */
  readonly name: string;
  readonly fight: Card;
  /** Of an adventure. */
  readonly fights: readonly Card[];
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
const MOST_NAMED = 3;
/** Steps, tables and priority lists are written in the editor. */
const WRITTEN_RULE = /^(tables|presets)\.|^(traits|actions)\.[^.]+\.(on_|do\b)|\.description$/;
/** Every game has these. */
const COMMON_SHEET_KEYS = ["count", "policy", "hp"];

/** A round number moves in round steps: 40 by 10, and 100,000 by 10,000. */
function roundStep(value: unknown): number | undefined {
  return typeof value === "number" && value >= 20 && value % 10 === 0
    ? 10 ** (String(value / 2).length - 1)
    : undefined;
}

function fightCard(subject: Subject, layout: Subject): Card {
  const { fieldSchema, fieldDefaults } = systemOf(subject);
  const values = new Map<string, unknown>([
    ...leaves(layout.field),
    ["max_rounds", layout.maxRounds],
    ["trials", layout.trials],
  ]);
  const defaults = new Map(leaves(fieldDefaults));
  const own = [...leaves(layout.field)].filter(([path, value]) => String(value) !== String(defaults.get(path)));
  const keys = Object.keys(fieldSchema.shape);
  const all = [...new Set([...keys, ...values.keys(), "seed"])].flatMap((path) =>
    controlFor(subject, layout, path, path, roundStep(values.get(path))),
  );
  const isMain = ({ path }: Control): boolean => path === keys[0] || own.some(([key]) => key === path);
  return {
    title: subject.fights ? "Every fight" : "The fight",
    controls: all.filter(isMain),
    more: all.filter((one) => !isMain(one)),
  };
}

/** The keys of one of several fights. Each shows the scenario's own value until it is given another. */
function ownFightCard(subject: Subject, layout: Subject, own: FightKeys): Card {
  const path = `fights.${own.name}`;
  const { fieldSchema } = systemOf(subject);
  const values = new Map<string, unknown>(leaves({ ...layout.field, max_rounds: layout.maxRounds, ...own }));
  const keys = [...new Set([...Object.keys(fieldSchema.shape), ...values.keys(), "rest"])].filter(
    (key) => key !== "name",
  );
  const isMain = (key: string): boolean => key === keys[0] || Object.hasOwn(own, key.split(".")[0]);
  const controlsFor = (some: readonly string[]): Control[] =>
    some.flatMap((key) => controlFor(subject, layout, `${path}.${key}`, key, roundStep(values.get(key))));
  const met = groupsOf(subject)[1].sheets.filter(({ fight }) => fight?.includes(own.name) ?? true);
  return {
    title: own.name,
    path,
    note: joinWords(
      met.map(({ name }) => name),
      MOST_NAMED,
    ),
    controls: controlsFor(keys.filter(isMain)),
    more: controlsFor(keys.filter((key) => !isMain(key))),
  };
}

function playedKeys(subject: Subject, sheet: Combatant): string[] {
  return Array.from(leaves(playedSheet(subject, sheet)), ([key]) => key);
}

/** Every key that the game's sheet may have, a mapping's by its parts. */
function schemaKeys(subject: Subject): string[] {
  return [...shapesOf(systemOf(subject)).sheet.keys].flatMap(([key, shape]) =>
    shape.kind === "object" ? Array.from(shape.keys.keys(), (inner) => `${key}.${inner}`) : key,
  );
}

function combatantCard(subject: Subject, layout: Subject, group: Group, sheet: Combatant): Card {
  const system = systemOf(layout);
  const entry = combatantNames(layout).indexOf(sheet.name);
  const own = sheetsOf(layout)[entry].sheet;
  const numbers = system.sheetNumbers(sampleFight(layout, entry), isRoster(layout) ? 0 : entry);
  const steps = new Map(numbers.map((number) => [number.path, number.step]));
  const lists = Object.entries(system.completeSheet(own, layout.rules)).flatMap(([key, value]) =>
    Array.isArray(value) && value.length > 0 ? key : [],
  );
  const designed = [
    ...Object.keys(layout.rules.stats ?? {}),
    ...when(
      layout.ownRules.some((path) => isWithin(path, "traits")),
      "traits",
    ),
    ...when(layout.fights, "fight"),
  ];
  const main = new Set([...steps.keys(), ...COMMON_SHEET_KEYS, ...Object.keys(own), ...lists, ...designed]);
  const rest = new Set([...playedKeys(layout, own), ...schemaKeys(subject), ...playedKeys(subject, sheet)]);
  const controlsFor = (keys: readonly string[]): Control[] =>
    keys.flatMap((key) => {
      // A name has a button of its own, and only the bestiary's entries are left in `from` to choose among.
      if (key === "name" || (key === "from" && sheet.from === undefined)) return [];
      if (key === "fight" && !subject.fights) return [];
      const label = steps.has(key) ? key.replace(/^[^.]+\.(?=\D)/, "") : key;
      return controlFor(subject, layout, `${sheetPath(group, sheet)}.${key}`, label, steps.get(key));
    });
  const note = sheet.fight && joinWords(sheet.fight, MOST_NAMED);
  const more = [...rest].filter((key) => !main.has(key));
  return {
    title: sheet.name,
    path: sheetPath(group, sheet),
    note,
    controls: controlsFor([...main]),
    more: controlsFor(more),
  };
}

/** The rules that the fight uses, and those that the designer has set, by the first key of their paths. */
function ruleCards(subject: Subject, layout: Subject, rulesUsed: readonly string[]): Card[] {
  const ledger = new Map(systemOf(subject).rules.ledger.map((entry) => [entry.path, entry]));
  const own = [...layout.ownRules, ...subject.ownRules];
  const wanted = new Set([...rulesUsed, ...own]);
  // They are what a designer tunes, so they come first.
  const cards = new Map<string, Control[]>([["numbers", []]]);
  for (const path of new Set([...ledger.keys(), ...own])) {
    if (!wanted.has(path) || WRITTEN_RULE.test(path)) continue;
    const [section, ...rest] = path.split(".");
    const entry = ledger.get(path);
    const isOwn = subject.ownRules.some((set) => isWithin(path, set) || isWithin(set, path));
    for (const control of controlFor(subject, layout, `rules.${path}`, rest.join(".") || section)) {
      const mark = entry && !isOwn ? entry.mark : "yours";
      const description = entry?.meaning ?? control.description;
      cards.set(section, [...(cards.get(section) ?? []), { ...control, mark, description }]);
    }
  }
  return [...cards]
    .filter(([, controls]) => controls.length > 0)
    .map(([section, controls]) => ({
      title: inWords(section),
      path: `rules.${section}`,
      controls,
      more: [],
    }));
}

export async function listControls({ files, rulesUsed, ...earlier }: ControlsWanted): Promise<ControlSet> {
  const subject = await subjectIn(files);
  const { subject: original } = await readFiles(earlier.original);
  const { subject: before } = await readFiles(earlier.layout);
  const cast = (one: Subject): string => JSON.stringify([isRoster(one), combatantNames(one), fightNames(one)]);
  const layout = before && cast(before) === cast(subject) ? before : subject;
  return {
    name: subject.name,
    fight: fightCard(subject, layout),
    fights: (layout.fights ?? []).map((own) => ownFightCard(subject, layout, own)),
    sides: groupsOf(subject).map((group) => ({
      name: group.name,
      cards: group.sheets.slice(0, MOST_CARDS_A_SIDE).map((sheet) => combatantCard(subject, layout, group, sheet)),
      leftOut: Math.max(0, group.sheets.length - MOST_CARDS_A_SIDE),
    })),
    rules: ruleCards(subject, layout, rulesUsed),
    differences: original ? listDifferences(original, subject) : [],
  };
}
