import type { Problem } from "../../diagnostics/problem.js";
import type { Change, Draft, PackedFile } from "../../report/workbench-page.js";
import type { ControlSet } from "../engine/controls.js";
import { ChangesList } from "./changes-list.js";
import { ControlsPanel } from "./controls-panel.js";
import { el } from "./dom.js";
import { ProblemsList } from "./problems-list.js";
import { SourcePanel } from "./source-panel.js";
import { createTabs } from "./tabs.js";

export interface InputActions {
  editFiles(files: PackedFile[]): void;
  editChanges(changes: Change[]): void;
  sweep(path: string): void;
}

/** Everything that the designer changes: the controls and the text, with the list of changes and of problems. */
export class Inputs {
  readonly element: HTMLElement;
  private readonly controls: ControlsPanel;
  private readonly source: SourcePanel;
  private readonly changesList = new ChangesList((paths) =>
    this.setChanges(this.changes.filter(({ path }) => !paths.includes(path))),
  );
  private readonly problems: ProblemsList;
  private changes: readonly Change[] = [];

  constructor(private readonly actions: InputActions) {
    this.controls = new ControlsPanel({ change: (path, value) => this.change(path, value), sweep: actions.sweep });
    this.source = new SourcePanel(actions.editFiles);
    const tabs = createTabs("Scenario", { Controls: this.controls.element, YAML: this.source.element });
    this.problems = new ProblemsList((position) => {
      tabs.show("YAML");
      this.source.goTo(position);
    });
    // The lists come last, so that a new line in either never moves a control from under the pointer.
    const lists = el("div", { class: "lists" }, this.problems.element, this.changesList.element);
    this.element = el("section", { class: "inputs", "aria-label": "Scenario" }, tabs.list, ...tabs.panels, lists);
  }

  load({ files, changes }: Draft): void {
    this.source.load(files);
    this.controls.clear();
    this.showChanges(changes);
  }

  showProblems(problems: readonly Problem[]): void {
    this.problems.show(problems);
    this.source.mark(problems);
  }

  showControls(set: ControlSet): void {
    this.controls.show(set);
    this.showChanges(this.changes);
  }

  private showChanges(changes: readonly Change[]): void {
    this.changes = changes;
    this.controls.showChanges(changes);
    this.changesList.show(changes, (path) => this.controls.unchanged(path));
  }

  private setChanges(changes: Change[]): void {
    this.showChanges(changes);
    this.actions.editChanges(changes);
  }

  /** The newest change goes last, where no other can undo it. One that leads back to the text is no change. */
  private change(path: string, typed: string | undefined): void {
    const value = typed === this.controls.unchanged(path) ? undefined : typed;
    const others = this.changes.filter((change) => change.path !== path);
    // Leaving a field repeats its value. To start again then would swallow the click that left it.
    if (value === this.changes.findLast((change) => change.path === path)?.value)
      this.controls.showChanges(this.changes);
    else this.setChanges(value === undefined ? others : [...others, { path, value }]);
  }
}
