import { shellQuote } from "../../report/source.js";
import { isRoster, type Subject } from "../../scenario/subject.js";
import type { ControlSet } from "../engine/controls.js";
import type { Duel } from "../engine/duel-table.js";
import type { Paired } from "../engine/pinned.js";
import type { Figures } from "../playing.js";
import { AskPanel } from "./ask-panel.js";
import { button, el } from "./dom.js";
import { ExperimentPanel, type PanelContext } from "./experiment-panel.js";
import { pathsOf } from "./record-form.js";
import { ReplayPanel } from "./replay-panel.js";
import { ReportView } from "./report-view.js";
import { Scoreboard } from "./scoreboard.js";
import { createTabs, type Tabs } from "./tabs.js";

export interface OutputActions extends PanelContext {
  pin(isOn: boolean): void;
  openDuel(duel: Duel): void;
}

type TabName = "Results" | "Compare" | "Sweep" | "Replay" | "Ask";

const UNPINNED =
  "Press Pin, then change something. Both fights are played on the same dice, so even a small effect shows.";

/** Everything that answers: the scoreboard, and the tabs under it. */
export class Outputs {
  readonly scoreboard: Scoreboard;
  readonly results: ReportView;
  readonly footer = el("p", { class: "small-print" });
  readonly element: HTMLElement;
  private readonly sweep: ExperimentPanel;
  private readonly replay: ReplayPanel;
  private readonly ask: AskPanel;
  private readonly experiments: readonly ExperimentPanel[];
  private readonly comparison: ReportView;
  private readonly comparisonTools: HTMLElement;
  private readonly hint = el("p", { class: "hint muted" });
  private readonly pinButton: HTMLButtonElement;
  private readonly unpinButton: HTMLButtonElement;
  private readonly tabs: Tabs<TabName>;

  constructor(actions: OutputActions) {
    const { workers, fileName, pin } = actions;
    this.pinButton = button("Pin", () => pin(true), { title: "Measure every later result against this one" });
    this.unpinButton = button("Unpin", () => {
      pin(false);
      this.pinButton.focus();
    });
    this.scoreboard = new Scoreboard(this.unpinButton, this.pinButton);
    this.results = new ReportView(workers.drawing, fileName);
    this.comparison = new ReportView(workers.drawing, fileName);
    this.comparisonTools = el("div", { class: "toolbar" }, ...this.comparison.downloads);
    this.sweep = new ExperimentPanel("sweep", actions, true);
    this.replay = new ReplayPanel(workers.drawing);
    this.ask = new AskPanel({
      ...actions,
      makeRoster: () => {
        actions.makeRoster();
        this.turnTo("Results");
      },
    });
    this.experiments = [this.sweep, ...this.ask.panels.values()];
    const contents = {
      Results: el("div", {}, this.scoreboard.verdict, this.results.element),
      Compare: el("div", {}, this.hint, this.comparisonTools, this.comparison.element),
      Sweep: this.sweep.element,
      Replay: this.replay.element,
      Ask: this.ask.element,
    };
    const { results, comparison, sweep, replay, ask } = this;
    const panels = { Results: results, Compare: comparison, Sweep: sweep, Replay: replay, Ask: ask };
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
    this.element.addEventListener("click", ({ target }) => {
      const { duel, command } = (target as HTMLElement).dataset;
      if (command) this.follow(command);
      if (!duel) return;
      actions.openDuel(JSON.parse(duel));
      this.turnTo("Results");
    });
  }

  /** No figure here is true of the scenario until it has been played. One that can be read can still be replayed. */
  expire(replayed?: Subject): void {
    this.results.expire();
    this.comparison.expire();
    this.replay.show(replayed);
    for (const panel of this.experiments) panel.expire();
  }

  /** Another scenario has been opened. */
  clear(): void {
    this.scoreboard.clear();
    this.results.clear();
    this.replay.clear();
    for (const panel of this.experiments) panel.clear();
  }

  showFault(fault: string | undefined): void {
    const isBroken = fault !== undefined;
    this.pinButton.disabled = isBroken;
    this.scoreboard.showFault(fault);
    for (const { element } of [this.results, this.comparison]) element.inert = isBroken;
    if (isBroken) for (const panel of this.experiments) panel.begin(undefined);
  }

  begin(subject: Subject, paired?: Paired): void {
    this.replay.show(subject);
    for (const panel of this.experiments) panel.begin(subject);
    this.scoreboard.element.classList.toggle("roster", isRoster(subject));
    this.scoreboard.pinNote.textContent = paired?.note ?? "";
    if (!paired?.base) this.showComparison(false);
  }

  /** The forms name values as the controls do. */
  offer(controls: ControlSet): void {
    const paths = pathsOf(controls);
    for (const panel of this.experiments) panel.offer(paths);
  }

  show({ score, results, comparison, isFinal }: Figures): void {
    this.scoreboard.show(score, isFinal);
    this.results.show(results, isFinal);
    if (isFinal && score.notable)
      this.replay.suggest(
        score.notable,
        score.sides.map(({ name }) => name),
      );
    if (!comparison) return;
    this.showComparison(true);
    this.comparison.show(comparison, isFinal);
  }

  /** A pin has just been set or taken away, so there is nothing to compare yet. */
  showPin(isOn: boolean): void {
    this.pinButton.textContent = isOn ? "Pin again" : "Pin";
    this.unpinButton.hidden = !isOn;
    this.hint.textContent = isOn ? "This result is pinned. Now change something." : UNPINNED;
    this.showComparison(false);
  }

  sweepOf(path: string): void {
    this.sweep.want(({ kind }) => (kind === "variation" ? [path] : undefined));
    this.turnTo("Sweep");
  }

  /** Opens the form of a command that a report names, with the side or the build that it names. */
  private follow(command: string): void {
    const [, name] = command.split(" ");
    const panel = this.ask.panels.get(name);
    panel?.want(({ key, choices }) => {
      const named = choices.find(({ value }) => `${command} `.includes(` --${key} ${shellQuote(value)} `));
      return named && [named.value];
    });
    if (panel) this.ask.choose(name);
    const tab = panel ? "Ask" : "Replay";
    this.turnTo(tab);
    document.getElementById(`tab-${tab}`)?.focus();
  }

  private turnTo(name: TabName): void {
    this.tabs.show(name);
    this.tabs.list.scrollIntoView({ block: "nearest" });
    this.element.lastElementChild?.scrollTo(0, 0);
  }

  private showComparison(isShown: boolean): void {
    if (!isShown) this.comparison.clear();
    this.hint.hidden = isShown;
    this.comparisonTools.hidden = !isShown;
  }
}
