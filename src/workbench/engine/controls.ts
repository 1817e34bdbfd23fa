import { isMapping, isWithin, leaves } from "../../diagnostics/data.js";
import { listEntries } from "../../kernel/contract.js";
import type { Mark } from "../../kernel/ledger.js";
import type { Change } from "../../report/workbench-page.js";
import type { Scenario } from "../../scenario/scenario.js";
import { describePath, listValues, type PathInfo } from "../../scenario/values.js";
import { formatValue } from "../../scenario/write.js";
import { systemOf } from "../../systems/registry.js";
import { attempt, withChanges } from "./reading.js";

/** One value that can be changed. Values are spelled as `--set` takes them. */
export interface Control extends Pick<PathInfo, "path" | "description" | "min" | "max"> {
  readonly label: string;
  /** `several` is a list whose items come from `choices`. */
  readonly widget: "number" | "switch" | "choice" | "several" | "text";
  readonly value: string;
  readonly choices: readonly string[];
  readonly step: number;
  /** A sweep plays all its values with one seed and one number of trials. */
  readonly canSweep: boolean;
  readonly mark?: Mark | "yours";
}

export interface ControlGroup {
  readonly title: string;
  readonly paint?: 0 | 1;
  readonly controls: readonly Control[];
  /** Those that are seldom wanted. */
  readonly more: readonly Control[];
}

export interface ControlSet {
  readonly fight: readonly ControlGroup[];
  readonly rules: readonly ControlGroup[];
  /** Listed combatants past those that get controls. */
  readonly leftOut: number;
  /** For each changed path that names something, the value that it would have without its change. */
  readonly unchanged: ReadonlyMap<string, string>;
}

export interface ControlsWanted {
  readonly written: Scenario;
  readonly changes: readonly Change[];
  readonly rulesUsed: readonly string[];
}

const MOST_COMBATANTS_A_SIDE = 20;

function inWords(key: string): string {
  return key.replaceAll("_", " ").replaceAll(".", " · ");
}

function widgetOf({ kind, keys, value, choices }: PathInfo): Control["widget"] {
  if (kind === "number" || (kind === "dice" && typeof value === "number")) return "number";
  if (kind === "boolean") return "switch";
  if (!choices) return "text";
  // The choices of a policy are presets, which stand for a whole list.
  return kind === "list" && keys.at(-1) !== "policy" ? "several" : "choice";
}

function stepOf({ kind, whole, min, max }: PathInfo): number {
  if (whole || kind === "dice") return 1;
  return min === 0 && max === 1 ? 0.05 : 0.25;
}

/** Nothing for a value with parts, such as a list of attacks: the editor suits those better. */
function controlFor(scenario: Scenario, path: string, label: string, step?: number): Control[] {
  const info = attempt(() => describePath(scenario, path));
  if (!info || info.kind === "mapping") return [];
  const { value = null, description, min, max, choices = [] } = info;
  const widget = widgetOf(info);
  if (widget !== "choice" && Array.isArray(value) && value.some(isMapping)) return [];
  if (widget === "text" && formatValue(value) === "[]") return [];
  return [
    {
      path,
      label: inWords(label),
      widget,
      value: formatValue(value),
      choices: choices.map((choice) => formatValue(choice)),
      step: step ?? stepOf(info),
      canSweep: path !== "trials" && path !== "seed",
      description,
      min,
      max,
    },
  ];
}

/** A round number moves in round steps: 40 by 10, and 100,000 by 10,000. */
function roundStep(value: unknown): number | undefined {
  return typeof value === "number" && value >= 20 && value % 10 === 0
    ? 10 ** (String(value / 2).length - 1)
    : undefined;
}

function fieldGroup(scenario: Scenario, written: Scenario): ControlGroup {
  const { fieldSchema, fieldDefaults } = systemOf(scenario);
  const asWritten = new Map<string, unknown>([
    ...leaves(written.field),
    ["max_rounds", written.maxRounds],
    ["trials", written.trials],
  ]);
  const defaults = new Map(leaves(fieldDefaults));
  const own = [...leaves(written.field)].filter(([path, value]) => value !== defaults.get(path)).map(([path]) => path);
  const keys = Object.keys(fieldSchema.shape);
  const all = [...new Set([...keys, ...asWritten.keys(), "seed"])].flatMap((path) =>
    controlFor(scenario, path, path, roundStep(asWritten.get(path))),
  );
  const isMain = ({ path }: Control): boolean => path === keys[0] || own.includes(path);
  return { title: "The fight", controls: all.filter(isMain), more: all.filter((one) => !isMain(one)) };
}

function combatantGroups(scenario: Scenario, written: Scenario): ControlGroup[] {
  const system = systemOf(scenario);
  const paths = [...listValues(scenario).keys()];
  const asWritten = listEntries(written);
  return listEntries(scenario).flatMap(({ sheet, side, path }, entry) => {
    if (Number(path.at(-1)) >= MOST_COMBATANTS_A_SIDE) return [];
    const prefix = `sides.${scenario.sides[side].name}.${sheet.name}.`;
    const own = asWritten[entry].sheet;
    const steps = new Map(system.sheetNumbers(written, entry).map((number) => [number.path, number.step]));
    const lists = Object.entries(system.completeSheet(own, written.rules)).filter(
      ([, value]) => Array.isArray(value) && value.length > 0,
    );
    const main = new Set([...steps.keys(), "count", "policy", "hp", ...Object.keys(own), ...lists.map(([key]) => key)]);
    const listed = paths.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    const controlsFor = (keys: readonly string[]): Control[] =>
      keys.flatMap((key) =>
        controlFor(scenario, prefix + key, steps.has(key) ? key.replace(/^[^.]+\.(?=\D)/, "") : key, steps.get(key)),
      );
    return {
      title: sheet.name,
      paint: side,
      controls: controlsFor([...main].filter((key) => steps.has(key) || listed.includes(key))),
      more: controlsFor(listed.filter((key) => !main.has(key))),
    };
  });
}

/** The rules that the fight uses, and those that the designer has set, by the first key of their paths. */
function ruleGroups(scenario: Scenario, rulesUsed: readonly string[]): ControlGroup[] {
  const ledger = new Map(systemOf(scenario).rules.ledger.map((entry) => [entry.path, entry]));
  const wanted = new Set([...rulesUsed, ...scenario.ownRules]);
  const groups = new Map<string, Control[]>();
  for (const path of new Set([...ledger.keys(), ...scenario.ownRules])) {
    if (!wanted.has(path)) continue;
    const [section, ...rest] = path.split(".");
    const entry = ledger.get(path);
    const controls = controlFor(scenario, `rules.${path}`, rest.join(".") || section).map(
      (control): Control => ({
        ...control,
        mark: entry?.mark ?? "yours",
        description: entry?.meaning ?? control.description,
      }),
    );
    if (controls.length > 0) groups.set(section, [...(groups.get(section) ?? []), ...controls]);
  }
  return [...groups].map(([section, controls]) => ({ title: inWords(section), controls, more: [] }));
}

function unchangedValues(written: Scenario, changes: readonly Change[]): Map<string, string> {
  return new Map(
    changes.flatMap(({ path }): [string, string][] => {
      // Another change can move a default, as a class's level moves its hit points.
      const others = changes.filter((other) => !isWithin(other.path, path));
      const info = attempt(() => describePath(attempt(() => withChanges(written, others)) ?? written, path));
      return info ? [[path, formatValue(info.value ?? null)]] : [];
    }),
  );
}

/** What the text says decides each control's place and step, so that using a control never moves it. */
export function listControls({ written, changes, rulesUsed }: ControlsWanted): ControlSet {
  const scenario = attempt(() => withChanges(written, changes)) ?? written;
  const combatants = combatantGroups(scenario, written);
  return {
    fight: [fieldGroup(scenario, written), ...combatants],
    rules: ruleGroups(scenario, rulesUsed),
    leftOut: listEntries(scenario).length - combatants.length,
    unchanged: unchangedValues(written, changes),
  };
}
