import type { KnownName } from "../../kernel/contract.js";
import { FUNCTIONS } from "../../language/runtime.js";
import type { Subject } from "../../scenario/subject.js";
import { planOf } from "../../simulate/plan.js";
import { sampleFight } from "./groups.js";

/** A word that may stand at the cursor. */
export interface Suggestion {
  readonly word: string;
  readonly meaning?: string;
  /** What is typed after it: the colon of a key, or the bracket of a function. */
  readonly ending?: string;
}

/** A formula or a step that is being typed. */
export interface Formula {
  /** Up to the word at the cursor. */
  readonly lead: string;
  readonly isStep: boolean;
  /** The key of the trait's event that it is under, if it is: `on_hit`. */
  readonly event?: string;
  /** The text of its trait or action so far. */
  readonly rule: string;
}

const NAME = "[\\p{L}_][\\p{L}\\p{N}_]*";
const LET = new RegExp(`\\blet (${NAME}) ?=`, "gu");
/** `check(` or `outcome >= `, after which that name's own words may come. */
const TAKES_WORDS = new RegExp(`(${NAME})(?:\\(\\s*|(?:\\([^()]*\\))?\\s*(?:[=!]=|[<>]=?)\\s*)$`, "u");

const TARGET: Suggestion = { word: "target", ending: ".", meaning: "Whom it is aimed at: target.hp." };
const LOGIC: Suggestion[] = ["and", "or", "not", "true", "false"].map((word) => ({ word }));
const ARITHMETIC: Suggestion[] = [...FUNCTIONS.keys(), "count"].map((word) => ({ word, ending: "(" }));

function writtenRules({ rules }: Subject): string[] {
  return [rules.actions, rules.traits].flatMap((named) =>
    Object.values(named as object).map((one) => JSON.stringify(one)),
  );
}

/** The events that the designer's steps raise, without `on_`. */
export function raisedEvents(subject: Subject): string[] {
  return Array.from(
    writtenRules(subject)
      .join()
      .matchAll(/"event":"([^"]+)"/g),
    ([, name]) => name,
  );
}

/** Its own, and those of each step that raises its event. */
function letNames(subject: Subject, { rule, event }: Formula): Suggestion[] {
  const raisers = writtenRules(subject).filter((json) => json.includes(`"event":"${event?.slice("on_".length)}"`));
  return Array.from([rule, ...raisers].join().matchAll(LET), ([, word]) => ({ word, meaning: "Named by a `let`." }));
}

function suggestionOf({ name, kind, meaning }: KnownName): Suggestion {
  return { word: name, meaning, ending: kind === "function" ? "(" : undefined };
}

export function namesInFormula(subject: Subject, formula: Formula): Suggestion[] {
  const { lead, isStep, event = "" } = formula;
  if (/(^|\s)let\s+$/.test(lead)) return [];
  const known = planOf(sampleFight(subject)).game.names();
  const isStart = isStep && /^\s*((target|self)\.)?$/.test(lead);
  const usable = known.filter(({ kind, changes, events }) => {
    if (kind === "event" || (kind === "event_value" && (lead.endsWith(".") || !events?.includes(event)))) return false;
    return isStart ? kind === "step" || changes : kind !== "step";
  });
  if (lead.endsWith(".")) return /\b(target|self)\.$/.test(lead) ? usable.map(suggestionOf) : [];
  const before = TAKES_WORDS.exec(lead)?.[1];
  const words = known.find(({ name }) => name === before)?.words ?? [];
  if (words.length > 0) return words.map((word) => ({ word }));
  const own = isStart
    ? [{ word: "let", ending: " ", meaning: "Names a value: let roll = 2d6." }]
    : [...ARITHMETIC, ...LOGIC];
  return [...letNames(subject, formula), ...usable.map(suggestionOf), TARGET, ...own];
}
