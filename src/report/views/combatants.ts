import type { PolicyEntry } from "../../kernel/policy-entry.js";
import type { MetricInfo } from "../../metrics/metric.js";
import type { CombatantResult, RunResult } from "../../metrics/result.js";
import { UNDEFINED } from "../../stats/figure.js";
import { barChart } from "../charts/bars.js";
import { type Block, details, grid, paragraph, type Span, section, type Text, table } from "../document.js";
import { capitalised, formatData, formatValue, plural, rounded } from "../figures.js";
import { fromBothSides, leftOut } from "./parts.js";

/** Other families get a column only where they say something. */
const ALWAYS_SHOWN = ["down_rate", "hp_left", "damage_dealt", "hit_rate", "surrendered_rate"];
/** Columns that need more than their metric's label: a plainer heading, what it means, or both. */
const PLAIN_WORDS: ReadonlyMap<string, { readonly heading?: string; readonly meaning?: string }> = new Map([
  ["down_rate", { meaning: "ended the fight unable to go on, whether dead or alive" }],
  ["surrendered_rate", { heading: "Surrendered" }],
  ["death_rate", { meaning: "went down and is dead" }],
  ["disabled_rate", { meaning: "went down alive, such as paralysed or asleep" }],
  ["saves_made", { heading: "Saving throws passed", meaning: "how many in one fight" }],
  ["save_rate", { heading: "Saving throw success", meaning: "the share of its saving throws that it passed" }],
]);
const MOST_ROWS = 60;
const MOST_PROFILES = 16;
const MOST_UNFOLDED = 4;
const MOST_POLICY_LINES = 40;
/** Policy counts have no interval to set their digits by. */
const TRIALS_FOR_HUNDREDTHS = 10_000;

type Painted = CombatantResult & { readonly paint: 0 | 1 };

function painted({ combatants, sides }: RunResult, most: number): Painted[] {
  return fromBothSides(
    combatants.map((combatant): Painted => ({ ...combatant, paint: combatant.side === sides[0] ? 0 : 1 })),
    most,
  );
}

function nameOf({ name, count, paint }: Painted): Span[] {
  return [{ painted: name, paint }, count > 1 ? ` ×${count}` : ""];
}

/** A row for each combatant and a column for each of its metrics. */
export function combatantsTable(result: RunResult, metrics: readonly MetricInfo[], most: number): Block[] {
  const families = new Map<string, MetricInfo>();
  for (const metric of metrics) {
    const figure = result.metrics[metric.name];
    if (metric.combatant === undefined || metric.action !== undefined || figure === undefined) continue;
    if (figure.value || ALWAYS_SHOWN.includes(metric.family)) families.set(metric.family, metric);
  }
  const columns = [...families.values()];
  const plain = columns.map(({ family, label, combatant }) => ({
    heading: capitalised(label.slice(`${combatant}: `.length)),
    ...PLAIN_WORDS.get(family),
  }));
  const headings = plain.map(({ heading }) => ({ numeric: heading }));
  const key = plain.flatMap(({ heading, meaning }) => (meaning ? `${heading}: ${meaning}.` : [])).join(" ");
  const rows = painted(result, most).map((combatant) => [
    nameOf(combatant),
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
function policyTable({ policy, preset }: Painted, { trials }: RunResult): Block {
  const decimals = trials !== null && trials < TRIALS_FOR_HUNDREDTHS ? 1 : 2;
  const lines = policy
    .map((line, index) => ({ ...line, index }))
    .filter(({ per_fight }) => preset === null || per_fight > 0)
    .slice(0, MOST_POLICY_LINES);
  const rows = lines.map(({ entry, per_fight, index }): Text[] => [
    [{ muted: String(index + 1) }],
    entrySpans(entry),
    per_fight > 0 ? rounded(per_fight, decimals) : [{ badge: "never", tone: "warning" }],
  ]);
  const rest = policy.length - lines.length;
  const heading = preset === null ? "Its policy" : `Preset “${preset}”`;
  const more = `${plural(rest, "other entry", "other entries")} ${preset === null ? "not shown" : "never fired"}`;
  return table(["", heading, { numeric: "Per fight" }], rest > 0 ? [...rows, ["", [{ muted: more }], ""]] : rows);
}

export function combatantsSection(result: RunResult, metrics: readonly MetricInfo[]): Block {
  const shown = painted(result, MOST_PROFILES);
  const profiles = shown.map((combatant) =>
    (shown.length > MOST_UNFOLDED ? details : section)(
      [...nameOf(combatant), " ", { muted: "· actions and policy" }],
      grid(actionsChart(result, metrics, combatant), policyTable(combatant, result)),
    ),
  );
  const blocks = [
    paragraph("Figures are means for one member in one fight."),
    ...combatantsTable(result, metrics, MOST_ROWS),
    ...profiles,
    ...leftOut(shown.length, result.combatants.length, "policies"),
  ];
  return { kind: "section", id: "combatants", title: "What each combatant did", blocks };
}
