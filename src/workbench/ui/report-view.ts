import type { View } from "../engine/views.js";
import { stemOf } from "../files.js";
import { Latest, pause } from "../latest.js";
import type { Pool } from "../pool.js";
import { button, download, el, fill } from "./dom.js";
import { errorNotice } from "./messages.js";

/** Charts take the processor from the trials, so those of a run that is still going are drawn only now and then. */
const FIRST_DRAWING_MS = 250;
const REST_TO_DRAWING = 5;
const FOCUSABLE = "summary, button, [tabindex]";

/** Names a fold by its heading and its section, without the figures in them, which change from run to run. */
function foldName(fold: HTMLDetailsElement): string {
  const heading = fold.closest("figure")?.querySelector("figcaption b") ?? fold.querySelector("summary");
  return `${fold.closest("section")?.id} ${heading?.textContent?.replace(/[\d,]+/g, "")}`;
}

/** Replaces a report by a newer one, and keeps the reader's open folds and place. */
function replaceReport(element: HTMLElement, markup: string): void {
  const open = new Set([...element.querySelectorAll<HTMLDetailsElement>("details[open]")].map(foldName));
  const focused = [...element.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement as Element);
  element.innerHTML = markup;
  offerQuestions(element);
  for (const fold of element.querySelectorAll("details")) fold.open = open.has(foldName(fold));
  element.querySelectorAll<HTMLElement>(FOCUSABLE)[focused]?.focus({ preventScroll: true });
}

/** Beside each command that a report names, a button that asks the same here. `data-command` holds the command. */
function offerQuestions(element: HTMLElement): void {
  for (const code of element.querySelectorAll("p > code")) {
    const [command, name] = /^fairfight (\w+).*/s.exec(code.textContent) ?? [];
    const attributes = { type: "button", class: "quiet", "data-command": command };
    if (command) code.parentElement?.append(" ", el("button", attributes, `Open ${name} here`));
  }
}

/** Shows the newest form of one report, while it is in sight. `data-state` is stale, partial or final. */
export class ReportView {
  readonly element = el("div", { class: "screen", "data-state": "stale" });
  /** Buttons that save the report, once it is final. */
  readonly downloads: readonly HTMLButtonElement[];
  private readonly drawing = new Latest((error) => fill(this.element, errorNotice(error)));
  private newest?: { readonly view: View; readonly isFinal: boolean };
  private isVisible = false;

  constructor(
    private readonly worker: Pool,
    private readonly fileName: () => string,
  ) {
    this.downloads = [
      button("CSV", () => this.save("csv"), { disabled: true, "aria-label": "Download the CSV" }),
      button("Report", () => this.save("html"), { disabled: true, "aria-label": "Download the report" }),
    ];
  }

  setVisible(isVisible: boolean): void {
    if (isVisible === this.isVisible) return;
    this.isVisible = isVisible;
    if (this.element.dataset.state !== "final") this.restart();
  }

  /** What is shown is no longer what the scenario says. */
  expire(): void {
    this.element.dataset.state = "stale";
    this.offer(undefined);
    this.drawing.cancel();
  }

  /** Nothing will take the place of what is shown. */
  clear(): void {
    this.expire();
    fill(this.element);
  }

  show(view: View, isFinal: boolean): void {
    const isFirst = !this.newest;
    this.offer({ view, isFinal });
    if (isFirst || isFinal) this.restart();
  }

  private offer(newest: ReportView["newest"]): void {
    this.newest = newest;
    for (const saver of this.downloads) saver.disabled = !newest?.isFinal;
  }

  private restart(): void {
    this.drawing.start(async (signal) => {
      if (!this.newest?.isFinal) await pause(FIRST_DRAWING_MS, signal);
      while (this.newest && this.isVisible) {
        const { view, isFinal } = this.newest;
        const started = performance.now();
        replaceReport(this.element, await this.worker.call("draw", { view, file: this.fileName() }, signal));
        this.element.dataset.state = isFinal ? "final" : "partial";
        if (isFinal) return;
        await pause(REST_TO_DRAWING * (performance.now() - started), signal);
      }
    });
  }

  private async save(format: "csv" | "html"): Promise<void> {
    if (!this.newest) return;
    const { view } = this.newest;
    const name = `${stemOf(this.fileName())}${view.name === "run" ? "" : `.${view.name}`}.${format}`;
    download(name, `text/${format}`, await this.worker.call("reportFile", { view, format }));
  }
}
