import { type DataPath, isMapping, type Value, valueAt } from "../../diagnostics/data.js";
import type { CommonRules } from "../../kernel/common-rules.js";
import type { RuleSystem } from "../../kernel/contract.js";
import { isGuess, type LedgerEntry, type Mark } from "../../kernel/ledger.js";
import { joinWords, when } from "../../kernel/words.js";
import type { Subject } from "../../scenario/subject.js";
import { findSystem, systemOf } from "../../systems/registry.js";
import { type Block, type CsvCell, paragraph, type Report, section, type Term, table, terms } from "../document.js";
import { capitalised, formatCount, formatData, plural } from "../figures.js";
import { procedureTerm, ruleTerm } from "./assumptions.js";
import { WRITTEN_KEYS, writtenSections } from "./written-rules.js";

const MARKS: Readonly<Record<Mark, string>> = {
  book: "The book says so.",
  cyclopedia: "The book is silent, and the Rules Cyclopedia says so.",
  reading: "The book can be read in several ways, and this is the one that we chose.",
  assumed: "The book is silent, and this is our guess.",
  yours: "It is yours to choose.",
};

function isWritten(key: string | number): boolean {
  return (WRITTEN_KEYS as readonly unknown[]).includes(key);
}

function rulesOf(title: string): string {
  return `The rules of ${title.replace(/^A (?=\p{Ll})/u, "a ")}`;
}

function cell(value: Value | undefined): CsvCell {
  return typeof value === "object" ? value && formatData(value) : (value ?? null);
}

function topics(ledger: readonly LedgerEntry[]): Block[] {
  const topicOf = ({ path }: LedgerEntry): string => (path.includes(".") ? path.split(".")[0] : "general");
  return [...new Set(ledger.map(topicOf))]
    .filter((topic) => !isWritten(topic))
    .map((topic) => section(topic, terms(ledger.filter((entry) => topicOf(entry) === topic).map(ruleTerm))));
}

/** The ledger: every rule value of a game, and the procedures that have no key. */
export function rulesReport({ id, title, caveat, rules: { ledger, defaults }, procedures }: RuleSystem): Report {
  const guesses = ledger.filter(({ mark }) => isGuess(mark)).length;
  const inUse = new Set<string>([...ledger, ...procedures].map(({ mark }) => mark));
  const marks = Object.entries(MARKS).filter(([mark]) => inUse.has(mark));
  const rules = ledger.map(({ path, value, mark, meaning }) => ({
    path: `rules.${path}`,
    default: value,
    mark,
    meaning,
  }));
  return {
    title: rulesOf(title),
    verdict: `You can change ${plural(ledger.length, "value")}. ${formatCount(guesses)} of them are our readings or assumptions.`,
    blocks: [
      paragraph(`${caveat} Change a value under `, { code: "rules:" }, " or with ", { code: "--set PATH=VALUE" }, "."),
      section("Marks", terms(marks.map(([term, meaning]) => ({ term, meaning })))),
      ...topics(ledger),
      ...writtenSections(defaults as CommonRules, ledger),
      ...when(procedures.length > 0, section("Procedures, which have no key", terms(procedures.map(procedureTerm)))),
    ],
    json: { format: 1, system: id, rules, procedures },
    csv: {
      columns: ["kind", "path", "default", "mark", "meaning"],
      rows: [
        ...rules.map((rule) => ["rule", rule.path, cell(rule.default), rule.mark, rule.meaning]),
        ...procedures.map((procedure) => ["procedure", procedure.id, null, procedure.mark, procedure.meaning]),
      ],
    },
  };
}

interface Change {
  readonly path: DataPath;
  /** Undefined for what is removed, and `usual` for what is added. */
  readonly value: Value | undefined;
  readonly usual: Value | undefined;
}

/** A new entry of a catalogue is one change, and so is anything in a trait, an action or a table. */
function changesOf(value: unknown, usual: unknown, path: DataPath = []): Change[] {
  if (isMapping(value) && isMapping(usual) && !(isWritten(path[0]) && path.length > 1)) {
    const keys = new Set([...Object.keys(value), ...Object.keys(usual)]);
    return [...keys].flatMap((key) => changesOf(valueAt(value, [key]), valueAt(usual, [key]), [...path, key]));
  }
  return when(JSON.stringify(value) !== JSON.stringify(usual), { path, value, usual } as Change);
}

function changeTerm({ path, value, usual }: Change, ledger: readonly LedgerEntry[]): Term {
  const meaning = ledger.find((entry) => entry.path === path.join("."))?.meaning;
  const was = usual === undefined || value === undefined ? [] : [{ muted: ` Default: ${formatData(usual)}.` }];
  return {
    term: [{ code: path.join(".") }, ...(value === undefined ? [] : [" = ", { strong: formatData(value) }])],
    meaning: value === undefined ? "Removed." : [meaning ?? (usual === undefined ? "Added." : "Changed."), ...was],
  };
}

/** What a game with no actions of its own must be told, so that its defaults are worth showing too. */
function wholeGame({ rules }: Subject, ledger: readonly LedgerEntry[]): Change[] {
  const paths = ledger.map(({ path }) => path.split("."));
  return paths.map((path) => ({ path, value: valueAt(rules, path) as Value, usual: undefined }));
}

/** The rules of a scenario or a rule file: a whole game, or what they add to a built-in one and change in it. */
export function ownRulesReport(subject: Subject): Report {
  const { id, title: builtIn, rules: ours, actions } = findSystem(subject.system);
  const isWhole = actions.length === 0;
  const changes = changesOf(subject.rules, ours.defaults);
  const own = (key: string): [string, Value][] =>
    changes.flatMap(({ path, value }) =>
      when(path[0] === key && value !== undefined, [path[1], value] as [string, Value]),
    );
  const lists = { stats: isWhole ? Object.entries(subject.rules.stats as object) : [], numbers: own("numbers") };
  const isListed = ({ path, value }: Change): boolean =>
    path[0] === "title" || (value !== undefined && (isWritten(path[0]) || path[0] in lists));
  const settings = (
    isWhole ? wholeGame(subject, ours.ledger).filter(({ value }) => value !== undefined) : changes
  ).filter((change) => !isListed(change));
  const counts = [...Object.entries(lists), ...WRITTEN_KEYS.map((key) => [key, own(key)] as const)]
    .flatMap(([key, items]) => when(items.length > 0, plural(items.length, key.slice(0, -1))))
    .concat(when(!isWhole && settings.length > 0, `${plural(settings.length, "change")} to ${builtIn}`));
  const written = Object.fromEntries(WRITTEN_KEYS.map((key) => [key, Object.fromEntries(own(key))]));
  const { title } = systemOf(subject);
  return {
    title: isWhole ? rulesOf(title) : `House rules for ${title}`,
    subtitle: subject.name,
    verdict: counts.length > 0 ? `${joinWords(counts)}.` : `It plays ${title} with no change.`,
    blocks: [
      ...Object.entries(lists).flatMap(([key, items]) => {
        const rows = items.map(([name, value]) => [name, formatData(value)]);
        const columns = ["Name", { numeric: key === "stats" ? "Default" : "Value" }];
        return when(items.length > 0, section(capitalised(key), table(columns, rows)));
      }),
      ...when(
        settings.length > 0,
        section(
          isWhole ? "Turns and targets" : "Changes",
          terms(settings.map((change) => changeTerm(change, ours.ledger))),
        ),
      ),
      ...writtenSections(written as unknown as CommonRules),
    ],
    json: {
      format: 1,
      system: id,
      title,
      rules: changes.map(({ path, value = null, usual = null }) => ({
        path: ["rules", ...path].join("."),
        value,
        default: usual,
      })),
    },
    csv: {
      columns: ["path", "value", "default"],
      rows: changes.map(({ path, value, usual }) => [["rules", ...path].join("."), cell(value), cell(usual)]),
    },
  };
}
