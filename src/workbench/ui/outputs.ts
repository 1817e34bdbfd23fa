import { sideNames } from "../../kernel/contract.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { Paired } from "../engine/pinned.js";
import type { Score } from "../engine/score.js";
import type { Played } from "../engine/views.js";
import type { Workers } from "../workers.js";
import { button, el } from "./dom.js";
import { ReplayPanel } from "./replay-panel.js";
import { ReportView } from "./report-view.js";
import { Scoreboard } from "./scoreboard.js";
import { SweepPanel } from "./sweep-panel.js";
import { createTabs, type Tabs } from "./tabs.js";

const UNPINNED =
  "Press Pin, then change something. Both fights are played on the same dice, so even a small effect shows.";

/** Everything that answers: the scoreboard, and the tabs under it. */
export class Outputs {
  readonly scoreboard: Scoreboard;
  readonly results: ReportView;
  readonly sweep: SweepPanel;
  readonly replay: ReplayPanel;
  readonly footer = el("p", { class: "small-print" });
  readonly element: HTMLElement;
  private readonly comparison: ReportView;
  private readonly comparisonTools: HTMLElement;
  private readonly hint = el("p", { class: "hint muted" });
  private readonly pinButton: HTMLButtonElement;
  private readonly unpinButton: HTMLButtonElement;
  private readonly tabs: Tabs<"Results" | "Compare" | "Sweep" | "Replay">;

  constructor(workers: Workers, fileStem: () => string, pin: (isOn: boolean) => void) {
    this.pinButton = button("Pin", () => pin(true), { title: "Measure every later result against this one" });
    this.unpinButton = button("Unpin", () => {
      pin(false);
      this.pinButton.focus();
    });
    this.scoreboard = new Scoreboard(this.unpinButton, this.pinButton);
    this.results = new ReportView(workers.drawing, fileStem);
    this.comparison = new ReportView(workers.drawing, fileStem);
    this.comparisonTools = el("div", { class: "toolbar" }, ...this.comparison.downloads);
    this.sweep = new SweepPanel(workers, fileStem);
    this.replay = new ReplayPanel(workers.drawing);
    const contents = {
      Results: el("div", {}, this.scoreboard.verdict, this.results.element),
      Compare: el("div", {}, this.hint, this.comparisonTools, this.comparison.element),
      Sweep: this.sweep.element,
      Replay: this.replay.element,
    };
    const panels = { Results: this.results, Compare: this.comparison, Sweep: this.sweep, Replay: this.replay };
    this.tabs = createTabs("Answers", contents, (shown) => {
      for (const [name, panel] of Object.entries(panels)) panel.setVisible(name === shown);
    });
    this.tabs.show("Results");
    this.element = el(
      "section",
      { class: "outputs", "aria-label": "Answers" },
      this.tabs.list,
      el("div", { class: "report" }, ...this.tabs.panels, this.footer),
    );
  }

  /** The scenario has been edited, so nothing here is true of it until it has been played. */
  expire(): void {
    this.results.expire();
    this.comparison.expire();
    this.sweep.expire();
    this.replay.show(undefined);
  }

  /** Another scenario has been opened. */
  clear(): void {
    this.scoreboard.clear();
    this.sweep.clear();
    this.results.clear();
  }

  showBroken(isBroken: boolean): void {
    this.pinButton.disabled = isBroken;
    this.scoreboard.showBroken(isBroken);
    for (const figures of this.element.querySelectorAll<HTMLElement>(".screen")) figures.inert = isBroken;
  }

  begin(scenario: Scenario, paired?: Paired): void {
    this.replay.show(scenario);
    this.scoreboard.pinNote.textContent = paired?.note ?? "";
    if (!paired?.base) this.showComparison(false);
  }

  show(played: Played, score: Score): void {
    const { scenario, tally, pinned } = played;
    const isFinal = tally.trials === scenario.trials;
    this.scoreboard.show(score, scenario.trials);
    this.results.show({ kind: "run", ...played }, isFinal);
    if (isFinal && score.notable) this.replay.suggest(score.notable, sideNames(scenario));
    if (!pinned) return;
    this.showComparison(true);
    this.comparison.show({ kind: "compare", scenario, tally, pinned }, isFinal);
  }

  /** A pin has just been set or taken away, so there is nothing to compare yet. */
  showPin(isOn: boolean): void {
    this.pinButton.textContent = isOn ? "Pin again" : "Pin";
    this.unpinButton.hidden = !isOn;
    this.hint.textContent = isOn ? "This result is pinned. Now change something." : UNPINNED;
    this.showComparison(false);
  }

  sweepOf(path: string): void {
    this.sweep.choose(path);
    this.tabs.show("Sweep");
    this.tabs.list.scrollIntoView({ block: "nearest" });
  }

  private showComparison(isShown: boolean): void {
    if (!isShown) this.comparison.clear();
    this.hint.hidden = isShown;
    this.comparisonTools.hidden = !isShown;
  }
}
