import { EXPERIMENTS, type ExperimentName } from "../../records/registry.js";
import { capitalised } from "../../report/figures.js";
import { el } from "./dom.js";
import { ExperimentPanel, type PanelContext } from "./experiment-panel.js";
import { createTabs, type Tabs } from "./tabs.js";

/** In the order of the tabs. A record that is not here comes after them, under its own name. */
const TITLES: Partial<Record<string, string>> = {
  explain: "Why",
  tune: "Make it fair",
  tactics: "Tactics",
  sensitivity: "Assumptions",
  matrix: "Who beats whom",
  odds: "Odds",
  run: "Precision",
  rules: "Rules",
};
/** These have a place of their own on the page, or are about files on a disk. */
const ELSEWHERE = ["replay", "compare", "sweep", "check", "import"];
/** They answer at once. */
const LIVE = ["odds", "rules"];

function titleOf(name: string): string {
  return TITLES[name] ?? capitalised(name);
}

/** Every other question that has a record, each under a tab of its own. */
export class AskPanel {
  readonly panels: ReadonlyMap<string, ExperimentPanel>;
  readonly element: HTMLElement;
  private readonly tabs: Tabs<string>;
  private chosen: string;
  private isVisible = false;

  constructor(context: PanelContext) {
    const names = [...new Set([...Object.keys(TITLES), ...EXPERIMENTS])].filter(
      (name): name is ExperimentName => EXPERIMENTS.includes(name as ExperimentName) && !ELSEWHERE.includes(name),
    );
    this.panels = new Map(names.map((name) => [name, new ExperimentPanel(name, context, LIVE.includes(name))]));
    this.chosen = titleOf(names[0]);
    const contents = Object.fromEntries(Array.from(this.panels, ([name, { element }]) => [titleOf(name), element]));
    this.tabs = createTabs("Questions", contents, (title) => {
      this.chosen = title;
      this.setVisible(this.isVisible);
    });
    this.element = el("div", { class: "ask" }, this.tabs.list, ...this.tabs.panels);
  }

  setVisible(isVisible: boolean): void {
    this.isVisible = isVisible;
    for (const [name, panel] of this.panels) panel.setVisible(isVisible && titleOf(name) === this.chosen);
  }

  choose(name: string): void {
    this.tabs.show(titleOf(name));
  }
}
