import type { PolicyEntry } from "../../kernel/policy-entry.js";
import { type Combatant, listEntries } from "../../kernel/setup.js";
import { when } from "../../kernel/words.js";
import type { MetricInfo } from "../../metrics/metric.js";
import type { CombatantResult, RunResult } from "../../metrics/result.js";
import type { Scenario } from "../../scenario/scenario.js";
import { UNDEFINED } from "../../stats/figure.js";
import { barChart } from "../charts/bars.js";
import { type Block, details, grid, paragraph, type Span, section, type Text, table } from "../document.js";
import { capitalised, formatData, formatNumber, formatValue, plural, rounded } from "../figures.js";
import { entryName, fromBothSides, leftOut } from "./parts.js";

/** These get a column wherever they have a value, and other families only where it is above 0. */
const ALWAYS_SHOWN = ["down_rate", "hp_left", "damage_dealt", "hit_rate"];
/** Columns that need more than their metric's label: a plainer heading, what it means, or both. */
const PLAIN_WORDS: ReadonlyMap<string, { readonly heading?: string; readonly meaning?: string }> = new Map([
  ["down_rate", { meaning: "ended the fight unable to go on, whether dead or alive" }],
  ["surrendered_rate", { heading: "Surrendered" }],
  ["death_rate", { meaning: "went down and is dead" }],
  ["disabled_rate", { meaning: "went down alive, such as paralysed or asleep" }],
  ["saves_made", { heading: "Saving throws passed", meaning: "how many, on average" }],
  ["save_rate", { heading: "Saving throw success", meaning: "the share of its saving throws that it passed" }],
]);
const MOST_ROWS = 60;
const MOST_PROFILES = 16;
const MOST_UNFOLDED = 4;
const MOST_POLICY_LINES = 40;
/** Policy counts have no interval to set their digits by. */
const TRIALS_FOR_HUNDREDTHS = 10_000;

type Painted = CombatantResult & { readonly paint: 0 | 1; readonly sheet: Combatant };

function painted(scenario: Scenario, { combatants }: RunResult, most: number): Painted[] {
  const entries = listEntries(scenario);
  return fromBothSides(
    combatants.map((combatant, entry) => ({ ...combatant, paint: entries[entry].side, sheet: entries[entry].sheet })),
    most,
  );
}

/** A row for each combatant and a column for each of its metrics. */
export function combatantsTable(
  scenario: Scenario,
  result: RunResult,
  metrics: readonly MetricInfo[],
  most: number,
): Block[] {
  const families = new Map<string, MetricInfo>();
  const shown = [
    ...ALWAYS_SHOWN,
    ...when(
      metrics.some(({ action }) => action === "surrender"),
      "surrendered_rate",
    ),
  ];
  for (const metric of metrics) {
    const figure = result.metrics[metric.name];
    if (metric.combatant === undefined || metric.action !== undefined || metric.fight !== undefined) continue;
    if (figure?.value || (figure?.value === 0 && shown.includes(metric.family))) families.set(metric.family, metric);
  }
  const columns = [...families.values()];
  const plain = columns.map(({ family, label, combatant }) => ({
    heading: capitalised(label.slice(`${combatant}: `.length)),
    ...PLAIN_WORDS.get(family),
  }));
  const headings = plain.map(({ heading }) => ({ numeric: heading }));
  const key = [
    ...when(scenario.fights, "These are taken when the adventure ends, of the members who came."),
    ...plain.flatMap(({ heading, meaning }) => (meaning ? `${heading}: ${meaning}.` : [])),
  ].join(" ");
  const rows = painted(scenario, result, most).map((combatant) => [
    entryName(combatant.sheet, combatant.paint),
    ...columns.map(({ family, unit }) => formatValue(result.metrics[`${family}.${combatant.name}`] ?? UNDEFINED, unit)),
  ]);
  return [
    table(["Combatant", ...headings], rows),
    paragraph({ muted: key }),
    ...leftOut(rows.length, result.combatants.length, "combatants"),
  ];
}

function actionsChart(result: RunResult, metrics: readonly MetricInfo[], { name, paint }: Painted): Block {
  const bars = metrics
    .filter((metric) => metric.combatant === name && metric.action && result.metrics[metric.name]?.value)
    .map((metric) => ({ label: metric.action ?? "", figure: result.metrics[metric.name], paint }))
    .sort((a, b) => (b.figure.value ?? 0) - (a.figure.value ?? 0));
  if (bars.length === 0) return paragraph({ muted: "No actions were counted." });
  return barChart({
    title: "Share of its actions",
    bars,
    unit: "share",
    domain: [0, 1],
    headings: ["Action", "Share"],
  });
}

function entrySpans({ do: action, when, ...options }: PolicyEntry): Span[] {
  const how = Object.entries(options).map(([key, value]) => `, ${key} ${formatData(value)}`);
  return [action, ...how, ...(when === undefined ? [] : [{ muted: " when " }, { code: when }])];
}

/** A preset has entries for every kind of fight, so only those that fired are shown. */
function policyTable({ fights }: Scenario, { policy, preset, sheet }: Painted, { trials }: RunResult): Block {
  // The counts are divided by all who could have come, so for one who may not they are shown as shares.
  const taken = policy.reduce((sum, { per_fight }) => sum + per_fight, 0);
  const asShares = fights !== undefined || typeof sheet.count === "string";
  const shown = (count: number): string =>
    asShares ? formatNumber(count / taken, "share", 0) : rounded(count, decimals);
  const decimals = trials !== null && trials < TRIALS_FOR_HUNDREDTHS ? 1 : 2;
  const lines = policy
    .map((line, index) => ({ ...line, index }))
    .filter(({ per_fight }) => preset === null || per_fight > 0)
    .slice(0, MOST_POLICY_LINES);
  const rows = lines.map(({ entry, per_fight, index }): Text[] => [
    [{ muted: String(index + 1) }],
    entrySpans(entry),
    per_fight > 0 ? shown(per_fight) : [{ badge: "never", tone: "warning" }],
  ]);
  const rest = policy.length - lines.length;
  const heading = preset === null ? "Its policy" : `Preset “${preset}”`;
  const more = `${plural(rest, "other entry", "other entries")} ${preset === null ? "not shown" : "never fired"}`;
  return table(
    ["", heading, { numeric: asShares ? "Of its choices" : "Per fight" }],
    rest > 0 ? [...rows, ["", [{ muted: more }], ""]] : rows,
  );
}

export function combatantsSection(scenario: Scenario, result: RunResult, metrics: readonly MetricInfo[]): Block {
  const shown = painted(scenario, result, MOST_PROFILES);
  const profiles = shown.map((combatant) =>
    (shown.length > MOST_UNFOLDED ? details : section)(
      [...entryName(combatant.sheet, combatant.paint), " ", { muted: "· actions and policy" }],
      grid(actionsChart(result, metrics, combatant), policyTable(scenario, combatant, result)),
    ),
  );
  const blocks = [
    paragraph(`Figures are means for one member in one ${scenario.fights ? "adventure" : "fight"}.`),
    ...combatantsTable(scenario, result, metrics, MOST_ROWS),
    ...profiles,
    ...leftOut(shown.length, result.combatants.length, "policies"),
  ];
  return { kind: "section", id: "combatants", title: "What each combatant did", blocks };
}
