import { isMapping, type Value } from "../../diagnostics/data.js";
import { tryVariant } from "../../experiments/axes.js";
import type { Mark } from "../../kernel/ledger.js";
import { shapesOf } from "../../scenario/keys.js";
import { isFreeText } from "../../scenario/shape.js";
import type { Subject } from "../../scenario/subject.js";
import { describePath, type PathInfo } from "../../scenario/values.js";
import { formatValue } from "../../scenario/write.js";
import { systemOf } from "../../systems/registry.js";
import { spell } from "../yaml/parts.js";
import { combatantNames, groupsOf } from "./groups.js";
import { attempt } from "./reading.js";

/** One value that can be changed. Values are spelled as `--set` takes them. */
export interface Control extends Pick<PathInfo, "path" | "description" | "min" | "max"> {
  readonly label: string;
  /** `several` is a list whose items come from `choices`. */
  readonly widget: "number" | "switch" | "choice" | "several" | "text";
  /** Empty if it has none. */
  readonly value: string;
  /** Of a list. */
  readonly items?: readonly string[];
  /** An empty one takes the value out of the text. */
  readonly choices: readonly string[];
  /** Of a list that cannot be empty: what it stands for when it is not given. */
  readonly unset?: string;
  readonly step: number;
  readonly canSweep: boolean;
  readonly mark?: Mark | "yours";
}

/** The words that a game's own keys may take in place of a side's name. */
const NO_SIDE = ["none", "roll"];
/** Each try checks the whole fight, and the controls are listed after every edit. */
const MOST_TRIED_COMBATANTS = 8;

export function inWords(key: string): string {
  return key.replaceAll("_", " ").replaceAll(".", " · ");
}

export function spelled(value: Value | undefined): string {
  return value === undefined || value === null ? "" : formatValue(value);
}

const tried = new WeakMap<Subject, Map<string, boolean>>();

function plays(subject: Subject, path: string, value: Value): boolean {
  const known = tried.get(subject) ?? new Map<string, boolean>();
  const key = `${path}=${value}`;
  const result = known.get(key) ?? !(tryVariant({ ...subject, expect: [] }, [{ path, value }]) instanceof Error);
  tried.set(subject, known.set(key, result));
  return result;
}

/** A sweep plays all its values with one seed and one number of trials, and needs a second value that plays. */
function canSweep(subject: Subject, { path, keys, kind, value, choices }: PathInfo): boolean {
  if (keys.length === 1 || keys[0] === "rules") return path !== "trials" && path !== "seed";
  // A key that a sheet lacks may not suit it at all, and a name may be tied to others, as a class is to its spells.
  if (value === undefined || keys.at(-1) === "fight") return false;
  const isTried = kind === "keyword" && combatantNames(subject).length <= MOST_TRIED_COMBATANTS;
  return !isTried || !choices || choices.some((other) => other !== value && plays(subject, path, other));
}

/** No schema says that a key of the field names a side, so each name is tried. */
function sideChoices(subject: Subject, { keys, kind }: PathInfo): string[] | undefined {
  const key = keys.slice(keys[0] === "fights" ? 2 : 0).join(".");
  if ((kind !== "text" && kind !== "list") || !Object.hasOwn(systemOf(subject).fieldSchema.shape, key))
    return undefined;
  const takes = (value: string): boolean => plays(subject, key, value);
  const sides = groupsOf(subject).flatMap(({ name }) => name ?? []);
  return sides.length > 0 && takes(sides[0]) && !takes(`not ${sides.join(" ")}`)
    ? [...NO_SIDE.filter(takes), ...sides]
    : undefined;
}

function widgetOf({ kind, keys, value }: PathInfo, hasChoices: boolean, mayBeUnset: boolean): Control["widget"] {
  if (kind === "number" || (kind === "dice" && typeof value === "number")) return "number";
  // A box that is not ticked would say false, which an unset value need not be.
  if (kind === "boolean") return mayBeUnset ? "choice" : "switch";
  if (!hasChoices) return "text";
  // The choices of a policy are presets, which stand for a whole list.
  return kind === "list" && keys.at(-1) !== "policy" ? "several" : "choice";
}

function isListOfTexts(subject: Subject, { keys }: PathInfo): boolean {
  const shape = shapesOf(systemOf(subject)).sheet.keys.get(String(keys.at(-1)));
  return shape?.kind === "list" && isFreeText(shape.item(0));
}

function stepOf({ kind, whole, value, min, max }: PathInfo): number {
  if (min === 0 && max === 1 && !whole) return 0.05;
  return whole || kind === "dice" || value === undefined || Number.isInteger(value) ? 1 : 0.25;
}

/**
 * Nothing for a value with parts, such as a list of attacks: the editor suits those better. The same path in `layout`
 * decides all but its value, so that using a control does not change them.
 */
export function controlFor(subject: Subject, layout: Subject, path: string, label: string, step?: number): Control[] {
  const info = attempt(() => describePath(subject, path));
  if (!info || info.kind === "mapping") return [];
  const first = (layout !== subject && attempt(() => describePath(layout, path))) || info;
  const { value, description, min, max, kind, optional } = info;
  const known = kind === "boolean" ? [true, false] : (info.choices ?? sideChoices(layout, info));
  const widget = widgetOf(info, known !== undefined, first.value === undefined);
  if (widget !== "choice" && Array.isArray(value) && value.some(isMapping)) return [];
  if ((widget === "text" && spelled(value) === "[]") || (widget === "several" && known?.length === 0)) return [];
  // Such as the notes on how a stat line was read.
  if (widget === "text" && kind === "list" && isListOfTexts(subject, info)) return [];
  const listed = (known ?? []).map((choice) => (widget === "several" ? spell(choice) : formatValue(choice)));
  const others =
    widget === "choice" ? [spelled(first.value), spelled(value)].filter((one) => one && !listed.includes(one)) : [];
  return [
    {
      path,
      label: inWords(label),
      widget,
      value: spelled(value),
      items: Array.isArray(value) && widget === "several" ? value.map((item) => spell(item)) : undefined,
      choices: [...new Set([...others, ...listed, ...(widget === "choice" && optional ? [""] : [])])],
      unset: info.keys.at(-1) === "fight" ? "all" : undefined,
      step: step ?? stepOf(first),
      canSweep: canSweep(layout, first),
      description,
      min,
      max,
    },
  ];
}
