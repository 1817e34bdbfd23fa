import type { RuleSystem } from "../../kernel/contract.js";
import { isGuess, type LedgerEntry, type Mark } from "../../kernel/ledger.js";
import { type Block, type CsvCell, paragraph, type Report, section, terms } from "../document.js";
import { formatCount, formatData, plural } from "../figures.js";
import { procedureTerm, ruleTerm } from "./assumptions.js";

const MARKS: Readonly<Record<Mark, string>> = {
  book: "The book says so.",
  cyclopedia: "The book is silent, and the Rules Cyclopedia says so.",
  reading: "The book can be read in several ways, and this is the one that we chose.",
  assumed: "The book is silent, and this is our guess.",
  yours: "It is yours to choose.",
};

function topics(ledger: readonly LedgerEntry[]): Block[] {
  const topicOf = ({ path }: LedgerEntry): string => (path.includes(".") ? path.split(".")[0] : "general");
  return [...new Set(ledger.map(topicOf))].map((topic) =>
    section(topic, terms(ledger.filter((entry) => topicOf(entry) === topic).map(ruleTerm))),
  );
}

/** The ledger: every rule value of a game, and the procedures that have no key. */
export function rulesReport({ id, title, caveat, rules: { ledger }, procedures }: RuleSystem): Report {
  const guesses = ledger.filter(({ mark }) => isGuess(mark)).length;
  const inUse = new Set<string>([...ledger, ...procedures].map(({ mark }) => mark));
  const marks = Object.entries(MARKS).filter(([mark]) => inUse.has(mark));
  const rules = ledger.map(({ path, value, mark, meaning }) => ({
    path: `rules.${path}`,
    default: value,
    mark,
    meaning,
  }));
  const cell = (value: LedgerEntry["value"]): CsvCell =>
    typeof value === "object" ? value && formatData(value) : value;
  return {
    title: `The rules of ${title}`,
    verdict: `You can change ${plural(ledger.length, "value")}. ${formatCount(guesses)} of them are our readings or assumptions.`,
    blocks: [
      paragraph(`${caveat} Change a value under `, { code: "rules:" }, " or with ", { code: "--set PATH=VALUE" }, "."),
      section("Marks", terms(marks.map(([term, meaning]) => ({ term, meaning })))),
      ...topics(ledger),
      section("Procedures, which have no key", terms(procedures.map(procedureTerm))),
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
