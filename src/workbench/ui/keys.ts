/** Which way through the history a key asks for, if it does. Outside Latin layouts, it goes by the key's place. */
export function historyKey({
  key,
  code,
  ctrlKey,
  metaKey,
  altKey,
  shiftKey,
}: KeyboardEvent): "undo" | "redo" | undefined {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  const letter = (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" && ctrlKey ? "redo" : undefined;
}

/** The same for the browser's own menu. */
export function historyInput({ inputType }: InputEvent): "undo" | "redo" | undefined {
  return inputType === "historyUndo" ? "undo" : inputType === "historyRedo" ? "redo" : undefined;
}
