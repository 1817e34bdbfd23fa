import type { NotableTrials } from "../../metrics/result.js";
import { plural } from "../../report/figures.js";
import type { Subject } from "../../scenario/subject.js";
import type { ReplaySteps } from "../engine/replay-steps.js";
import { Latest } from "../latest.js";
import type { Pool } from "../pool.js";
import { button, el, fill } from "./dom.js";
import { errorNotice } from "./messages.js";
import { pictureOf } from "./picture.js";
import { NO_PATHS, RecordForm } from "./record-form.js";

/** Any one trial, a step at a time. */
export class ReplayPanel {
  private readonly form = new RecordForm(() => this.restart());
  private readonly notable = el("div", { class: "shortcuts" });
  private readonly slider = el("input", { type: "range", min: 0, "aria-label": "Step" });
  private readonly place = el("span", { class: "place muted" });
  private readonly outcome = el("p", { class: "outcome" });
  private readonly fights = el("div", { class: "shortcuts fights", role: "group", "aria-label": "Go to a fight" });
  private readonly picture = el("div", { class: "picture" });
  private readonly steps = el("div", { class: "steps", tabindex: 0, role: "group", "aria-label": "Blow by blow" });
  private readonly message = el("div");
  private readonly view = el(
    "div",
    { class: "screen", "data-state": "stale" },
    this.outcome,
    this.fights,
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
    el("div", { class: "form" }, this.form.element, this.notable),
    this.message,
    this.view,
  );
  private readonly replaying = new Latest((error) => {
    fill(this.message, errorNotice(error));
    this.view.hidden = true;
  });
  private subject?: Subject;
  private replay?: ReplaySteps;
  private isVisible = false;

  constructor(private readonly drawing: Pool) {
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));
  }

  setVisible(isVisible: boolean): void {
    this.isVisible = isVisible;
    if (this.view.dataset.state === "stale") this.restart();
  }

  /** Undefined while there is no scenario to play. */
  show(subject: Subject | undefined): void {
    this.subject = subject;
    fill(this.notable);
    this.restart();
  }

  /** Another scenario has been opened. */
  clear(): void {
    this.form.clear();
    this.view.hidden = true;
  }

  suggest(notable: NotableTrials, sides: readonly string[]): void {
    const trials: [string, number | null][] = [
      ...sides.map((name, side): [string, number | null] => [`Typical win: ${name}`, notable.typical_wins[side]]),
      ["Shortest", notable.shortest],
      ["Longest", notable.longest],
    ];
    const open = (trial: number): void => {
      this.form.want(({ key }) => (key === "trial" ? [String(trial)] : undefined));
      this.restart();
    };
    fill(this.notable, ...trials.map(([label, trial]) => trial !== null && button(label, () => open(trial))));
  }

  private restart(): void {
    this.replaying.cancel();
    this.view.dataset.state = "stale";
    fill(this.message);
    const { subject, form, drawing } = this;
    this.view.inert = !subject;
    if (!subject || !this.isVisible) return;
    this.replaying.start(async (signal) => {
      const { fields = [] } = await drawing.call("questionOf", { name: "replay", subject }, signal);
      form.show(fields, NO_PATHS);
      const { typed } = form;
      if (typed.trial !== "") this.showSteps(await drawing.call("replaySteps", { subject, typed }, signal));
    });
  }

  private showSteps(replay: ReplaySteps): void {
    const { outcome, steps, stepsLeftOut } = replay;
    this.replay = replay;
    this.outcome.textContent = stepsLeftOut
      ? `${outcome} The last ${plural(stepsLeftOut, "step")} cannot be shown.`
      : outcome;
    const items = steps.map(({ fight, round, log }, index) => {
      const isNewFight = fight !== steps[index - 1]?.fight;
      const step = el("div", { class: round === steps[index - 1]?.round && !isNewFight ? "step same-round" : "step" });
      step.innerHTML = log;
      if (isNewFight) step.prepend(el("h2", {}, fight));
      step.addEventListener("click", () => this.goTo(index));
      return step;
    });
    fill(this.steps, ...items);
    const starts = steps.flatMap(({ fight }, index) =>
      fight !== steps[index - 1]?.fight && fight ? [{ fight, index }] : [],
    );
    fill(this.fights, ...starts.map(({ fight, index }) => button(fight, () => this.goTo(index))));
    this.fights.hidden = starts.length === 0;
    this.slider.max = String(steps.length - 1);
    this.view.dataset.state = "final";
    this.view.hidden = false;
    this.goTo(0);
  }

  private goTo(index: number): void {
    const shown = this.replay?.steps[index];
    if (!shown) return;
    this.slider.valueAsNumber = index;
    const when = shown.round === 0 ? "The start" : `Round ${shown.round} · step ${index} of ${this.slider.max}`;
    this.place.textContent = shown.fight === undefined ? when : `${shown.fight}: ${when}`;
    this.slider.setAttribute("aria-valuetext", this.place.textContent);
    fill(this.picture, ...pictureOf(shown.members));
    const step = this.steps.children[index] as HTMLElement;
    this.steps.querySelector("[aria-current]")?.removeAttribute("aria-current");
    step.setAttribute("aria-current", "step");
    this.steps.scrollTop = step.offsetTop - this.steps.clientHeight / 3;
  }
}
