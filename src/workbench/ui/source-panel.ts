import type { Position, Problem } from "../../diagnostics/problem.js";
import type { PackedFile } from "../../report/workbench-page.js";
import { el, field, offer } from "./dom.js";
import { Editor } from "./editor.js";

/** The editor, on the scenario or on any file that it needs. */
export class SourcePanel {
  private readonly picker = el("select");
  private readonly pickerField = field("File", this.picker);
  private readonly editor = new Editor((text) => this.edited(text));
  readonly element = el("div", { class: "source" }, this.pickerField, this.editor.element);
  private files: readonly PackedFile[] = [];
  private problems: readonly Problem[] = [];

  constructor(private readonly onEdit: (files: PackedFile[]) => void) {
    this.picker.addEventListener("change", () => this.open(this.picker.value));
  }

  load(files: readonly PackedFile[]): void {
    this.files = files;
    this.problems = [];
    this.pickerField.hidden = files.length === 1;
    offer(
      this.picker,
      files.map(({ name }) => ({ value: name, label: name })),
      files[0].name,
    );
    this.open(files[0].name);
  }

  mark(problems: readonly Problem[]): void {
    this.problems = problems;
    this.editor.mark(problems.filter(({ position }) => position?.file === this.picker.value));
  }

  goTo(position: Position): void {
    if (position.file !== this.picker.value) this.open(position.file);
    this.editor.goTo(position);
  }

  private open(name: string): void {
    this.picker.value = name;
    this.editor.load(this.files[this.picker.selectedIndex].text);
    this.mark(this.problems);
  }

  private edited(text: string): void {
    const files = this.files.map((file) => (file.name === this.picker.value ? { ...file, text } : file));
    this.files = files;
    this.onEdit(files);
  }
}
