import { ownNames } from "../../experiments/own-rules.js";
import { joinWords } from "../../kernel/words.js";
import type { MetricInfo } from "../../metrics/metric.js";
import type { RunResult } from "../../metrics/result.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type Block, details, list, paragraph, type Text, table } from "../document.js";
import { capitalised, figureCell, formatValue, plural } from "../figures.js";
import { leftOut } from "./parts.js";

const MOST_METRICS = 500;
const MOST_NAMED = 6;
const MOST_TAKERS = 4;
const MOST_OWN_RULES = 12;

function named({ label, name }: MetricInfo): Text {
  return [label, { muted: " · " }, { code: name }];
}

/** How often each rule came into play. */
export function coverageSection(scenario: Scenario, result: RunResult, metrics: readonly MetricInfo[]): Block {
  const rules = metrics
    .filter(({ family, name }) => family === "rule" && name in result.metrics)
    .map((metric) => ({ ...metric, label: capitalised(metric.label), figure: result.metrics[metric.name] }))
    .sort((a, b) => (b.figure.value ?? 0) - (a.figure.value ?? 0));
  const used = rules.filter(({ figure }) => figure.value);
  const idle = rules.filter(({ figure }) => !figure.value);
  const blocks: Block[] = [];
  if (used.length > 0) {
    const rows = used.map((rule) => [named(rule), figureCell(rule.figure, rule.unit)]);
    blocks.push(
      table(["Rule and its metric", { numeric: scenario.fights ? "Times in all fights" : "Times a fight" }], rows),
    );
  }
  if (idle.length > 0) {
    const summary = `${plural(idle.length, "rule")} never came into play`;
    const caution = paragraph("This fight says nothing about how well they are balanced.");
    blocks.push(details(summary, caution, list(idle.map(named))));
  }
  return { kind: "section", id: "coverage", title: "Which rules came into play", blocks };
}

/** For the terminal: how much the designer's own traits and actions were used. */
export function ownRulesTable(scenario: Scenario, { metrics, combatants }: RunResult): Block[] {
  const traits = ownNames(scenario, "traits").flatMap((name) => {
    const figure = metrics[`rule.${name}`];
    return figure?.value ? [[name, `changed something ${formatValue(figure, "amount")} times on average`]] : [];
  });
  const actions = ownNames(scenario, "actions").flatMap((action) => {
    const takers = combatants.flatMap(({ name }) => {
      const figure = metrics[`action_share.${name}.${action}`];
      return figure?.value ? `${formatValue(figure, "share")} of ${name}'s` : [];
    });
    return takers.length > 0 ? [[action, `${joinWords(takers, MOST_TAKERS)} actions`]] : [];
  });
  const rows = [...actions, ...traits];
  if (rows.length === 0) return [];
  const shown = rows.slice(0, MOST_OWN_RULES);
  return [table(["Your rule", "Its use"], shown), ...leftOut(shown.length, rows.length, "rules")];
}

/** Every metric by the name that `expect` takes. */
export function metricsSection(result: RunResult, metrics: readonly MetricInfo[]): Block {
  const known = metrics.filter(({ name }) => name in result.metrics);
  const rows = known
    .slice(0, MOST_METRICS)
    .map(({ name, unit }) => [[{ code: name }], figureCell(result.metrics[name], unit, result.trials)]);
  const all = details(
    `${plural(known.length, "metric")}, by the names that expect, check and tune take`,
    table(["Metric", { numeric: "Value" }], rows),
    ...leftOut(rows.length, known.length, "metrics"),
  );
  const unsolved = metrics.filter(({ name }) => !(name in result.metrics)).map(({ name }) => name);
  const why = result.exact ? "Only a sampled run gives" : "The release that played these trials did not count";
  const missing = unsolved.length > 0 ? [paragraph(`${why} ${joinWords(unsolved, MOST_NAMED)}.`)] : [];
  return { kind: "section", id: "metrics", title: "All the figures", blocks: [all, ...missing] };
}
