import { InputError } from "../../diagnostics/problem.js";
import type { Typed } from "../../records/options.js";
import type { Subject } from "../../scenario/subject.js";
import type { ControlSet } from "../engine/controls.js";
import type { Field } from "../engine/questions.js";
import type { Pool } from "../pool.js";
import { arrange, button, el, reveal } from "./dom.js";
import { FormRow, type Paths } from "./form-row.js";
import { refusalText } from "./messages.js";

/** What the boxes of a field are to hold, if that is to change. */
export type Wanted = (field: Field) => readonly string[] | undefined;

interface Group {
  field: Field;
  readonly rows: FormRow[];
  readonly element: HTMLElement;
}

export const NO_PATHS: Paths = { controls: new Map(), varied: [], all: [] };
/** A form with more fields than this shows only those that it needs, and folds the rest. */
const MOST_UNFOLDED = 2;

export function pathsOf({ fight, fights, sides, rules }: ControlSet): Paths {
  const ofRules = rules.map((card) => ({ ...card, title: `Rules: ${card.title}` }));
  const cards = [fight, ...fights, ...sides.flatMap((side) => side.cards), ...ofRules];
  const listed = cards.flatMap(({ title, controls, more }) =>
    [...controls, ...more].map((control) => ({ control, value: control.path, label: `${title}: ${control.label}` })),
  );
  const groups = [
    ...sides.flatMap(({ name }) => (name === undefined ? [] : { value: `sides.${name}`, label: `The side ${name}` })),
    { value: "rules", label: "The rules" },
    ...cards.flatMap(({ path, title }) => (path === undefined ? [] : { value: path, label: title })),
  ];
  const varied = listed.filter(({ control }) => control.canSweep);
  return {
    controls: new Map(listed.map(({ control }) => [control.path, control])),
    varied,
    all: [
      ...groups.map((one) => ({ ...one, group: "All of" })),
      ...varied.map((one) => ({ ...one, group: "One value" })),
    ],
  };
}

/** The options of a record. Its boxes live on from one scenario to the next, with what has been typed in them. */
export class RecordForm {
  private readonly main = el("div", { class: "fields" });
  private readonly rest = el("div", { class: "fields" });
  private readonly more = el("details", { hidden: true }, el("summary", {}, "More options"), this.rest);
  readonly element = el("div", { class: "record-form" }, this.main, this.more);
  private groups = new Map<string, Group>();
  private paths = NO_PATHS;
  private wanted?: Wanted;

  /** @param onChange `isEntered` is false while a text is still being typed. */
  constructor(private readonly onChange: (isEntered: boolean) => void) {
    this.element.addEventListener("input", ({ target }) => onChange((target as HTMLInputElement).type !== "text"));
    this.element.addEventListener(
      "change",
      ({ target }) => (target as HTMLInputElement).type === "text" && onChange(true),
    );
  }

  get typed(): Typed {
    return Object.fromEntries(
      Array.from(this.groups, ([key, { field, rows }]) => [
        key,
        field.repeated ? rows.map(({ typed }) => String(typed)).filter((typed) => typed.trim() !== "") : rows[0].typed,
      ]),
    );
  }

  clear(): void {
    this.wanted = undefined;
    this.show([], NO_PATHS);
  }

  /** Says what some fields are to hold, once they are next shown. */
  want(values: Wanted): void {
    this.wanted = values;
  }

  show(fields: readonly Field[], paths: Paths): void {
    this.paths = paths;
    this.groups = new Map(fields.map((field) => [field.key, this.groups.get(field.key) ?? this.newGroup(field)]));
    const places: [HTMLElement[], HTMLElement[]] = [[], []];
    for (const field of fields) {
      const group = Object.assign(this.groups.get(field.key) as Group, { field });
      for (const row of group.rows) row.offer(field, paths);
      const values = this.wanted?.(field);
      if (values) group.rows[0]?.fill(values);
      places[Number(!field.isNeeded && fields.length > MOST_UNFOLDED)].push(group.element);
    }
    this.wanted = undefined;
    arrange(this.main, places[0]);
    arrange(this.rest, places[1]);
    this.more.hidden = places[1].length === 0;
  }

  /** Gives each untouched box of values a range that plays. */
  async suggest(worker: Pool, subject: Subject, signal: AbortSignal): Promise<void> {
    for (const row of this.variations()) {
      const [path, values] = row.inputs;
      const control = this.paths.controls.get(path.value);
      values.ariaInvalid = null;
      if (!control || !row.isSuggested) continue;
      const suggested = await worker.call("suggestValues", { subject, control }, signal);
      if (row.isSuggested) values.value = suggested;
    }
  }

  /** Marks the first box of values that cannot be played, and throws why. */
  async check(worker: Pool, subject: Subject, signal: AbortSignal): Promise<void> {
    for (const { inputs } of this.variations()) {
      const [path, values] = inputs.map(({ value }) => value);
      await worker.call("checkValues", { subject, path, values }, signal).catch((error) => {
        if (!(error instanceof InputError)) throw error;
        inputs[1].ariaInvalid = "true";
        throw new InputError(`Values: ${refusalText(error, path)}`);
      });
    }
  }

  private variations(): FormRow[] {
    return [...this.groups.values()].flatMap(({ field, rows }) => (field.kind === "variation" ? rows : []));
  }

  private newGroup(field: Field): Group {
    const group: Group = { field, rows: [], element: el("div", { class: field.repeated ? "repeated" : undefined }) };
    const add = (): void => {
      reveal(this.addRow(group, adder).inputs[0]);
      this.onChange(true);
    };
    const adder = button(field.isNeeded ? "+ One more" : `+ ${field.label}`, add, { class: "quiet" });
    if (field.repeated) group.element.append(adder);
    if (field.isNeeded || !field.repeated) this.addRow(group, adder);
    return group;
  }

  private addRow({ field, rows, element }: Group, adder: HTMLElement): FormRow {
    const row = new FormRow(field);
    const remove = (): void => {
      rows.splice(rows.indexOf(row), 1);
      row.element.remove();
      adder.focus();
      this.onChange(true);
    };
    if (field.repeated && (rows.length > 0 || !field.isNeeded)) {
      row.element.append(button("Remove", remove, { class: "quiet", "aria-label": `Remove: ${field.label}` }));
    }
    row.offer(field, this.paths);
    row.fill(field.start);
    rows.push(row);
    element.insertBefore(row.element, field.repeated ? adder : null);
    return row;
  }
}
