import { button, type Child, el, field } from "./dom.js";
import { refusalText } from "./messages.js";

export interface Dialog {
  /** Closes it if the work succeeds, and otherwise shows why it did not. */
  finish(work: Promise<unknown>): void;
}

/** A modal dialog, which Escape closes. The browser then gives the focus back. */
export function openDialog(title: string, content: (dialog: Dialog) => Child[]): void {
  const refusal = el("p", { class: "refusal", role: "alert" });
  const element = el("dialog", { "aria-labelledby": "dialog-title" });
  const finish = (work: Promise<unknown>): void => {
    const focused = document.activeElement as HTMLElement;
    element.inert = true;
    work.then(
      () => element.close(),
      (error) => {
        element.inert = false;
        refusal.textContent = refusalText(error, "name");
        (focused.closest("form") ?? element).querySelector<HTMLElement>("input, textarea")?.focus();
      },
    );
  };
  const close = button("Close", () => element.close(), { class: "quiet" });
  element.append(el("div", { class: "dialog-head" }, el("h2", { id: "dialog-title" }, title), close));
  element.append(...content({ finish }).filter((child) => child !== false && child !== undefined), refusal);
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
}

/** One of a dialog's list of things to pick. */
export function choice(name: string, summary: string, onClick: () => void): HTMLElement {
  const element = button(name, onClick, { class: "template" });
  element.append(" ", el("small", { class: "muted" }, summary));
  return element;
}

/** Its text is selected when it gets the focus, so that typing replaces it. */
export function nameBox(value: string): HTMLInputElement {
  const input = el("input", { type: "text", value, autofocus: true, autocomplete: "off", required: true });
  input.addEventListener("focus", () => input.select(), { once: true });
  return input;
}

export function askName(title: string, now: string, rename: (name: string) => Promise<unknown>): void {
  const input = nameBox(now);
  openDialog(title, ({ finish }) => {
    const form = el("form", { class: "form" }, field("Name", input), el("button", { class: "primary" }, "Rename"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      finish(rename(input.value));
    });
    return [form];
  });
}

export function showText(title: string, text: string): void {
  openDialog(title, () => [el("pre", { tabindex: 0 }, text)]);
}
