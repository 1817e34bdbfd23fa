import type { Position, Problem } from "../../diagnostics/problem.js";
import { plural } from "../../report/figures.js";
import { button, el, fill } from "./dom.js";
import type { Severity } from "./editor.js";

const MOST_LISTED = 20;

/** What is wrong with the text. Each problem in a file leads to its place there. */
export class ProblemsList {
  readonly element = el("ul", { class: "problems", "aria-label": "Problems", "aria-live": "polite" });

  constructor(private readonly goTo: (position: Position) => void) {}

  show(problems: readonly Problem[], severity: Severity): void {
    const items = problems.slice(0, MOST_LISTED).map(({ position, message }) => {
      const place =
        position &&
        button(`${position.file}:${position.line}:${position.column}`, () => this.goTo(position), { class: "quiet" });
      return el("li", {}, place, " ", severity === "warning" && "`expect` is passed over: ", message);
    });
    const rest = problems.length - items.length;
    this.element.className = `problems ${severity === "error" ? "bad" : "warning"}`;
    fill(this.element, ...items, rest > 0 && el("li", {}, `And ${plural(rest, "more problem")}.`));
  }
}
