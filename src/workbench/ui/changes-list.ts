import { plural } from "../../report/figures.js";
import type { Change } from "../../report/workbench-page.js";
import { button, el, fill } from "./dom.js";
import { spoken } from "./widgets.js";

/** The changes that lie on top of the text, each with its own undo. */
export class ChangesList {
  private readonly heading = el("b");
  private readonly list = el("ul");
  readonly element: HTMLElement;

  constructor(private readonly undo: (paths: readonly string[]) => void) {
    const undoAll = button("Undo all", () => undo(this.changes.map(({ path }) => path)), { class: "quiet" });
    this.element = el(
      "section",
      { class: "changes", "aria-label": "Changes", hidden: true },
      el("div", {}, this.heading, undoAll),
      this.list,
    );
  }

  private changes: readonly Change[] = [];

  show(changes: readonly Change[], unchanged: (path: string) => string | undefined): void {
    const focused = [...this.list.querySelectorAll("button")].indexOf(document.activeElement as HTMLButtonElement);
    this.changes = changes;
    this.element.hidden = changes.length === 0;
    this.heading.textContent = `${plural(changes.length, "change")} on top of the YAML`;
    const items = changes.map(({ path, value }) => {
      const before = unchanged(path);
      return el(
        "li",
        {},
        el(
          "span",
          {},
          el("code", {}, path),
          " ",
          before && `${spoken(path, before)} → `,
          el("b", {}, spoken(path, value)),
        ),
        button("Undo", () => this.undo([path]), { class: "quiet", "aria-label": `Undo ${path}` }),
      );
    });
    fill(this.list, ...items);
    items[Math.min(focused, items.length - 1)]?.querySelector("button")?.focus();
  }
}
