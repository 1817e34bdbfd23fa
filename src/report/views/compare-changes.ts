import type { Comparison, ScenarioPair } from "../../experiments/compare.js";
import { listEntries } from "../../kernel/contract.js";
import type { MetricInfo } from "../../metrics/metric.js";
import type { Scenario } from "../../scenario/scenario.js";
import { listMetrics, planOf } from "../../simulate/plan.js";
import { UNDEFINED } from "../../stats/figure.js";
import type { Text } from "../document.js";
import { differenceCell, formatDifference, formatValue, plural } from "../figures.js";

export interface Compared {
  readonly pair: ScenarioPair;
  readonly comparison: Comparison;
}

type Evidence = "real" | "possible" | "unclear" | "same" | "undefined";

/** Every figure agrees, and no fight differed in its length. */
function playedAlike({ differences, only_a, only_b, a, b }: Comparison): boolean {
  const { low, high } = differences["rounds.mean"];
  const agree = Object.keys(differences).every((name) => a.metrics[name].value === b.metrics[name].value);
  return agree && low === high && only_a.length + only_b.length === 0;
}

/** A comparison's metrics, sorted by what can be said of each. */
export class Changes {
  readonly comparison: Comparison;
  readonly scenario: Scenario;
  readonly isIdentical: boolean;
  private readonly metrics: ReadonlyMap<string, MetricInfo>;
  private readonly certain: ReadonlyMap<string, Evidence>;

  constructor({ pair, comparison }: Compared) {
    this.comparison = comparison;
    this.scenario = pair[0];
    this.isIdentical = playedAlike(comparison);
    this.metrics = new Map(pair.flatMap(listMetrics).map((metric) => [metric.name, metric]));
    this.certain = new Map(
      (["real", "possible"] as const).flatMap((key) => comparison[key].map((name) => [name, key])),
    );
  }

  evidence(name: string): Evidence {
    const { differences, a, b } = this.comparison;
    const { value, low, high } = differences[name];
    if (value === null) return a.metrics[name].value === b.metrics[name].value ? "same" : "undefined";
    const isSame = value === 0 && (low === high || this.isIdentical || this.unit(name) === "quantile");
    return this.certain.get(name) ?? (isSame ? "same" : "unclear");
  }

  named(evidence: Evidence): string[] {
    return Object.keys(this.comparison.differences).filter((name) => this.evidence(name) === evidence);
  }

  unit(name: string): MetricInfo["unit"] {
    return (this.metrics.get(name) as MetricInfo).unit;
  }

  /** Its value in A and in B. */
  values(name: string): string[] {
    const { a, b } = this.comparison;
    return [a, b].map(({ metrics }) => (metrics[name] ? formatValue(metrics[name], this.unit(name)) : ""));
  }

  cells(name: string): Text[] {
    const change = differenceCell(this.comparison.differences[name] ?? UNDEFINED, this.unit(name));
    return [[{ code: name }], ...this.values(name), change];
  }

  /** What the verdict is about: the party's risk if there is a party, then the win rate of a side that both have. */
  get headlines(): { metric: string; words: string }[] {
    const { scenario, comparison } = this;
    const { party } = planOf(scenario).game;
    const members = listEntries(scenario).reduce((sum, { side, count }) => sum + (side === party ? count : 0), 0);
    const sides = party === 1 ? comparison.a.sides.toReversed() : comparison.a.sides;
    const side = sides.find((name) => comparison.b.sides.includes(name));
    if (side === undefined) return [{ metric: "rounds.mean", words: "The mean number of rounds" }];
    const risk = { metric: `any_down_rate.${side}`, words: `The risk that anyone of ${side} goes down` };
    const wins = { metric: `win_rate.${side}`, words: `The win rate of ${side}` };
    return members > 1 && side === sides[0] ? [risk, wins] : [wins];
  }
}

function headlineSentence(changes: Changes, metric: string, words: string): string {
  const [before, after] = changes.values(metric).map((value) => ({ none: "0%", all: "100%" })[value] ?? value);
  const difference = changes.comparison.differences[metric];
  const change = formatDifference(difference, changes.unit(metric));
  const move = (difference.value ?? 0) > 0 ? "rise" : "fall";
  switch (changes.evidence(metric)) {
    case "real":
      return `${words} ${move}s from ${before} to ${after}: ${change}.`;
    case "possible":
      return `${words} seems to ${move} from ${before} to ${after}: ${change}. More trials would tell that from luck.`;
    case "same":
      return `${words} is the same in both.`;
    default:
      return `${words} shows no clear change: ${change}.`;
  }
}

export function verdictOf(changes: Changes): string {
  const { inputs, trials, real } = changes.comparison;
  if (changes.isIdentical) {
    const cause = inputs.length > 0 ? "The change did not show" : "A and B have the same rules and sheets";
    return `${cause}: no metric differed in any of ${plural(trials, "trial")}.`;
  }
  const { headlines } = changes;
  const sentences = headlines.map(({ metric, words }) => headlineSentence(changes, metric, words));
  const isQuiet = !headlines.some(({ metric }) => real.includes(metric));
  const others = isQuiet && real.length > 0 ? [`${plural(real.length, "other metric")} really changed.`] : [];
  return [...sentences, ...others].join(" ");
}
