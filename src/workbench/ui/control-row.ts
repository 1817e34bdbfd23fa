import { isGuess } from "../../kernel/ledger.js";
import type { Edit } from "../edits/apply.js";
import type { Control } from "../engine/control.js";
import { type Typing, typingIn } from "../history.js";
import { button, el } from "./dom.js";
import { refusalText } from "./messages.js";
import { WIDGETS, type Widget } from "./widgets.js";

export interface RowActions {
  apply(edit: Edit, typing?: Typing): Promise<unknown>;
  sweep(path: string): void;
  /** Shows again what is played, unless that is about to change. */
  restore(): void;
}

/** One value: its name, its widget, and why a value was refused. */
export class ControlRow {
  readonly element: HTMLElement;
  readonly kind: Control["widget"];
  private readonly widget: Widget;
  private readonly label: HTMLElement;
  private readonly badge = el("span");
  private readonly refusal = el("small", { class: "refusal", role: "alert" });
  /** A refusal stays until this changes. */
  private value?: string;

  constructor(
    control: Control,
    private readonly actions: RowActions,
  ) {
    const { path, label, widget, description, mark, canSweep } = control;
    const id = `control:${path}`;
    this.kind = widget;
    this.label = el("label", { for: id, title: description });
    this.widget = WIDGETS[widget](control, id, {
      set: (value, isTyped) => this.set(path, value, isTyped),
      restore: actions.restore,
    });
    this.element = el(
      "div",
      { class: `control ${widget}${mark ? " rule" : ""}` },
      el("span", { class: "caption" }, this.label, " ", mark && this.badge),
      this.widget.element,
      // The Sweep tab lists every control, so Tab need not stop here.
      canSweep &&
        button("↗", () => actions.sweep(path), {
          class: "quiet",
          tabindex: -1,
          title: "Sweep it",
          "aria-label": `Sweep ${label}`,
        }),
      this.refusal,
      mark && el("small", { class: "muted" }, description),
    );
  }

  show(control: Control, isChanged: boolean): void {
    const { label, value, mark } = control;
    if (this.value !== undefined && value !== this.value) this.refusal.textContent = "";
    this.value = value;
    if (this.label.textContent !== label) this.label.textContent = label;
    this.element.classList.toggle("changed", isChanged);
    if (mark && this.badge.textContent !== mark) {
      this.badge.textContent = mark;
      this.badge.className = `badge ${mark === "yours" ? mark : isGuess(mark) ? "warning" : "info"}`;
    }
    this.widget.show(control);
  }

  private set(path: string, value: string, isTyped: boolean): void {
    const edit: Edit = value === "" ? { kind: "unset", path } : { kind: "set", path, value };
    this.actions.apply(edit, isTyped ? typingIn(path) : undefined).then(
      () => {
        this.refusal.textContent = "";
      },
      (error) => {
        this.refusal.textContent = `Not changed. ${refusalText(error, path)}`;
        this.refusal.scrollIntoView({ block: "nearest" });
        // A value that was typed on the way to this one may not have been shown yet.
        this.value = undefined;
      },
    );
  }
}
