import type { Scenario } from "../../scenario/scenario.js";
import type { Crew } from "../crew.js";
import type { Played } from "../engine/views.js";
import { button, el, fill } from "./dom.js";
import { ReplayPanel } from "./replay-panel.js";
import { Scoreboard } from "./scoreboard.js";
import { Screen } from "./screen.js";
import { SweepPanel } from "./sweep-panel.js";
import { createTabs, type Tabs } from "./tabs.js";

const UNPINNED =
  "Press Pin, then change something. Both fights are played on the same dice, so even a small effect shows.";

/** Everything that answers: the scoreboard, and the four tabs under it. */
export class Outputs {
  readonly scoreboard: Scoreboard;
  readonly results: Screen;
  readonly sweep: SweepPanel;
  readonly replay: ReplayPanel;
  readonly element: HTMLElement;
  private readonly comparison: Screen;
  private readonly comparisonTools: HTMLElement;
  private readonly hint = el("p", { class: "hint muted" });
  private readonly pinButton: HTMLButtonElement;
  private readonly unpinButton: HTMLButtonElement;
  private readonly tabs: Tabs<"Results" | "Compare" | "Sweep" | "Replay">;

  constructor(crew: Crew, fileStem: () => string, pin: (isOn: boolean) => void) {
    this.pinButton = button("Pin", () => pin(true), { title: "Measure every later result against this one" });
    this.unpinButton = button("Unpin", () => {
      pin(false);
      this.pinButton.focus();
    });
    this.scoreboard = new Scoreboard(this.unpinButton, this.pinButton);
    this.results = new Screen(crew.painter, fileStem);
    this.comparison = new Screen(crew.painter, fileStem);
    this.comparisonTools = el("div", { class: "toolbar" }, ...this.comparison.downloads);
    this.sweep = new SweepPanel(crew, fileStem);
    this.replay = new ReplayPanel(crew.painter);
    const contents = {
      Results: el("div", {}, this.scoreboard.verdict, this.results.element),
      Compare: el("div", {}, this.hint, this.comparisonTools, this.comparison.element),
      Sweep: this.sweep.element,
      Replay: this.replay.element,
    };
    this.tabs = createTabs("Answers", contents, (name) => {
      this.results.setVisible(name === "Results");
      this.comparison.setVisible(name === "Compare");
      this.sweep.setVisible(name === "Sweep");
      this.replay.setVisible(name === "Replay");
    });
    this.tabs.show("Results");
    this.element = el(
      "section",
      { class: "outputs", "aria-label": "Answers" },
      this.tabs.list,
      el("div", { class: "report" }, ...this.tabs.panels),
    );
  }

  /** The scenario has been edited, so nothing here is true of it until it has been played. */
  expire(): void {
    this.pinButton.disabled = true;
    this.results.expire();
    this.comparison.expire();
    this.sweep.expire();
    this.replay.show(undefined);
  }

  /** Another scenario has been opened. */
  clear(): void {
    this.scoreboard.clear();
    this.sweep.clear();
    fill(this.results.element);
  }

  begin(scenario: Scenario): void {
    this.pinButton.disabled = false;
    this.replay.show(scenario);
  }

  show(played: Played): void {
    const { scenario, tally, pinned } = played;
    const isFinal = tally.trials === scenario.trials;
    this.results.show({ kind: "run", ...played }, isFinal);
    if (!pinned) return;
    this.showComparison(true);
    this.comparison.show({ kind: "compare", scenario, tally, pinned }, isFinal);
  }

  /** A pin has just been set or taken away, so there is nothing to compare yet. */
  showPin(isOn: boolean): void {
    this.pinButton.textContent = isOn ? "Pin again" : "Pin";
    this.unpinButton.hidden = !isOn;
    this.hint.textContent = isOn ? "This result is pinned. Now change something." : UNPINNED;
    this.comparison.expire();
    fill(this.comparison.element);
    this.showComparison(false);
  }

  sweepOf(path: string): void {
    this.sweep.choose(path);
    this.tabs.show("Sweep");
    this.tabs.list.scrollIntoView({ block: "nearest" });
  }

  private showComparison(isShown: boolean): void {
    this.hint.hidden = isShown;
    this.comparisonTools.hidden = !isShown;
  }
}
