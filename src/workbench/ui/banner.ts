import type { Tone } from "../../report/document.js";
import { button, type Child, el, fill } from "./dom.js";

/** One message at a time, under the header, until it is closed. */
export class Banner {
  readonly element = el("div", { class: "banner", role: "alert" });

  show(tone: Tone, ...content: Child[]): void {
    fill(
      this.element,
      el(
        "div",
        { class: tone },
        el("div", {}, ...content),
        button("Close", () => this.close(), { class: "quiet" }),
      ),
    );
  }

  /** A link, or an offer to undo, is about the text as it was. A warning stays. */
  closeInfo(): void {
    if (this.element.firstElementChild?.className === "info") this.close();
  }

  close(): void {
    fill(this.element);
  }
}
