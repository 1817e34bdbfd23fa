import type { Position, Problem } from "../../diagnostics/problem.js";
import { plural } from "../../report/figures.js";
import { button, el, fill } from "./dom.js";

const MOST_LISTED = 20;

/** What keeps the scenario from being played. Each problem in a file leads to its place there. */
export class ProblemsList {
  readonly element = el("ul", { class: "problems", "aria-label": "Problems", "aria-live": "polite" });

  constructor(private readonly goTo: (position: Position) => void) {}

  show(problems: readonly Problem[]): void {
    const items = problems.slice(0, MOST_LISTED).map(({ position, message }) => {
      const place =
        position && button(`${position.file}:${position.line}`, () => this.goTo(position), { class: "quiet" });
      // To the engine a change is a flag, but nobody here has typed one.
      return el("li", {}, place, " ", position ? message : message.replace(/^--set /, "The change "));
    });
    const rest = problems.length - items.length;
    fill(this.element, ...items, rest > 0 && el("li", {}, `And ${plural(rest, "more problem")}.`));
  }
}
