import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension, type Text } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Position, Problem } from "../../diagnostics/problem.js";
import { spliceBetween } from "../yaml/splices.js";
import type { Complete } from "./completion.js";
import { completion } from "./completion.js";

/** A warning does not stop the play. */
export type Severity = "error" | "warning";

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

/** It has no history of its own: Undo is the page's. Tab does not indent, so that the keyboard is never trapped. */
const EXTENSIONS: Extension = [
  yaml(),
  syntaxHighlighting(HIGHLIGHTS),
  lineNumbers(),
  lintGutter(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  drawSelection(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...lintKeymap]),
  EditorView.lineWrapping,
  HANGING_INDENTS,
  EditorView.contentAttributes.of({ "aria-label": "Scenario in YAML", tabindex: "0" }),
];

/** Marks a change that was made elsewhere, and is only shown here. */
const SHOWN = Annotation.define<true>();

function offsetOf(text: Text, { line, column }: Position): number {
  const { from, to } = text.line(Math.min(line, text.lines));
  return Math.min(from + column - 1, to);
}

/** A problem has only a start, so the mark covers the word that begins there. */
function toDiagnostic(text: Text, position: Position, message: string, severity: Severity): Diagnostic {
  const from = offsetOf(text, position);
  const word = /^(?:[^\s,:\]}()*/<>=+]+|.?)/.exec(text.sliceString(from, text.lineAt(from).to))?.[0] ?? "";
  return { from, to: from + word.length, severity, message };
}

/** The YAML editor. */
export class Editor {
  private readonly view = new EditorView();
  readonly element: HTMLElement = this.view.dom;

  /** @param onEdit `isTyped` is false for a paste, a cut or the like, which is a step of its own to undo. */
  constructor(
    private readonly onEdit: (text: string, isTyped: boolean) => void,
    private readonly complete: Complete,
  ) {
    // A list of problems that grows under the editor would cover the line that is being typed.
    new ResizeObserver(() => this.view.hasFocus && this.revealCursor()).observe(this.element);
  }

  /** Starts afresh on a file. */
  load(text: string): void {
    const listener = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (!docChanged || transactions.some((one) => one.annotation(SHOWN))) return;
      const isKey = transactions.every((one) => !one.isUserEvent("input.paste") && !one.isUserEvent("delete.cut"));
      this.onEdit(state.doc.toString(), isKey);
    });
    this.view.setState(
      EditorState.create({ doc: text, extensions: [EXTENSIONS, completion(this.complete), listener] }),
    );
  }

  /** Shows what a control or Undo has made of the file, with the cursor at the change. */
  show(text: string): void {
    const { state } = this.view;
    const changes = spliceBetween(state.doc.toString(), state.toText(text).toString());
    if (changes.from === changes.to && changes.insert === "") return;
    const selection = { anchor: changes.from + changes.insert.length };
    this.view.dispatch({ changes, selection, annotations: SHOWN.of(true), scrollIntoView: true });
  }

  /** A hidden editor cannot scroll. */
  revealCursor(): void {
    this.view.dispatch({ scrollIntoView: true });
  }

  mark(problems: readonly Problem[], severity: Severity): void {
    const { state } = this.view;
    const diagnostics = problems.flatMap(({ position, message }) =>
      position ? [toDiagnostic(state.doc, position, message, severity)] : [],
    );
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  goTo(position: Position): void {
    this.view.dispatch({ selection: { anchor: offsetOf(this.view.state.doc, position) }, scrollIntoView: true });
    this.view.focus();
  }
}
