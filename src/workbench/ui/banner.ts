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

  close(): void {
    fill(this.element);
  }
}
