import { z } from "zod";
import { type DataPath, isMapping, valueAt } from "../../diagnostics/data.js";
import { foldKeyword } from "../../diagnostics/names.js";
import { loosely } from "../../diagnostics/words.js";
import { metricsOf } from "../../experiments/focus.js";
import { ENEMY_TARGETS } from "../../kernel/common-rules.js";
import type { RuleSystem } from "../../kernel/contract.js";
import { fightsSchema } from "../../kernel/sheet.js";
import { COMMON_KEYS } from "../../scenario/keys.js";
import { innerShape } from "../../scenario/normalise.js";
import { TABLE_FILE } from "../../scenario/printed.js";
import { parseScenario } from "../../scenario/read.js";
import { blankFight } from "../../scenario/rule-file.js";
import {
  catalogueNamedAfter,
  isMappingShape,
  optionsOf,
  type Shape,
  type ShapeOf,
  shapeOf,
} from "../../scenario/shape.js";
import type { Subject } from "../../scenario/subject.js";
import { allSystems, systemOf } from "../../systems/registry.js";
import type { Files } from "../files.js";
import { type Cursor, cursorAfter } from "../yaml/cursor.js";
import { namesInFormula, raisedEvents, type Suggestion } from "./formula-names.js";
import { fightNames } from "./groups.js";
import { libraryShelf } from "./libraries.js";
import { readFiles } from "./reading.js";

export interface CompletionWanted {
  /** The last that played. The text that is being typed seldom does. */
  readonly files: Files;
  readonly file: string;
  /** That file's text, up to the word at the cursor. */
  readonly before: string;
}

/** What the key or the value at the cursor is read with. */
interface Context extends Cursor {
  readonly subject: Subject;
  readonly files: Files;
  readonly before: string;
  /** The last of `keys` that is no number, in its usual spelling. */
  readonly key: string;
}

/** A file as it is typed. A Scenario holds the same in another form. */
function fileShape({ sheetSchema, fieldSchema, rules }: RuleSystem, isScenario: boolean, text: string): Shape {
  const sheets = z.array(sheetSchema);
  const library = z.object({ combatants: sheets, policies: z.record(z.string(), sheetSchema.shape.policy) });
  if (!isScenario && /^(combatants|policies):/im.test(text)) return shapeOf(library);
  if (!isScenario && !/^rules:/im.test(text)) return shapeOf(rules.schema);
  const scenario = z.object({
    ...COMMON_KEYS,
    ...fieldSchema.shape,
    system: z.enum(allSystems().map(({ id }) => id)).describe("The game."),
    rules: rules.schema,
    library: library.describe("Files of named combatants and policies."),
    fights: fightsSchema(fieldSchema),
    sides: z.record(z.string(), sheets).describe("Two names, each with its list of combatants."),
    roster: sheets.describe("In place of `sides`: builds, each of which fights every other."),
  });
  return shapeOf(scenario);
}

/** One value may stand for a list of one, and a list of layers for one mapping. */
function below(shape: Shape | undefined, key: string | number): Shape | undefined {
  const options = shape ? optionsOf(shape) : [];
  const item = options.find((option) => option.kind === "list")?.item(0);
  if (typeof key === "number") return item ?? shape;
  const mapping = options.find(isMappingShape);
  // Combatants may also be listed by name.
  if (!mapping) return item && (below(item, key) ?? item);
  return innerShape(mapping, (mapping.kind === "object" && mapping.words.find(key)) || key);
}

function plain(words: Iterable<string | number | boolean>): Suggestion[] {
  return Array.from(words, (word) => ({ word: String(word) }));
}

function described(named: unknown): Suggestion[] {
  return Object.entries(isMapping(named) ? named : {}).map(([word, entry]) => ({
    word,
    meaning: valueAt(entry, ["description"]) as string | undefined,
  }));
}

function rulesAt({ rules }: Subject, keys: DataPath): unknown {
  const names = keys.filter((key) => typeof key === "string" && key !== "rules");
  return valueAt(rules, names.at(-1) === "stats" ? ["stats"] : names);
}

function keysOf(shape: ShapeOf<"object" | "record">, { subject, keys, siblings = [] }: Context): Suggestion[] {
  const raised = shape.kind === "object" && shape.others ? raisedEvents(subject) : [];
  const all =
    shape.kind === "record"
      ? described(rulesAt(subject, keys))
      : [
          ...Array.from(shape.keys, ([word, { description }]) => ({ word, meaning: description })),
          ...raised.map((event) => ({ word: `on_${event}`, meaning: `When a step raises \`event: ${event}\`.` })),
        ];
  const written = new Set(siblings.map(loosely));
  return all.filter(({ word }) => !written.has(loosely(word))).map((one) => ({ ...one, ending: ": " }));
}

/** The names that a key takes, where no schema lists them. */
async function namesFor({ subject, files, key, keys }: Context): Promise<Suggestion[]> {
  const system = systemOf(subject);
  if (key === "policy" && keys.at(-1) === key)
    return [...described(system.presets), ...plain(Object.keys(subject.policies ?? {}))];
  const isAction = ["policy", "do", "use"].includes(key) || ["presets", "policies"].includes(String(keys.at(-3)));
  if (isAction) return system.actions.map((word) => ({ word, meaning: system.actionMeanings[word] }));
  switch (key) {
    case "event":
      return plain(raisedEvents(subject));
    case "fight":
      return plain(fightNames(subject));
    case "target":
      return plain([...ENEMY_TARGETS, "self", "weakest_ally"]);
    case "metric":
      return metricsOf(subject).map(({ name, label }) => ({ word: name, meaning: label }));
    case "from":
      return plain([...(await libraryShelf(files, subject)).sheets.keys(), ...system.bestiary(subject.rules)]);
  }
  const catalogue = catalogueNamedAfter(shapeOf(system.rules.schema) as ShapeOf<"object">, key);
  return described(catalogue && subject.rules[catalogue]);
}

function inFormula({ subject, keys, starts, typed, before }: Context, isStep: boolean): Suggestion[] {
  const rule = keys.findIndex((key) => key === "traits" || key === "actions" || key === "rest");
  const event = keys.map(String).find((key) => key.startsWith("on_"));
  const start = starts[keys[rule] === "rest" ? rule : rule + 1];
  return namesInFormula(subject, { lead: typed, isStep, event, rule: rule < 0 ? "" : before.slice(start) });
}

async function suggestionsFor(shape: Shape, context: Context): Promise<Suggestion[]> {
  const { siblings, typed, before, key } = context;
  const options = optionsOf(shape).flatMap((option) => (option.kind === "list" ? optionsOf(option.item(0)) : option));
  const mapping = options.find(isMappingShape);
  // A key cannot follow another on its line.
  const keys = mapping && typed === "" && !/: *$/.test(before.slice(-100)) ? keysOf(mapping, context) : [];
  if (siblings) return keys;
  if (options.some(({ spelling }) => spelling === "expression"))
    return [...inFormula(context, mapping !== undefined), ...keys];
  if (typed !== "" && key !== "metric") return [];
  const isNamed = options.some(
    ({ kind, spelling }) => spelling === "action" || (kind === "text" && !/name|description/.test(key)),
  );
  const listed = options.flatMap((option) =>
    option.kind === "choice" ? option.choices : option.kind === "boolean" ? [true, false] : [],
  );
  const values = isNamed ? await namesFor(context) : plain(listed);
  return [
    ...values
      .filter(({ word }) => word.startsWith(typed))
      .map((one) => ({ ...one, word: one.word.slice(typed.length) })),
    ...keys,
  ];
}

/** With no text that has ever played, the game that this one names. */
async function lastGood(files: Files): Promise<Subject> {
  const named =
    allSystems().find(({ id }) => new RegExp(`^system: *${id}`, "im").test(files[0].text)) ?? allSystems()[0];
  return (await readFiles(files)).subject ?? parseScenario(blankFight(named.id));
}

/** The keys, events, names and values that may stand at the cursor. */
export async function complete({ files, file, before }: CompletionWanted): Promise<Suggestion[]> {
  const cursor = TABLE_FILE.test(file) ? undefined : cursorAfter(before);
  if (!cursor) return [];
  const subject = await lastGood(files);
  const shape = cursor.keys.reduce<Shape | undefined>(
    below,
    fileShape(systemOf(subject), file === files[0].name, before),
  );
  const key = foldKeyword(String(cursor.keys.findLast((one) => typeof one === "string") ?? ""));
  const all = shape ? await suggestionsFor(shape, { ...cursor, subject, files, before, key }) : [];
  return [...new Map(all.map((one) => [one.word + one.ending, one])).values()];
}
