import type { RunResult } from "../../metrics/result.js";
import type { Csv, CsvCell } from "../document.js";
import { FIGURE_COLUMNS, figureCsv } from "../figures.js";

export const RUN_COLUMNS = ["scenario", "metric", "round", ...FIGURE_COLUMNS];

/** An object would list a combatant named `2` before the others, so curves go into Maps. */
export function runJson(result: RunResult): unknown {
  const curves = Object.entries(result.curves).map(([curve, byName]) => {
    const names = result.combatants.map(({ name }) => name).filter((name) => Object.hasOwn(byName, name));
    return [curve, new Map(names.map((name) => [name, byName[name]]))] as const;
  });
  return { ...result, curves: new Map(curves) };
}

/** The metrics, then the endings and the curves, which have a round and no interval. */
export function runCsv({ scenario, sides, metrics, endings, curves, combatants }: RunResult): Csv {
  const inRound = (name: string, round: number, value: number): CsvCell[] => [scenario, name, round, value, null, null];
  const metricRows = Object.entries(metrics).map(([name, figure]) => [scenario, name, null, ...figureCsv(figure)]);
  const endingRows = endings.flatMap(({ round, wins, draws, timeouts }) => [
    ...sides.map((side, index) => inRound(`ending.win.${side}`, round, wins[index])),
    inRound("ending.draw", round, draws),
    inRound("ending.timeout", round, timeouts),
  ]);
  const curveRows = Object.entries(curves).flatMap(([curve, byName]) =>
    combatants.flatMap(({ name }) =>
      (byName[name] ?? []).flatMap((point, round) =>
        Object.entries(point).map(([key, value]) => inRound(`curve.${curve}.${key}.${name}`, round, value)),
      ),
    ),
  );
  return { columns: RUN_COLUMNS, rows: [...metricRows, ...endingRows, ...curveRows] };
}
