import { isGuess } from "../../kernel/ledger.js";
import { plural } from "../../report/figures.js";
import type { Change } from "../../report/workbench-page.js";
import type { Control, ControlGroup, ControlSet } from "../engine/controls.js";
import { button, el, fill } from "./dom.js";
import { WIDGETS, type Widget } from "./widgets.js";

export interface ControlActions {
  change(path: string, value: string | undefined): void;
  sweep(path: string): void;
}

const MOST_OPEN_GROUPS = 5;

/** Among many combatants, only the first of each side starts open. */
function startsOpen(groups: readonly ControlGroup[], index: number): boolean {
  return groups.length <= MOST_OPEN_GROUPS || index === 0 || groups[index].paint !== groups[index - 1].paint;
}

function badge({ mark }: Control): HTMLElement | undefined {
  return mark && el("span", { class: `badge ${mark !== "yours" && isGuess(mark) ? "warning" : "info"}` }, mark);
}

/** Makes `children` the children of `parent`. Those that stay are not moved, and so keep the focus. */
function arrange(parent: Element, children: readonly Element[]): void {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

class Row {
  readonly element: HTMLElement;
  private readonly widget: Widget;
  private shown = "";

  constructor(
    public control: Control,
    actions: ControlActions,
  ) {
    const { path, label, widget, description, mark, canSweep } = control;
    const id = `control:${path}`;
    this.widget = WIDGETS[widget](control, id, (value) => actions.change(path, value));
    this.element = el(
      "div",
      { class: `control ${widget}` },
      el("span", { class: "caption" }, el("label", { for: id, title: description }, label), " ", badge(control)),
      this.widget.element,
      // The Sweep tab lists every control, so Tab need not stop here.
      canSweep &&
        button("↗", () => actions.sweep(path), {
          class: "quiet",
          tabindex: -1,
          title: "Sweep it",
          "aria-label": `Sweep ${label}`,
        }),
      mark && el("small", { class: "muted" }, description),
    );
  }

  show(changed: string | undefined, unchanged = this.control.value): void {
    this.element.classList.toggle("changed", changed !== undefined);
    const value = changed ?? unchanged;
    // Refilling a drop-down list would close it under the pointer.
    if (this.shown !== `${value}\n${unchanged}` || this.control.widget === "number" || this.control.widget === "text") {
      this.widget.show(value, unchanged);
    }
    this.shown = `${value}\n${unchanged}`;
  }
}

/** The controls. Elements live on from one reading to the next, so typing and open folds are never disturbed. */
export class ControlsPanel {
  readonly element = el("div", { class: "controls report" });
  private readonly rulesHeading = el("h2", {}, "Rules that this fight uses");
  private readonly legend = el(
    "p",
    { class: "muted" },
    "A reading is one of several that the book allows. On an assumed rule the book is silent.",
  );
  private readonly leftOut = el("p", { class: "muted" });
  private rows = new Map<string, Row>();
  private folds = new Map<string, HTMLDetailsElement>();
  private set?: ControlSet;
  private changes: readonly Change[] = [];

  constructor(private readonly actions: ControlActions) {}

  clear(): void {
    this.set = undefined;
    this.rows = new Map();
    this.folds = new Map();
    fill(this.element);
  }

  /** What a value would be without its own change, as far as the last reading knows. */
  unchanged(path: string): string | undefined {
    return this.set?.unchanged.get(path) ?? this.rows.get(path)?.control.value;
  }

  showChanges(changes: readonly Change[]): void {
    this.changes = changes;
    const changed = new Map(changes.map(({ path, value }) => [path, value]));
    for (const [path, row] of this.rows) row.show(changed.get(path), this.set?.unchanged.get(path));
  }

  show(set: ControlSet): void {
    this.set = set;
    const before = this.rows;
    this.rows = new Map();
    const rowsOf = (controls: readonly Control[]): HTMLElement[] =>
      controls.map((control) => this.row(control, before));
    const group = (kind: string, { title, paint, controls, more }: ControlGroup, open: boolean): HTMLElement => {
      const rest = more.length > 0 ? [this.fold(`${kind} more ${title}`, "More", false, rowsOf(more))] : [];
      const fold = this.fold(`${kind} ${title}`, title, open, [...rowsOf(controls), ...rest]);
      fold.className = paint === undefined ? "group" : `group side-${paint}`;
      return fold;
    };
    this.leftOut.textContent = `The YAML has ${plural(set.leftOut, "more combatant")}.`;
    arrange(this.element, [
      ...set.fight.map((one, index) => group(index ? "sheet" : "field", one, startsOpen(set.fight, index))),
      ...(set.leftOut > 0 ? [this.leftOut] : []),
      ...(set.rules.length > 0 ? [this.rulesHeading, this.legend] : []),
      ...set.rules.map((one) => group("rules", one, false)),
    ]);
    this.showChanges(this.changes);
  }

  private row(control: Control, before: ReadonlyMap<string, Row>): HTMLElement {
    const form = ({ value, ...rest }: Control): string => JSON.stringify(rest);
    const old = before.get(control.path);
    const row = old && form(old.control) === form(control) ? old : new Row(control, this.actions);
    row.control = control;
    this.rows.set(control.path, row);
    return row.element;
  }

  private fold(key: string, title: string, open: boolean, children: readonly HTMLElement[]): HTMLDetailsElement {
    const fold = this.folds.get(key) ?? el("details", { open }, el("summary", {}, title), el("div", { class: "rows" }));
    this.folds.set(key, fold);
    arrange(fold.children[1], children);
    return fold;
  }
}
