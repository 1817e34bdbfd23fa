import type { RoundEndings, RunResult } from "../../metrics/result.js";
import { exactly, type Figure, Z_95 } from "../../stats/figure.js";
import { wilson } from "../../stats/intervals.js";
import { type ColumnSeries, columnChart } from "../charts/columns.js";
import { stackedBars } from "../charts/drawing.js";
import type { Chart, Text } from "../document.js";
import { formatNumber, isSeen } from "../figures.js";

const MOST_BINS = 30;
/** The terminal gives each bin a line. */
const MOST_LINES = 12;
const BIN_WIDTHS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
/** The longest fights, up to this share of those that ended, are gathered in one last column. */
const TAIL = 0.005;

/** A range of rounds, or with `timeouts` the fights that never ended. */
export interface RoundBin {
  readonly label: string;
  readonly from: number;
  readonly to: number;
  readonly timeouts?: boolean;
}

type Endings = Pick<RunResult, "endings" | "trials">;

function finished({ wins, draws }: RoundEndings): number {
  return wins[0] + wins[1] + draws;
}

function lastCommonRound({ endings }: Endings): number {
  let rest = endings.reduce((total, ending) => total + finished(ending), 0) * TAIL;
  for (const ending of endings.toReversed()) {
    rest -= finished(ending);
    if (rest < 0) return ending.round;
  }
  return 0;
}

/** No more columns than a phone can show, to suit all of these results. */
export function roundBins(results: readonly Endings[], most = MOST_BINS): RoundBin[] {
  const all = results.flatMap(({ endings }) => endings);
  const rounds = all.filter((ending) => finished(ending) > 0).map(({ round }) => round);
  const last = Math.max(...results.map(lastCommonRound));
  const earliest = Math.min(...rounds);
  const first = earliest > last / 3 && last > most ? earliest : 1;
  const width = BIN_WIDTHS.find((size) => (last - first + 1) / size <= most) ?? last;
  const bins: RoundBin[] = [];
  for (let from = first - ((first - 1) % width); from <= last; from += width) {
    const to = from + width - 1;
    bins.push({ label: width === 1 ? String(from) : `${from}–${to}`, from, to });
  }
  const from = (bins.at(-1)?.to ?? 0) + 1;
  const to = Number.POSITIVE_INFINITY;
  if (rounds.some((round) => round >= from)) bins.push({ label: `${from}+`, from, to });
  if (all.some(({ timeouts }) => isSeen(timeouts))) bins.push({ label: "timeout", from: 1, to, timeouts: true });
  return bins;
}

/** The share of all fights in each bin. `pick` narrows them, to one side's wins for instance. */
export function binShares(
  { endings, trials }: Endings,
  bins: readonly RoundBin[],
  pick = (ending: RoundEndings, bin: RoundBin): number => (bin.timeouts ? ending.timeouts : finished(ending)),
): Figure[] {
  return bins.map((bin) => {
    const inside = endings.filter(({ round }) => round >= bin.from && round <= bin.to);
    const share = inside.reduce((total, ending) => total + pick(ending, bin), 0);
    return trials === null ? exactly(share) : wilson(Math.round(share * trials), trials, Z_95);
  });
}

function seriesOf(result: RunResult, bins: readonly RoundBin[]): ColumnSeries[] {
  const ended = (pick: (ending: RoundEndings) => number): Figure[] =>
    binShares(result, bins, (ending, bin) => (bin.timeouts ? 0 : pick(ending)));
  const timeouts = binShares(result, bins, (ending, bin) => (bin.timeouts ? ending.timeouts : 0));
  const series: ColumnSeries[] = [
    { name: result.sides[0], paint: 0, figures: ended(({ wins }) => wins[0]) },
    { name: result.sides[1], paint: 1, figures: ended(({ wins }) => wins[1]) },
    { name: "Draws", paint: "neutral", figures: ended(({ draws }) => draws) },
    { name: "Timeouts", paint: "faint", figures: timeouts },
  ];
  return series.filter(({ figures }) => figures.some(({ value }) => value));
}

function drawRounds(result: RunResult, width: number): Text[] {
  const bins = roundBins([result], MOST_LINES);
  const totals = binShares(result, bins);
  const rows = bins.map(({ label, timeouts }, bin) => ({
    label: timeouts ? label : `Round ${label}`,
    note: formatNumber(totals[bin].value ?? 0, "share", 0),
  }));
  const parts = seriesOf(result, bins).map(({ figures, ...part }) => ({
    ...part,
    values: figures.map(({ value }) => value ?? 0),
  }));
  return stackedBars(rows, parts, width);
}

/** When fights ended, by who won them. */
export function roundsChart(result: RunResult, noun = "fight"): Chart {
  const bins = roundBins([result]);
  const chart = columnChart({
    title: `The round in which the ${noun} ended, by winner`,
    caption: `Each column is a share of all ${noun}s.`,
    x: bins.map(({ label }) => label),
    xTitle: "Round",
    series: seriesOf(result, bins),
    unit: "share",
    stacked: true,
  });
  return { ...chart, drawing: (width) => drawRounds(result, width) };
}
