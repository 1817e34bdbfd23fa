import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import type { Position, Problem } from "../../diagnostics/problem.js";

/** Classes, so that the style sheet can colour them for light and dark. */
const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.comment, class: "yaml-comment" },
  { tag: tags.propertyName, class: "yaml-key" },
  { tag: [tags.punctuation, tags.labelName, tags.meta], class: "yaml-sign" },
]);

const INDENTS = new MatchDecorator({
  regexp: /^( *)\S/g,
  decorate: (add, from, _, [, indent]) =>
    add(from, from, Decoration.line({ attributes: { style: `--hang:${indent.length + 2}ch` } })),
});

/** Indentation is YAML's structure, so a wrapped line goes on under its own start. */
const HANGING_INDENTS = ViewPlugin.define(
  (view) => ({
    lines: INDENTS.createDeco(view),
    update(update: ViewUpdate): void {
      if (update.docChanged || update.viewportChanged) this.lines = INDENTS.createDeco(update.view);
    },
  }),
  { decorations: ({ lines }) => lines },
);

function offsetOf(text: Text, { line, column }: Position): number {
  const { from, to } = text.line(Math.min(line, text.lines));
  return Math.min(from + column - 1, to);
}

/** A problem has only a start, so the mark covers the word that begins there. */
function toDiagnostic(text: Text, position: Position, message: string): Diagnostic {
  const from = offsetOf(text, position);
  const word = /^(?:[^\s,:\]}]+|.?)/.exec(text.sliceString(from, text.lineAt(from).to))?.[0] ?? "";
  return { from, to: from + word.length, severity: "error", message };
}

/** The YAML editor. Tab is left unbound, so that it moves on and the keyboard is never trapped. */
export class Editor {
  private readonly view = new EditorView();
  readonly element: HTMLElement = this.view.dom;

  constructor(private readonly onEdit: (text: string) => void) {}

  /** Starts afresh on a file, with no history to undo. */
  load(text: string): void {
    const extensions = [
      basicSetup,
      yaml(),
      syntaxHighlighting(HIGHLIGHTS),
      lintGutter(),
      EditorView.lineWrapping,
      HANGING_INDENTS,
      EditorView.contentAttributes.of({ "aria-label": "Scenario in YAML" }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && this.onEdit(state.doc.toString())),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  mark(problems: readonly Problem[]): void {
    const { state } = this.view;
    const diagnostics = problems.flatMap(({ position, message }) =>
      position ? [toDiagnostic(state.doc, position, message)] : [],
    );
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  goTo(position: Position): void {
    this.view.dispatch({ selection: { anchor: offsetOf(this.view.state.doc, position) }, scrollIntoView: true });
    this.view.focus();
  }
}
