import { isWithin } from "../../diagnostics/data.js";
import type { InputDifference } from "../../scenario/values.js";
import { type Block, table } from "../document.js";
import { formatData } from "../figures.js";
import { leftOut } from "./parts.js";

const MOST_ROWS = 20;
const COUNT = ".count";

export type InputRow = readonly [path: string, before: string, after: string];

function isOneSided({ before, after }: InputDifference): boolean {
  return before === null || after === null;
}

/**
 * Differences in words, with changed values ahead of those that one input lacks. Every combatant has a count, so
 * one whose count is missing is missing altogether, and takes one row in place of its whole sheet.
 */
export function inputRows(inputs: readonly InputDifference[]): InputRow[] {
  const oneSided = inputs.filter(isOneSided);
  const combatants = oneSided
    .filter(({ path }) => !isWithin(path, "rules") && path.endsWith(COUNT))
    .map(({ path, before }): InputRow => {
      const owner = path.slice(0, -COUNT.length);
      return before === null ? [owner, "absent", "present"] : [owner, "present", "absent"];
    });
  const spelled = ({ path, before, after }: InputDifference): InputRow => [path, formatData(before), formatData(after)];
  return [
    ...inputs.filter((input) => !isOneSided(input)).map(spelled),
    ...combatants,
    ...oneSided.filter(({ path }) => !combatants.some(([owner]) => isWithin(path, owner))).map(spelled),
  ];
}

export function inputsTable(inputs: readonly InputDifference[], before: string, after: string): Block[] {
  const rows = inputRows(inputs);
  const shown = rows.slice(0, MOST_ROWS).map(([path, ...values]) => [[{ code: path }], ...values]);
  return [table(["Value that differs", before, after], shown), ...leftOut(shown.length, rows.length, "differences")];
}
