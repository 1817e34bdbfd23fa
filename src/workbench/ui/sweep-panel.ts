import { formatCount } from "../../report/figures.js";
import type { Scenario } from "../../scenario/scenario.js";
import { playJobs } from "../../simulate/schedule.js";
import type { Control } from "../engine/control.js";
import type { ControlSet } from "../engine/controls.js";
import { Latest } from "../latest.js";
import type { Workers } from "../workers.js";
import { el, field, fill, offer } from "./dom.js";
import { refusalText } from "./messages.js";
import { ReportView } from "./report-view.js";

/** A first, rough pass, so that the shape of the curve shows at once. */
const SKETCH_TRIALS = 1_000;

/** Plays every value of one control, with all else as it stands. */
export class SweepPanel {
  private readonly control = el("select");
  private readonly values = el("input", {
    type: "text",
    spellcheck: "false",
    title: "0..5, 0..1:0.25 or a, b, c",
    "aria-describedby": "sweep-refusal",
  });
  private readonly metric = el("select");
  private readonly progress = el("span", { class: "muted" });
  private readonly message = el("p", { id: "sweep-refusal", class: "refusal", role: "alert" });
  private readonly sweeping = new Latest((error) => {
    fill(this.message, `Values: ${refusalText(error, this.control.value)}`);
    this.values.ariaInvalid = "true";
    this.report.clear();
    fill(this.progress);
  });
  private readonly report: ReportView;
  readonly element: HTMLElement;
  private controls = new Map<string, Control>();
  private scenario?: Scenario;
  private swept?: Scenario;
  /** The box has not been typed in since this control was chosen, so the page fills it. */
  private isSuggested = true;
  private isVisible = false;

  constructor(
    private readonly workers: Workers,
    fileStem: () => string,
  ) {
    this.report = new ReportView(workers.drawing, fileStem);
    this.element = el(
      "div",
      { class: "sweep" },
      el(
        "div",
        { class: "form" },
        field("Vary", this.control),
        field("Values", this.values),
        field("Measure", this.metric),
      ),
      this.message,
      el("div", { class: "toolbar" }, this.progress, ...this.report.downloads),
      this.report.element,
    );
    this.control.addEventListener("change", () => this.choose(this.control.value));
    this.values.addEventListener("input", () => {
      this.isSuggested = false;
    });
    for (const input of [this.values, this.metric]) input.addEventListener("change", () => this.restart());
  }

  choose(path: string): void {
    this.control.value = path;
    this.values.value = "";
    this.isSuggested = true;
    this.restart();
  }

  setVisible(isVisible: boolean): void {
    this.isVisible = isVisible;
    this.report.setVisible(isVisible);
    if (this.swept !== this.scenario) this.restart();
  }

  expire(): void {
    this.scenario = undefined;
    this.restart();
  }

  clear(): void {
    this.controls = new Map();
    fill(this.control);
    fill(this.metric);
    this.report.clear();
  }

  show(scenario: Scenario, { fight, sides, rules }: ControlSet): void {
    const chosen = this.control.value;
    const groups = [
      fight,
      ...sides.flatMap(({ cards }) => cards),
      ...rules.map((group) => ({ ...group, title: `Rules: ${group.title}` })),
    ];
    const all = groups.flatMap(({ title, controls, more }) =>
      [...controls, ...more].map((control) => ({ title, control })),
    );
    const offered = all.filter(({ control }) => control.canSweep);
    this.controls = new Map(offered.map(({ control }) => [control.path, control]));
    const choices = offered.map(({ title, control }) => ({ value: control.path, label: `${title}: ${control.label}` }));
    offer(this.control, choices, chosen);
    const isNew = this.scenario !== scenario;
    this.scenario = scenario;
    if (this.control.value !== chosen) this.choose(this.control.value);
    else if (isNew) this.restart();
  }

  private restart(): void {
    this.sweeping.cancel();
    this.report.expire();
    this.swept = undefined;
    fill(this.message);
    this.values.ariaInvalid = null;
    fill(this.progress);
    const { scenario } = this;
    if (scenario && this.isVisible) this.sweeping.start((signal) => this.sweep(scenario, signal));
  }

  private async sweep(scenario: Scenario, signal: AbortSignal): Promise<void> {
    const { drawing, runner } = this.workers;
    const metrics = await drawing.call("sweepMetrics", scenario, signal);
    offer(
      this.metric,
      metrics.map(({ name, label }) => ({ value: name, label })),
      this.metric.value,
    );
    const control = this.controls.get(this.control.value) as Control;
    const suggested = this.isSuggested && (await drawing.call("suggestValues", { scenario, control }, signal));
    if (suggested !== false && this.isSuggested) this.values.value = suggested;
    const wanted = { scenario, path: control.path, values: this.values.value, metric: this.metric.value };
    const { plan, jobs } = await drawing.call("prepareSweep", wanted, signal);
    for (const trials of new Set([Math.min(SKETCH_TRIALS, plan.trials), plan.trials])) {
      const onProgress = (played: number): void =>
        fill(this.progress, `${formatCount(played)} of ${formatCount(plan.trials * jobs.length)} trials…`);
      const tallies = await playJobs(
        jobs.map((job) => ({ ...job, count: trials })),
        { runner, signal, onProgress },
      );
      this.report.show({ kind: "sweep", plan: { ...plan, trials }, tallies }, trials === plan.trials);
    }
    fill(this.progress);
    this.swept = scenario;
  }
}
