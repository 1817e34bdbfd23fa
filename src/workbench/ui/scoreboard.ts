import { formatCount, plural } from "../../report/figures.js";
import type { Score, SideScore } from "../engine/score.js";
import { el, fill } from "./dom.js";

function percent(share: number): string {
  return `${share * 100}%`;
}

function sideFigures({ name, value, interval, pinned }: SideScore, side: number): HTMLElement {
  return el(
    "div",
    { class: `side side-${side}` },
    el("span", { class: "name", title: name }, name),
    el("span", { class: "rate" }, el("b", {}, value), " ", el("span", { class: "muted" }, interval && `(${interval})`)),
    pinned && el("span", { class: pinned.isClear ? "difference clear" : "difference" }, pinned.difference),
  );
}

/** The win rates as a tug of war, which stays in sight, and how far the run has come. */
export class Scoreboard {
  readonly verdict = el("p", { class: "verdict info" });
  private readonly sides = el("div", { class: "sides" });
  private readonly bars = [0, 1].map((side) => el("i", { class: `share side-${side}` }));
  private readonly pinMark = el("i", { class: "pin-mark", hidden: true, title: "The pinned result" });
  private readonly status = el("span", { class: "status" });
  /** A screen reader is told the end of a run, not each step. */
  private readonly announcement = el("span", { class: "unseen", role: "status" });
  readonly element: HTMLElement;

  constructor(...tools: HTMLElement[]) {
    this.element = el(
      "section",
      { class: "scoreboard", "aria-label": "Win rates" },
      this.sides,
      el("div", { class: "balance", "aria-hidden": "true" }, ...this.bars, this.pinMark),
      el("div", { class: "foot" }, this.status, ...tools),
      this.announcement,
    );
  }

  show({ verdict, trials, sides }: Score, planned: number): void {
    fill(this.sides, ...sides.map(sideFigures));
    sides.forEach(({ share }, side) => {
      this.bars[side].style.width = percent(share);
    });
    this.pinMark.hidden = !sides[0].pinned;
    this.pinMark.style.left = percent(sides[0].pinned?.share ?? 0);
    this.verdict.textContent = verdict;
    const isDone = trials === planned;
    this.status.textContent = `Wins in ${isDone ? "" : `${formatCount(trials)} of `}${plural(planned, "trial")}${isDone ? "" : "…"}`;
    if (isDone) this.announcement.textContent = verdict;
  }

  playing(): void {
    this.status.textContent = "Playing…";
  }

  broken(): void {
    const words = this.sides.hasChildNodes() ? "Out of date: the scenario has an error." : "The scenario has an error.";
    this.status.textContent = words;
    this.announcement.textContent = words;
  }

  /** Another fight's figures would only mislead. */
  clear(): void {
    fill(this.sides);
    fill(this.verdict);
    this.pinMark.hidden = true;
    for (const bar of this.bars) bar.style.width = "0";
  }
}
