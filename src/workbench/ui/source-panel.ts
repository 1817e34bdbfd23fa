import type { Position, Problem } from "../../diagnostics/problem.js";
import { type Files, withText } from "../files.js";
import { type Typing, typingIn } from "../history.js";
import type { Complete } from "./completion.js";
import { button, download, el, field, offer } from "./dom.js";
import { Editor, type Severity } from "./editor.js";

/** The editor, on the scenario or on any file that it needs. */
export class SourcePanel {
  private readonly picker = el("select");
  private readonly fileBar = el(
    "div",
    { class: "file-bar" },
    field("File", this.picker),
    button("Save", () => download(this.name, "text/plain", this.text), {
      title: "Download this one file, just as it is",
    }),
  );
  readonly editor = new Editor(
    (text, isTyped) =>
      this.onEdit(withText(this.files(), text, this.name), isTyped ? typingIn(`file ${this.name}`) : undefined),
    (before) => this.complete(this.name, before),
  );
  readonly element = el("div", { class: "source" }, this.fileBar, this.editor.element);
  private shown: Files = [];
  /** Of the file in the editor. */
  private name = "";
  private problems: readonly Problem[] = [];
  private severity: Severity = "error";

  constructor(
    private readonly files: () => Files,
    private readonly onEdit: (files: Files, typing?: Typing) => void,
    private readonly complete: (file: string, before: string) => ReturnType<Complete>,
  ) {
    this.picker.addEventListener("change", () => this.open(this.picker.value));
  }

  private get text(): string {
    return this.files().find(({ name }) => name === this.name)?.text ?? "";
  }

  /** Another scenario has been opened. */
  clear(): void {
    this.shown = [];
    this.problems = [];
    this.name = "";
    this.show();
  }

  /** Catches up with the files, and turns to the one that has changed. */
  show(): void {
    const files = this.files();
    const isChanged = ({ name, text }: Files[number]): boolean =>
      this.shown.some((old) => old.name === name && old.text !== text);
    const current = files.find(({ name }) => name === this.name);
    const wanted = (current && isChanged(current) ? current : files.find(isChanged)) ?? current ?? files[0];
    this.shown = files;
    this.fileBar.hidden = files.length === 1;
    const choices = files.map(({ name }) => ({ value: name, label: name }));
    offer(this.picker, choices, wanted.name);
    if (wanted.name === this.name) this.editor.show(wanted.text);
    else this.open(wanted.name);
  }

  mark(problems: readonly Problem[], severity: Severity): void {
    this.problems = problems;
    this.severity = severity;
    this.editor.mark(
      problems.filter(({ position }) => position?.file === this.name),
      severity,
    );
  }

  goTo(position: Position): void {
    if (position.file !== this.name) this.open(position.file);
    this.editor.goTo(position);
  }

  private open(name: string): void {
    this.name = name;
    this.picker.value = name;
    this.editor.load(this.text);
    this.mark(this.problems, this.severity);
  }
}
