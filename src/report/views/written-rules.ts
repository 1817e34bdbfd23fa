/** Tables, counters, traits, actions and presets, laid out to be read. */

import type { ActionRule, CommonRules, CounterRule, TraitRule } from "../../kernel/common-rules.js";
import type { LedgerEntry } from "../../kernel/ledger.js";
import { formatEntry, toEntry } from "../../kernel/policy-entry.js";
import { joinWords, when } from "../../kernel/words.js";
import { eventName, listSteps, type Steps, walk } from "../../language/steps.js";
import { tablesOf } from "../../language/vocabulary.js";
import { type Block, code, type Span, section, type Term, table, terms } from "../document.js";
import { markBadge } from "./assumptions.js";

export const WRITTEN_KEYS = ["tables", "counters", "actions", "traits", "presets"] as const;

type Written = Pick<CommonRules, (typeof WRITTEN_KEYS)[number]>;

const AIMS = { enemy: "an enemy", ally: "an ally", self: "itself" };
const GROUPS = { enemies: "enemy", allies: "ally", others: "other member" };
const SHORT_LINE = 72;

/** A heading with its steps: on its line if there is only one, and otherwise below it. */
function under(heading: string, steps: Steps | undefined): string[] {
  const lines = outline(steps);
  const fits = lines.length === 1 && heading.length + lines[0].length < SHORT_LINE;
  return fits ? [`${heading}: ${lines[0]}`] : [`${heading}:`, ...lines.map((line) => `  ${line}`)];
}

function outline(steps: Steps | undefined): string[] {
  return listSteps(steps, []).flatMap(([step]) => {
    if (typeof step === "string") return step.trim();
    if (step.use !== undefined) return `use ${step.use}`;
    if (step.event !== undefined)
      return `run ${step.for === "target" ? "the target's" : "its own"} on_${eventName(step.event)}`;
    if (step.each !== undefined) return under(`with each ${GROUPS[step.each]} as the target`, step.do);
    if (step.repeat !== undefined) return under(`repeat ${step.repeat} times`, step.do);
    return [...under(`if ${step.if}`, step.then), ...(step.else === undefined ? [] : under("else", step.else))];
  });
}

function item(term: Span[], sentences: readonly (string | undefined)[], lines: readonly string[] = []): Block[] {
  const meaning = sentences.filter(Boolean).join(" ");
  const steps = code(lines.map((line) => `      ${line}`).join("\n"));
  return [terms([{ term, meaning }]), ...when(lines.length > 0, steps)];
}

function sentence(text: string | undefined): string | undefined {
  return text?.trim().replace(/(?<![.!?])$/, ".");
}

function handlersOf(trait: TraitRule): [string, Steps][] {
  return Object.entries(trait).filter(([key]) => key.startsWith("on_"));
}

function traitItem(term: Span[], trait: TraitRule): Block[] {
  const stats = Object.entries(trait.stats ?? {}).map(([stat, value]) => `${stat} to ${value}`);
  const notes = [
    ...when(trait.everyone, "Everyone has it."),
    ...when(stats.length > 0, `It sets ${joinWords(stats)}.`),
  ];
  const lines = handlersOf(trait).flatMap(([event, steps]) => under(event, steps));
  const usual = lines.length > 0 ? "It runs for those who have it." : "Formulas read it as true or false.";
  const said = [...when(trait.description, sentence(trait.description)), ...notes];
  return item(term, said.length > 0 ? said : [usual], lines);
}

function actionItem(term: Span[], action: ActionRule): Block[] {
  const { description, aim = "enemy", only, uses = 1 } = action;
  const cost = uses === 0 ? "It is free, once a turn." : `It uses ${uses} of the turn's actions.`;
  const notes = [
    `Aimed at ${AIMS[aim]}${only === undefined ? "" : ` for whom ${only}`}.`,
    ...when(action.when !== undefined, `Legal while ${action.when}.`),
    ...when(uses !== 1, cost),
  ];
  return item(term, [sentence(description), ...notes], outline(action.do));
}

function counterMeaning({ description, start = 0, min = 0, max, carries, per_target }: CounterRule): string {
  const notes = [
    ...when(description, sentence(description)),
    `Starts at ${start}, and stays from ${min} to ${max}.`,
    ...when(per_target, "One towards each other member."),
    ...when(carries === false, "Starts afresh in each fight."),
  ];
  return notes.join(" ");
}

/** For each event that has a listener: the steps that raise it, and the traits that run, in order. */
function eventRows({ traits, actions }: Written): string[][] {
  const handlers = Object.entries(traits).flatMap(([name, trait]) =>
    handlersOf(trait).map(([event, steps]) => ({ name, event, steps })),
  );
  const bodies = [...Object.entries(actions).map(([name, action]) => ({ name, steps: action.do })), ...handlers];
  const raises = (steps: Steps, event: string): boolean =>
    [...walk(steps, [])].some(([step]) => typeof step !== "string" && eventName(step.event ?? "") === eventName(event));
  return [...new Set(handlers.map(({ event }) => event))].map((event) => [
    event,
    [...new Set(bodies.filter(({ steps }) => raises(steps, event)).map(({ name }) => name))].join(", ") || "the game",
    handlers.flatMap((handler) => when(handler.event === event, handler.name)).join(", "),
  ]);
}

/** Those that the `ledger` has are the game's own, and are shown by the path that changes them, with their mark. */
export function writtenSections(rules: Written, ledger: readonly LedgerEntry[] = []): Block[] {
  const termOf = (key: keyof Written, name: string, after = ""): Span[] => {
    const ours = ledger.find(({ path }) => path === `${key}.${name}`);
    return ours ? [{ code: `rules.${ours.path}` }, ...markBadge(ours.mark)] : [{ code: name + after }];
  };
  const named = (items: readonly Term[]): Block[] => when(items.length > 0, terms(items));
  const events = eventRows(rules);
  const sections = {
    Tables: named(
      Array.from(tablesOf(rules.tables), ([name, rows]) => ({
        term: termOf("tables", name, "(x)"),
        meaning: `${rows.map(([from, value]) => `From ${from}: ${value}. `).join("")}Below that: 0.`,
      })),
    ),
    Counters: named(
      Object.entries(rules.counters).map(([name, counter]) => ({
        term: termOf("counters", name),
        meaning: counterMeaning(counter),
      })),
    ),
    Actions: Object.entries(rules.actions).flatMap(([name, action]) => actionItem(termOf("actions", name), action)),
    Traits: Object.entries(rules.traits).flatMap(([name, trait]) => traitItem(termOf("traits", name), trait)),
    "Traits by event": when(events.length > 0, table(["Event", "Raised by", "Traits, in order"], events)),
    Presets: named(
      Object.entries(rules.presets).map(([name, entries]) => ({
        term: termOf("presets", name),
        meaning: entries.map((entry) => formatEntry(toEntry(entry))).join(", then ") || "Does nothing.",
      })),
    ),
  };
  return Object.entries(sections).flatMap(([title, blocks]) => when(blocks.length > 0, section(title, ...blocks)));
}
