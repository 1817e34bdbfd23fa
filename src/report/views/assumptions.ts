import { isMapping, isWithin, type Value, valueAt } from "../../diagnostics/data.js";
import { isGuess, type LedgerEntry, type Mark, type Procedure } from "../../kernel/ledger.js";
import { joinWords } from "../../kernel/words.js";
import type { Scenario } from "../../scenario/scenario.js";
import { systemOf } from "../../systems/registry.js";
import { type Block, details, paragraph, type Span, type Term, terms } from "../document.js";
import { formatData, plural } from "../figures.js";
import { leftOut } from "./parts.js";

const MOST_OWN_RULES = 200;

export function markBadge(mark: Mark): Span[] {
  return [{ muted: " · " }, { badge: mark, tone: isGuess(mark) ? "warning" : "info" }];
}

function setting(path: string, value: Value | undefined): Span[] {
  return [{ code: `rules.${path}` }, " = ", { strong: formatData(value) }];
}

export function ruleTerm({ path, value, mark, meaning }: LedgerEntry): Term {
  return { term: [...setting(path, value), ...markBadge(mark)], meaning };
}

export function procedureTerm({ id, mark, meaning }: Procedure): Term {
  return { term: [id, ...markBadge(mark)], meaning };
}

/** A written rule is shown whole, with its description. */
const WRITTEN_RULE = /^(tables|counters|traits|actions|presets)\.[^.]+/;

function ownTerm(scenario: Scenario, path: string): Term {
  const value = valueAt(scenario.rules, path.split(".")) as Value | undefined;
  const { description, ...rest } = isMapping(value) ? (value as Record<string, Value>) : {};
  const known = systemOf(scenario).rules.ledger.find((entry) => entry.path === path);
  const ours = known && known.mark !== "yours" ? known : undefined;
  const meaning = ours
    ? [`${ours.meaning} `, { muted: `Default: ${formatData(ours.value)}.` }]
    : (known?.meaning ?? "Your own addition.");
  if (typeof description === "string") return { term: setting(path, rest), meaning: description };
  return { term: setting(path, value), meaning };
}

function group(summary: string, items: readonly Term[], ...more: Block[]): Block[] {
  return items.length > 0 ? [details(summary, terms(items), ...more)] : [];
}

/** The readings and assumptions among `rulesUsed`, apart from the rules that the designer has set. */
export function assumptionsSection(scenario: Scenario, rulesUsed: readonly string[]): Block {
  const { rules, procedures } = systemOf(scenario);
  const { ownRules } = scenario;
  const used = new Set(rulesUsed);
  const isOwn = (path: string): boolean => ownRules.some((own) => isWithin(path, own) || isWithin(own, path));
  const ours = rules.ledger.filter(({ path }) => used.has(path) && !isOwn(path));
  const [assumed, readings] = ["assumed", "reading"].map((mark) => ours.filter((entry) => entry.mark === mark));
  const keyless = procedures.filter(({ id, mark }) => used.has(id) && isGuess(mark));
  const groups = [
    { name: plural(assumed.length, "assumed value"), why: "the book gives none", items: assumed.map(ruleTerm) },
    { name: plural(readings.length, "reading"), why: "the book allows others", items: readings.map(ruleTerm) },
    {
      name: plural(keyless.length, "procedure"),
      why: "ours, with no key to change",
      items: keyless.map(procedureTerm),
    },
  ].filter(({ items }) => items.length > 0);
  const ownPaths = [...new Set(ownRules.map((path) => WRITTEN_RULE.exec(path)?.[0] ?? path))];
  const own = ownPaths.slice(0, MOST_OWN_RULES).map((path) => ownTerm(scenario, path));
  const lead =
    groups.length === 0
      ? paragraph("This fight used none of our readings or assumptions.")
      : paragraph(
          `This fight used ${joinWords(groups.map(({ name }) => name))} of ours. Set your own values under `,
          { code: "rules:" },
          ", or ask ",
          { code: "fairfight sensitivity" },
          " whether any of them could change the verdict.",
        );
  const blocks = [
    lead,
    ...groups.flatMap(({ name, why, items }) => group(`${name}: ${why}`, items)),
    ...group(
      `${plural(ownPaths.length, "value")} that you set`,
      own,
      ...leftOut(own.length, ownPaths.length, "values"),
    ),
  ];
  return { kind: "section", id: "assumptions", title: "What this result rests on", blocks };
}
