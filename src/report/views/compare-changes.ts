import type { AnyComparison, SubjectPair } from "../../experiments/compare.js";
import { metricsOf } from "../../experiments/focus.js";
import type { MetricInfo } from "../../metrics/metric.js";
import { isRoster, type Subject } from "../../scenario/subject.js";
import { UNDEFINED } from "../../stats/figure.js";
import type { Text } from "../document.js";
import { capitalised, differenceCell, formatDifference, formatValue, plural } from "../figures.js";
import { metricWords } from "../words.js";
import { partyRisk } from "./headlines.js";
import { withSearchLuck } from "./policies.js";

export interface Compared {
  readonly pair: SubjectPair;
  readonly comparison: AnyComparison;
}

type Evidence = "real" | "possible" | "unclear" | "same" | "undefined";

/** Every figure agrees, and no fight differed in its length or, in a roster, in its outcome. */
function playedAlike({ differences, only_a, only_b, a, b }: AnyComparison): boolean {
  const { low, high } = differences["rounds.mean"] ?? differences.spread;
  const agree = Object.keys(differences).every((name) => a.metrics[name].value === b.metrics[name].value);
  return agree && low === high && only_a.length + only_b.length === 0;
}

/** A comparison's metrics, sorted by what can be said of each. */
export class Changes {
  readonly comparison: AnyComparison;
  readonly scenario: Subject;
  readonly isIdentical: boolean;
  private readonly metrics: ReadonlyMap<string, MetricInfo>;
  private readonly certain: ReadonlyMap<string, Evidence>;

  constructor({ pair, comparison }: Compared) {
    this.comparison = comparison;
    this.scenario = pair[0];
    this.isIdentical = playedAlike(comparison);
    this.metrics = new Map(pair.flatMap(metricsOf).map((metric) => [metric.name, metric]));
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

  words(name: string): string {
    return metricWords(this.scenario, this.metrics.get(name) as MetricInfo);
  }

  /**
   * What the verdict is about: the party's risk if there is a party, then the win rate of a side that both have. Of several
   * fights, it is the share that get through, and the first fight at which that moves.
   */
  get headlines(): string[] {
    const { scenario, comparison } = this;
    if (isRoster(scenario)) return ["spread", "worst_matchup"];
    const isShared = (metric: string): boolean => Object.hasOwn(comparison.differences, metric);
    const through = `win_rate.${scenario.sides[0].name}`;
    if (scenario.fights && isShared(through)) {
      // The last fight would only repeat the win rate.
      const earlier = scenario.fights.slice(0, -1).map(({ name }) => `cleared_rate.${name}`);
      return [through, ...earlier.filter((metric) => comparison.real.includes(metric)).slice(0, 1)];
    }
    const { side, metrics } = partyRisk(scenario);
    const sides = side === 1 ? scenario.sides.toReversed() : scenario.sides;
    const wins = sides.map(({ name }) => `win_rate.${name}`).find(isShared);
    return [...metrics.slice(0, 1).filter(isShared), wins ?? "rounds.mean"];
  }
}

function headlineSentence(changes: Changes, metric: string): string {
  const words = capitalised(changes.words(metric));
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
  const sentences = headlines.map((metric) => headlineSentence(changes, metric));
  const isQuiet = !headlines.some((metric) => real.includes(metric));
  const others = isQuiet && real.length > 0 ? [`${plural(real.length, "other metric")} really changed.`] : [];
  return withSearchLuck([...sentences, ...others].join(" "), changes.comparison.adapted !== undefined);
}
