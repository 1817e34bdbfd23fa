import type { NotableTrials } from "../../metrics/result.js";
import { plural } from "../../report/figures.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { ReplaySteps } from "../engine/replay-steps.js";
import { Latest } from "../latest.js";
import type { Pool } from "../pool.js";
import { button, el, field, fill } from "./dom.js";
import { errorNotice } from "./messages.js";
import { pictureOf } from "./picture.js";

/** Any one trial, a step at a time. */
export class ReplayPanel {
  private readonly trial = el("input", { type: "number", min: 1, value: 1 });
  private readonly notable = el("div", { class: "shortcuts" });
  private readonly slider = el("input", { type: "range", min: 0, "aria-label": "Step" });
  private readonly place = el("span", { class: "place muted" });
  private readonly outcome = el("p", { class: "outcome" });
  private readonly picture = el("div", { class: "picture" });
  private readonly steps = el("div", { class: "steps", tabindex: 0, role: "group", "aria-label": "Blow by blow" });
  private readonly message = el("div");
  private readonly view = el(
    "div",
    { class: "screen", "data-state": "stale" },
    this.outcome,
    el(
      "div",
      { class: "stepping" },
      button("Back", () => this.goTo(this.slider.valueAsNumber - 1)),
      button("Next", () => this.goTo(this.slider.valueAsNumber + 1)),
      this.slider,
      this.place,
    ),
    el("div", { class: "replay-columns" }, this.picture, this.steps),
  );
  readonly element = el(
    "div",
    { class: "replay" },
    el("div", { class: "form" }, field("Trial", this.trial), this.notable),
    this.message,
    this.view,
  );
  private readonly replaying = new Latest((error) => {
    fill(this.message, errorNotice(error));
    this.view.hidden = true;
  });
  private scenario?: Scenario;
  private replay?: ReplaySteps;
  private isVisible = false;

  constructor(private readonly drawing: Pool) {
    this.trial.addEventListener("input", () => this.restart());
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));
  }

  setVisible(isVisible: boolean): void {
    this.isVisible = isVisible;
    if (this.view.dataset.state === "stale") this.restart();
  }

  /** Undefined while there is no scenario to play. */
  show(scenario: Scenario | undefined): void {
    this.scenario = scenario;
    fill(this.notable);
    this.restart();
  }

  suggest(notable: NotableTrials, sides: readonly string[]): void {
    const trials: [string, number | null][] = [
      ...sides.map((name, side): [string, number | null] => [`Typical win: ${name}`, notable.typical_wins[side]]),
      ["Shortest", notable.shortest],
      ["Longest", notable.longest],
    ];
    const open = (trial: number): void => {
      this.trial.valueAsNumber = trial;
      this.restart();
    };
    fill(this.notable, ...trials.map(([label, trial]) => trial !== null && button(label, () => open(trial))));
  }

  private restart(): void {
    this.replaying.cancel();
    this.view.dataset.state = "stale";
    fill(this.message);
    const { scenario } = this;
    if (!scenario || !this.isVisible || this.trial.value === "") return;
    const trial = this.trial.valueAsNumber;
    this.replaying.start(async (signal) =>
      this.showSteps(await this.drawing.call("replaySteps", { scenario, trial }, signal)),
    );
  }

  private showSteps(replay: ReplaySteps): void {
    const { outcome, steps, stepsLeftOut } = replay;
    this.replay = replay;
    this.outcome.textContent = stepsLeftOut
      ? `${outcome} The last ${plural(stepsLeftOut, "step")} cannot be shown.`
      : outcome;
    const items = steps.map(({ round, log }, index) => {
      const step = el("div", { class: round === steps[index - 1]?.round ? "step same-round" : "step" });
      step.innerHTML = log;
      step.addEventListener("click", () => this.goTo(index));
      return step;
    });
    fill(this.steps, ...items);
    this.slider.max = String(steps.length - 1);
    this.view.dataset.state = "final";
    this.view.hidden = false;
    this.goTo(0);
  }

  private goTo(index: number): void {
    const shown = this.replay?.steps[index];
    if (!shown) return;
    this.slider.valueAsNumber = index;
    this.place.textContent = index === 0 ? "The start" : `Round ${shown.round} · step ${index} of ${this.slider.max}`;
    this.slider.setAttribute("aria-valuetext", this.place.textContent);
    fill(this.picture, ...pictureOf(shown.members));
    const step = this.steps.children[index] as HTMLElement;
    this.steps.querySelector("[aria-current]")?.removeAttribute("aria-current");
    step.setAttribute("aria-current", "step");
    this.steps.scrollTop = step.offsetTop - this.steps.clientHeight / 3;
  }
}
