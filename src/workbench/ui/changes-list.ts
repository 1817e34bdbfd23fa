import { plural } from "../../report/figures.js";
import type { Edit } from "../edits/apply.js";
import type { Difference } from "../engine/differences.js";
import { button, el, fill } from "./dom.js";
import { spoken } from "./widgets.js";

const MOST_LISTED = 50;

/** How the fight differs from the one that was opened, whether by a control or in the editor. */
export class ChangesList {
  private readonly heading = el("b");
  private readonly list = el("ul", { tabindex: 0, "aria-label": "Changes" });
  readonly element: HTMLElement;
  private shown = "";

  constructor(
    private readonly undo: (edit: Edit) => void,
    undoAll: () => void,
  ) {
    this.element = el(
      "div",
      { class: "changes", hidden: true },
      el("div", {}, this.heading, button("Undo all", undoAll, { class: "quiet" })),
      this.list,
    );
  }

  show(differences: readonly Difference[]): void {
    // A button that was replaced between press and release would swallow the click.
    if (this.shown === JSON.stringify(differences)) return;
    this.shown = JSON.stringify(differences);
    const focused = [...this.list.querySelectorAll("button")].indexOf(document.activeElement as HTMLButtonElement);
    this.element.hidden = differences.length === 0;
    this.heading.textContent = plural(differences.length, "change");
    fill(this.list, ...differences.slice(0, MOST_LISTED).map((difference) => this.item(difference)));
    const buttons = this.list.querySelectorAll("button");
    buttons[Math.min(focused, buttons.length - 1)]?.focus();
  }

  private item({ label, path = "", before, after, undo }: Difference): HTMLElement {
    const [was, now] = [before, after].map((value) => value !== undefined && spoken(path, value));
    const change = was === now ? [el("b", {}, "edited")] : [was && `${was} → `, el("b", {}, now)];
    return el(
      "li",
      {},
      el("span", { title: path || undefined }, label, " ", ...change),
      undo && button("Undo", () => this.undo(undo), { class: "quiet", "aria-label": `Undo ${path || label}` }),
    );
  }
}
