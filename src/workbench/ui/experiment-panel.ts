import type { Proposal } from "../../records/record.js";
import type { ExperimentName } from "../../records/registry.js";
import { formatCount } from "../../report/figures.js";
import type { Subject } from "../../scenario/subject.js";
import { isRoster } from "../../scenario/subject.js";
import type { Answer } from "../engine/answers.js";
import { Latest } from "../latest.js";
import { passes } from "../playing.js";
import type { Workers } from "../workers.js";
import { button, el, fill } from "./dom.js";
import type { Paths } from "./form-row.js";
import { problemsText } from "./messages.js";
import type { Wanted } from "./record-form.js";
import { RecordForm } from "./record-form.js";
import { ReportView } from "./report-view.js";

export interface PanelContext {
  readonly workers: Workers;
  /** The scenario's. */
  fileName(): string;
  apply(proposal: Proposal): void;
  makeRoster(): void;
}

/** One asking of the question, and how far it has come. */
interface Run {
  /** The scenario and the form that it is about. */
  readonly key: string;
  state: "playing" | "done" | "stopped" | "refused";
  answer?: Answer;
}

/** Painting takes the processor from the trials. */
const PROGRESS_MS = 250;
const OUTDATED = "Out of date: the scenario or the question has changed.";

/** One experiment: the form of its record, its progress, and its report for as long as that is true. */
export class ExperimentPanel {
  private readonly form = new RecordForm((isEntered) => this.formChanged(isEntered));
  readonly element: HTMLElement;
  private readonly heading = el("h2");
  private readonly unsuited = el("div", { hidden: true });
  private readonly body: HTMLElement;
  private readonly askButton = el("button", { class: "primary" }, "Find out");
  private readonly stopButton = button("Stop", () => this.stop(), { hidden: true });
  private readonly bar = el("progress", { "aria-label": "Progress", hidden: true });
  private readonly count = el("span", { class: "muted", "aria-hidden": "true" });
  private readonly status = el("span", { class: "muted", role: "status" });
  private readonly refusal = el("p", { class: "refusal", role: "alert" });
  private readonly proposals = el("div", { class: "proposals" });
  private readonly report: ReportView;
  private readonly preparing = new Latest((error) => this.refuse(error));
  private readonly playing = new Latest((error) => this.refuse(error));
  private subject?: Subject;
  private paths?: Paths;
  private run?: Run;
  /** What the report has been given, while that is current. */
  private shown?: Answer;
  private isWanted = false;
  private isVisible = false;

  /** @param isLive It is quick, so it plays whenever it is in sight and has no answer. */
  constructor(
    private readonly name: ExperimentName,
    private readonly context: PanelContext,
    private readonly isLive: boolean,
  ) {
    this.report = new ReportView(context.workers.drawing, context.fileName);
    const tools = [this.askButton, this.stopButton, this.bar, this.count, this.status];
    const toolbar = el("div", { class: "toolbar" }, el("div", { class: "run" }, ...tools), ...this.report.downloads);
    const form = el("form", { novalidate: true }, this.form.element, this.refusal, toolbar);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.run?.state !== "playing" || !this.isCurrent) this.prepare(true);
    });
    this.body = el("div", { hidden: true }, form, this.proposals, this.report.element);
    this.element = el("div", { class: "experiment" }, this.heading, this.unsuited, this.body);
  }

  setVisible(isVisible: boolean): void {
    if (isVisible === this.isVisible) return;
    this.isVisible = isVisible;
    this.report.setVisible(isVisible);
    if (!isVisible && this.isLive && this.run?.state === "playing") this.forget();
    this.prepare();
  }

  /** The text may be about to change. A search goes on until it is known that the fight has. */
  expire(): void {
    this.subject = this.paths = undefined;
    this.preparing.cancel();
    this.render();
  }

  /** With undefined, the text cannot be played. */
  begin(subject: Subject | undefined): void {
    this.subject = subject;
    this.settle();
  }

  offer(paths: Paths): void {
    this.paths = paths;
    this.prepare();
  }

  /** Another scenario has been opened. */
  clear(): void {
    this.isWanted = false;
    this.body.hidden = true;
    this.form.clear();
    this.forget();
  }

  /** Fills in some fields. */
  want(values: Wanted): void {
    this.form.want(values);
    // Until the form has them, the report is about another question.
    if (this.isLive) this.forget();
    this.prepare();
  }

  /** Brings the form up to date, and then plays if that is wanted. */
  private prepare(isWanted = false): void {
    const { name, subject, paths, form } = this;
    const { drawing } = this.context.workers;
    this.isWanted ||= isWanted;
    if (!subject || !paths || !this.isVisible) return;
    this.preparing.start(async (signal) => {
      const { question, fields } = await drawing.call("questionOf", { name, subject }, signal);
      this.heading.textContent = question;
      this.showSuited(fields !== undefined, isRoster(subject));
      form.show(fields ?? [], paths);
      await form.suggest(drawing, subject, signal);
      this.settle();
      if (fields && (this.isWanted || (this.isLive && !this.isCurrent))) this.ask(subject);
    });
  }

  private get key(): string {
    return JSON.stringify([this.subject, this.form.typed]);
  }

  private get isCurrent(): boolean {
    return this.run !== undefined && this.subject !== undefined && this.run.key === this.key;
  }

  private showSuited(isSuited: boolean, hasRoster: boolean): void {
    this.body.hidden = !isSuited;
    this.unsuited.hidden = isSuited;
    const make = button("Make a roster of these combatants", () => this.context.makeRoster());
    const words = hasRoster
      ? "This is a question about one fight. Press a cell of the table under Results to open a duel."
      : "This is a question about a roster: a list of builds, each of which fights every other.";
    fill(this.unsuited, el("p", { class: "muted" }, words), !hasRoster && make);
  }

  private formChanged(isEntered: boolean): void {
    this.settle();
    if (isEntered) this.prepare();
  }

  /** Stops a search whose answer is no longer wanted. */
  private settle(): void {
    if (this.run && !this.isCurrent) {
      this.playing.cancel();
      if (this.run.state === "playing") this.run.state = "stopped";
      fill(this.refusal);
    }
    this.render();
  }

  private forget(): void {
    this.playing.cancel();
    this.run = undefined;
    fill(this.refusal);
    fill(this.proposals);
    this.report.clear();
    this.render();
  }

  private stop(): void {
    this.playing.cancel();
    if (this.run) this.run.state = "stopped";
    this.render();
  }

  private refuse(error: unknown): void {
    this.forget();
    this.run = { key: this.key, state: "refused" };
    fill(this.refusal, problemsText(error));
    this.render();
  }

  private ask(subject: Subject): void {
    const { name, form } = this;
    const { workers } = this.context;
    const run: Run = { key: this.key, state: "playing" };
    const asked = { name, subject, typed: form.typed };
    let toldAt = 0;
    const onProgress = (played: number, planned: number): void => {
      if (performance.now() - toldAt < PROGRESS_MS) return;
      toldAt = performance.now();
      this.bar.value = played / planned;
      fill(this.count, `${formatCount(played)} trials…`);
    };
    [this.run, this.isWanted] = [run, false];
    this.bar.removeAttribute("value");
    fill(this.count);
    fill(this.refusal);
    this.render();
    this.playing.start(async (signal) => {
      await form.check(workers.drawing, subject, signal);
      for await (const [answer, isFinal] of passes(workers, asked, name === "sweep", { signal, onProgress })) {
        Object.assign(run, { answer, state: isFinal ? "done" : "playing" });
        this.render();
      }
    });
  }

  private statusText(isCurrent: boolean): string {
    const { state, answer } = this.run ?? {};
    if (state === "stopped" && isCurrent) return answer ? "Stopped. These figures are a rough first pass." : "Stopped.";
    if (isCurrent || !this.subject || this.isLive) return "";
    return state === "stopped"
      ? "Stopped: the scenario or the question has changed."
      : state === "done"
        ? OUTDATED
        : "";
  }

  private render(): void {
    const { run, isCurrent, askButton, stopButton } = this;
    const isPlaying = run?.state === "playing";
    const hadFocus = document.activeElement === askButton || document.activeElement === stopButton;
    for (const element of [stopButton, this.bar, this.count]) element.hidden = !isPlaying;
    askButton.hidden = isPlaying || (this.isLive && !(isCurrent && run?.state === "stopped"));
    if (hadFocus) (isPlaying ? stopButton : askButton).focus();
    this.status.textContent = this.statusText(isCurrent);
    const answer = isCurrent ? run?.answer : undefined;
    this.proposals.inert = this.report.element.inert = !answer;
    if (answer === this.shown) return;
    this.shown = answer;
    if (answer) {
      this.report.show(answer, run?.state === "done");
      fill(this.proposals, ...answer.proposals.map((proposal) => this.proposal(proposal)));
    } else this.report.expire();
  }

  private proposal(proposal: Proposal): HTMLElement {
    const apply = button("Apply", () => this.context.apply(proposal), { "aria-label": `Apply: ${proposal.label}` });
    return el("div", {}, apply, el("span", {}, proposal.label));
  }
}
