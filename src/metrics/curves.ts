import { listOf } from "../kernel/counts.js";
import { hpLeft } from "../kernel/fight.js";
import type { Fight, Member } from "../kernel/model.js";
import { mostRounds } from "../kernel/setup.js";
import { quantileOf, totalOf } from "../stats/quantiles.js";
import { ExactSums } from "../stats/sums.js";
import type { FightPlan } from "./plan.js";
import type { CurvePoint, RunResult } from "./result.js";
import type { CurveRow, CurveTally } from "./tally.js";

/** Curves cover the start and this many rounds. */
export const CURVE_ROUNDS = 100;

/** Bins in one round: of one curve, and of all curves together. Past either, neighbouring values share a bin. */
const MOST_BINS = 1024;
const MOST_BINS_IN_ALL = 32_768;

/** One curve of one entry, and where its bins lie in a round's row. */
export interface Track {
  readonly curve: string;
  readonly combatant: string;
  readonly offset: number;
  readonly bins: number;
  /** A value's bin is `(value - least) >> shift`, and sums are of `value - least` too. */
  readonly least: number;
  readonly shift: number;
}

export interface CurveLayout {
  /** Each entry's hp, then its gauges. */
  readonly tracks: readonly Track[];
  readonly perEntry: number;
  readonly rowLength: number;
}

export function layOutCurves({ system, game, entries }: FightPlan): CurveLayout {
  const names = ["hp", ...system.gauges.map(({ name }) => name)];
  const room = Math.min(MOST_BINS, MOST_BINS_IN_ALL / (entries.length * names.length));
  let rowLength = 0;
  const tracks = game.entries.flatMap(({ hpLimit, gaugeRanges }, entry) =>
    [{ min: 0, max: hpLimit }, ...gaugeRanges].map(({ min: least, max }, index): Track => {
      const limit = max - least;
      let shift = 0;
      while (limit >> shift >= room) shift++;
      const bins = (limit >> shift) + 1;
      rowLength += bins;
      return {
        curve: names[index],
        combatant: entries[entry].sheet.name,
        offset: rowLength - bins,
        bins,
        least,
        shift,
      };
    }),
  );
  return { tracks, perEntry: names.length, rowLength };
}

/** An entry's curve 0 is hp, and the rest are the system's gauges. */
export function curveValue(fight: Fight, member: Member, curve: number): number {
  return curve === 0 ? hpLeft(member) : fight.gauge(curve - 1, member);
}

export function trackKey({ curve, combatant }: Track): string {
  return `${curve}.${combatant}`;
}

/**
 * The weights are members, or the chance of finding one.
 * Where values share a bin, a percentile is the value of its bin that lies nearest the mean.
 */
export function curvePoint(bins: ArrayLike<number>, sum: number, { least: base, shift }: Track): CurvePoint {
  const width = 1 << shift;
  const n = totalOf(bins);
  const mean = sum / n;
  const percentile = (share: number): number => {
    const least = quantileOf(bins, share) * width;
    return Math.min(Math.max(Math.round(mean), least), least + width - 1);
  };
  return { mean: base + mean, p10: base + percentile(0.1), p90: base + percentile(0.9), n };
}

export function gatherCurves(
  plan: FightPlan,
  pointsOf: (track: Track, index: number) => CurvePoint[],
): RunResult["curves"] {
  const { tracks, perEntry } = layOutCurves(plan);
  const points = tracks.map((track, index) => {
    const all = pointsOf(track, index);
    const end = all.findIndex(({ n }) => !(n > 0));
    return [track.combatant, end < 0 ? all : all.slice(0, end)] as const;
  });
  const curves = tracks.slice(0, perEntry).map(({ curve }, column) => {
    const ofCurve = points.filter((_, index) => index % perEntry === column);
    return [curve, Object.fromEntries(ofCurve)] as const;
  });
  return Object.fromEntries([...curves.slice(1), curves[0]]);
}

/** Histograms of hp and of each gauge, round by round. */
export class CurveRecorder {
  private readonly tracks: readonly Track[];
  /** By track: where in a row a value of 0 would be counted, unless bins are shared. */
  readonly offsets: number[] = [];
  readonly sharesBins: boolean;
  readonly perEntry: number;
  private readonly rowLength: number;
  /** By round, as far as any trial has come. */
  private readonly counts: number[][] = [];
  /** Kept as it goes only where bins are shared: elsewhere the histogram gives the sum. */
  private readonly sums: ExactSums;

  constructor(plan: FightPlan) {
    const { tracks, perEntry, rowLength } = layOutCurves(plan);
    this.tracks = tracks;
    for (const { offset, least } of tracks) this.offsets.push(offset - least);
    this.sharesBins = tracks.some(({ shift }) => shift > 0);
    this.perEntry = perEntry;
    this.rowLength = rowLength;
    this.sums = new ExactSums((Math.min(mostRounds(plan.setup), CURVE_ROUNDS) + 1) * tracks.length);
  }

  /** A round's histograms, if curves cover it. */
  rowOf(round: number): number[] | undefined {
    return round < this.counts.length ? this.counts[round] : this.addRows(round);
  }

  private addRows(round: number): number[] | undefined {
    if (round > CURVE_ROUNDS) return undefined;
    while (this.counts.length <= round) this.counts.push(listOf(this.rowLength, 0));
    return this.counts[round];
  }

  addToSharedBin(round: number, track: number, value: number): void {
    const { offset, least, shift } = this.tracks[track];
    this.sums.add(round * this.tracks.length + track, value - least, 1);
    this.counts[round][offset + ((value - least) >> shift)]++;
  }

  /** Once, when all trials are in. */
  tally(): Record<string, CurveTally> {
    return Object.fromEntries(
      this.tracks.map((track, index) => [trackKey(track), { width: 1 << track.shift, rows: this.rows(track, index) }]),
    );
  }

  private rows({ offset, bins: length }: Track, index: number): CurveRow[] {
    const rows = this.counts.map((row, round): CurveRow => {
      let end = offset + length;
      while (end > offset && row[end - 1] === 0) end--;
      const bins = row.slice(offset, end);
      const total = round * this.tracks.length + index;
      for (let bin = 0; bin < bins.length && !this.sharesBins; bin++) this.sums.add(total, bins[bin], bin);
      return { sum: String(this.sums.total(total)), bins };
    });
    return rows.slice(0, rows.findLastIndex(({ bins }) => bins.length > 0) + 1);
  }
}
