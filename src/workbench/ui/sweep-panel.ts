import { formatCount } from "../../report/figures.js";
import type { Scenario } from "../../scenario/scenario.js";
import { playJobs } from "../../simulate/schedule.js";
import type { Crew } from "../crew.js";
import type { Control, ControlSet } from "../engine/controls.js";
import { Latest } from "../latest.js";
import { el, field, fill, offer } from "./dom.js";
import { errorNotice } from "./messages.js";
import { Screen } from "./screen.js";

const STEPS_EACH_WAY = 4;
/** A first, rough pass, so that the shape of the curve shows at once. */
const SKETCH_TRIALS = 1_000;

/** A fair range to start from, as `--vary` takes it. */
function usualValues({ widget, value, choices, step, min, max }: Control): string {
  if (widget === "switch") return "false, true";
  if (widget === "choice") return choices.join(", ");
  if (widget === "several") return choices.map((choice) => `[${choice}]`).join(", ");
  if (widget === "text") return value;
  const now = Number(value) || 0;
  // Few numbers that are not negative today make sense below zero.
  const floor = Math.max(min ?? -Infinity, now < 0 ? -Infinity : 0);
  const steps = (room: number): number => Math.min(STEPS_EACH_WAY, Math.floor(room / step + 1e-9));
  const ends = [now - steps(now - floor) * step, now + steps((max ?? Infinity) - now) * step];
  return `${ends.map((end) => Number(end.toFixed(6))).join("..")}${step === 1 ? "" : `:${step}`}`;
}

/** Plays every value of one control, with all else as it stands. */
export class SweepPanel {
  private readonly control = el("select");
  private readonly values = el("input", { type: "text", spellcheck: "false", title: "0..5, 0..1:0.25 or a, b, c" });
  private readonly metric = el("select");
  private readonly progress = el("span", { class: "muted" });
  private readonly message = el("div");
  private readonly sweeping = new Latest((error) => {
    fill(this.message, errorNotice(error));
    fill(this.progress);
  });
  private readonly screen: Screen;
  readonly element: HTMLElement;
  private controls = new Map<string, Control>();
  private scenario?: Scenario;
  private swept?: Scenario;
  private isVisible = false;

  constructor(
    private readonly crew: Crew,
    fileStem: () => string,
  ) {
    this.screen = new Screen(crew.painter, fileStem);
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
      el("div", { class: "toolbar" }, this.progress, ...this.screen.downloads),
      this.message,
      this.screen.element,
    );
    this.control.addEventListener("change", () => this.choose(this.control.value));
    for (const input of [this.values, this.metric]) input.addEventListener("change", () => this.restart());
  }

  choose(path: string): void {
    const control = this.controls.get(path);
    this.control.value = path;
    this.values.value = control ? usualValues(control) : "";
    this.restart();
  }

  setVisible(isVisible: boolean): void {
    this.isVisible = isVisible;
    this.screen.setVisible(isVisible);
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
    fill(this.screen.element);
  }

  show(scenario: Scenario, { fight, rules }: ControlSet): void {
    const chosen = this.control.value;
    const groups = [...fight, ...rules.map((group) => ({ ...group, title: `Rules: ${group.title}` }))];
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
    this.screen.expire();
    this.swept = undefined;
    fill(this.message);
    fill(this.progress);
    const { scenario } = this;
    if (scenario && this.isVisible) this.sweeping.start((signal) => this.sweep(scenario, signal));
  }

  private async sweep(scenario: Scenario, signal: AbortSignal): Promise<void> {
    const { painter, runner } = this.crew;
    const metrics = await painter.call("sweepMetrics", scenario, signal);
    offer(
      this.metric,
      metrics.map(({ name, label }) => ({ value: name, label })),
      this.metric.value,
    );
    const wanted = { scenario, vary: `${this.control.value}=${this.values.value}`, metric: this.metric.value };
    const { plan, jobs } = await painter.call("prepareSweep", wanted, signal);
    for (const trials of new Set([Math.min(SKETCH_TRIALS, plan.trials), plan.trials])) {
      const onProgress = (played: number): void =>
        fill(this.progress, `${formatCount(played)} of ${formatCount(plan.trials * jobs.length)} trials…`);
      const tallies = await playJobs(
        jobs.map((job) => ({ ...job, count: trials })),
        { runner, signal, onProgress },
      );
      this.screen.show({ kind: "sweep", plan: { ...plan, trials }, tallies }, trials === plan.trials);
    }
    fill(this.progress);
    this.swept = scenario;
  }
}
