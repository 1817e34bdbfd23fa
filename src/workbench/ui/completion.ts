import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { Suggestion } from "../engine/formula-names.js";

/** Is given the text up to the word at the cursor. */
export type Complete = (before: string) => Promise<readonly Suggestion[]>;

const WORD = /[\p{L}\p{N}_]*$/u;

function wordBefore({ state }: Pick<EditorView, "state">): string {
  const { head } = state.selection.main;
  return WORD.exec(state.sliceDoc(Math.max(0, head - 100), head))?.[0] ?? "";
}

/** After a word that is already whole, Enter starts a new line. */
function passOverWhole(view: EditorView): boolean {
  if (selectedCompletion(view.state)?.apply === wordBefore(view)) closeCompletion(view);
  return false;
}

/** A list opens as a word is typed, after a dot or a bracket, and on Ctrl+Space. Enter or Tab takes from it. */
export function completion(complete: Complete): Extension {
  async function source(context: CompletionContext): Promise<CompletionResult | null> {
    const word = wordBefore(context);
    const from = context.pos - word.length;
    const before = context.state.sliceDoc(0, from);
    const isWanted = word === "" ? context.explicit || /\p{L}[.(]$/u.test(before.slice(-2)) : !/^\d/.test(word);
    if (!isWanted) return null;
    const options = (await complete(before)).map(({ word: label, meaning, ending = "" }) => ({
      label,
      apply: label + ending,
      detail: meaning?.replaceAll("`", ""),
    }));
    return { from, options, validFor: /^(\p{L}[\p{L}\p{N}_]*)?$/u };
  }
  const keys = [
    { key: "Enter", run: passOverWhole },
    { key: "Tab", run: acceptCompletion },
  ];
  return [
    Prec.highest(keymap.of(keys)),
    autocompletion({
      override: [source],
      icons: false,
      // `d6` is no start of `damage_6`.
      filterStrict: true,
      activateOnCompletion: ({ apply }) => /[.(]$/.test(String(apply)),
    }),
  ];
}
