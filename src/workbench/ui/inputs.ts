import type { Problem } from "../../diagnostics/problem.js";
import type { Editing } from "../editing.js";
import type { ControlSet } from "../engine/controls.js";
import type { Files } from "../files.js";
import type { Pool } from "../pool.js";
import type { Banner } from "./banner.js";
import { applyOrTell, castActions } from "./cast-actions.js";
import { ChangesList } from "./changes-list.js";
import type { RowActions } from "./control-row.js";
import { ControlsPanel } from "./controls-panel.js";
import { button, el } from "./dom.js";
import type { Severity } from "./editor.js";
import { historyInput, historyKey } from "./keys.js";
import { ProblemsList } from "./problems-list.js";
import { SourcePanel } from "./source-panel.js";
import { createTabs } from "./tabs.js";

export interface InputActions extends Pick<RowActions, "sweep" | "restore"> {
  readonly worker: Pool;
  /** The files that the page's other scenarios name. */
  otherFiles(): Files;
}

/** Boxes that are no part of the scenario keep the browser's own Undo. */
const OWN_HISTORY = "dialog, .outputs input, .cm-panels input";

/** Everything that the designer changes: the controls and the text, with Undo and the lists of changes and problems. */
export class Inputs {
  readonly element: HTMLElement;
  private readonly controls: ControlsPanel;
  private readonly source: SourcePanel;
  private readonly changes: ChangesList;
  private readonly problems: ProblemsList;
  private readonly undoButton = button("Undo", () => this.editing.step("undo"), { class: "quiet", title: "Ctrl+Z" });
  private readonly redoButton = button("Redo", () => this.editing.step("redo"), {
    class: "quiet",
    title: "Ctrl+Shift+Z",
  });

  constructor(
    private readonly editing: Editing,
    banner: Banner,
    { sweep, restore, worker, otherFiles }: InputActions,
  ) {
    this.controls = new ControlsPanel(
      { apply: (edit, typing) => editing.apply(edit, typing), sweep, restore },
      castActions(editing, banner, worker, otherFiles, (id) => this.controls.focusNext(id)),
    );
    this.source = new SourcePanel(
      () => editing.version.files,
      (files, typing) => editing.type(files, typing),
      (file, before) => worker.call("complete", { files: editing.lastPlayed, file, before }),
    );
    this.changes = new ChangesList(
      (edit) => applyOrTell(editing, banner, edit),
      () => {
        editing.revert();
        this.undoButton.focus();
      },
    );
    const contents = { Controls: this.controls.element, YAML: this.source.element };
    const tabs = createTabs("Scenario", contents, (name) => name === "YAML" && this.source.editor.revealCursor());
    this.problems = new ProblemsList((position) => {
      tabs.show("YAML");
      this.source.goTo(position);
    });
    const bar = el("div", { class: "tab-bar" }, tabs.list, this.undoButton, this.redoButton);
    // The lists come last, so that a new line in either never moves a control from under the pointer.
    const lists = el("div", { class: "lists" }, this.problems.element, this.changes.element);
    this.element = el("section", { class: "inputs", "aria-label": "Scenario" }, bar, ...tabs.panels, lists);
    addEventListener("keydown", (event) => this.step(event, historyKey(event)));
    addEventListener("beforeinput", (event) => this.step(event, historyInput(event)));
  }

  /** Another scenario has been opened. */
  clear(): void {
    this.source.clear();
    this.controls.clear();
    this.changes.show([]);
    this.problems.show([], "error");
  }

  showText(): void {
    const { canUndo, canRedo } = this.editing.session.history;
    this.source.show();
    // A button that is disabled would drop the focus.
    this.undoButton.ariaDisabled = String(!canUndo);
    this.redoButton.ariaDisabled = String(!canRedo);
  }

  showProblems(problems: readonly Problem[], severity: Severity): void {
    this.problems.show(problems, severity);
    this.source.mark(problems, severity);
  }

  showControls(set: ControlSet | undefined, isCurrent: boolean): void {
    this.controls.show(set, isCurrent);
    this.changes.show((isCurrent && set?.differences) || []);
  }

  private step(event: Event, way: "undo" | "redo" | undefined): void {
    if (!way || event.defaultPrevented) return;
    const hasOwn = (element: EventTarget | null): boolean =>
      element instanceof Element && !!element.closest(OWN_HISTORY);
    if (hasOwn(event.target)) return;
    event.preventDefault();
    // The browser has one history for all boxes, so Undo in another may reach back to a control's.
    if (!hasOwn(document.activeElement)) this.editing.step(way);
  }
}
