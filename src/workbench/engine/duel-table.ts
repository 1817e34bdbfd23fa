import { settingsOf } from "../../experiments/axes.js";
import type { MatrixResult } from "../../experiments/matrix.js";
import { type Block, type Chart, columnLabel } from "../../report/document.js";
import { blocksToHtml, drawChart } from "../../report/render/html.js";
import { escapeMarkup } from "../../report/text.js";
import { settingsWords } from "../../report/words.js";
import type { Roster, Setting } from "../../scenario/scenario.js";

/** What a cell of the table stands for. Its button holds this as `data-duel`. */
export interface Duel {
  readonly names: readonly [row: string, column: string];
  readonly settings: readonly Setting[];
}

/** As a heat map lists them. */
interface Cell {
  readonly row: number;
  readonly column: number;
  readonly shown: string;
  readonly tip: string;
  readonly fill: string;
  readonly opacity: number;
}

const OPENING = '<div class="duels">';

function tableOf({ spec }: Chart, names: readonly string[], settings: readonly Setting[]): string {
  const rows = names.map((name) => [`<th scope="row">${escapeMarkup(name)}</th>`]);
  for (const { row, column, shown, tip, fill, opacity } of (spec.data as { values: Cell[] }).values) {
    const duel: Duel = { names: [names[row], names[column]], settings };
    const attributes = {
      "data-duel": JSON.stringify(duel),
      title: tip,
      "aria-label": `${shown}: open ${names[row]} against ${names[column]}`,
      style: `background:color-mix(in srgb,${fill} ${Math.round(opacity * 100)}%,var(--card))`,
    };
    const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeMarkup(value)}"`);
    rows[row].push(`<td><button type="button"${written.join("")}>${shown}</button></td>`);
  }
  const head = names.map((name) => `<th scope="col"><span>${escapeMarkup(name)}</span></th>`).join("");
  const body = rows.map((cells) => `<tr>${cells.join("")}</tr>`).join("");
  return `${OPENING}<p class="muted">Press a cell to open that duel.</p><div class="scroll"><table style="--builds:${names.length}"><thead><tr><td></td>${head}</tr></thead><tbody>${body}</tbody></table></div></div>`;
}

/** A matrix's report, in which each map of who beats whom is a table of buttons. */
export async function matrixHtml(blocks: readonly Block[], roster: Roster, result: MatrixResult): Promise<string> {
  const { names, variants } = result;
  const settings = variants.map(({ values }) => settingsOf(values));
  const markup = await blocksToHtml(blocks, (chart, inGrid) => {
    if (String(chart.table.columns.slice(1).map(columnLabel)) !== String(names)) return drawChart(chart, inGrid);
    return tableOf(chart, names, settings.find((some) => chart.title.endsWith(settingsWords(roster, some))) ?? []);
  });
  // A screen reader finds no buttons inside a picture.
  return markup.replace(new RegExp(` role="img" aria-label="[^"]*"(?=>${OPENING})`, "g"), "");
}
