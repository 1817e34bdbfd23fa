import { capitalised } from "../../report/figures.js";
import { RANGES_NOTE } from "../../report/views/parts.js";
import type { Rate, Score } from "../engine/score.js";
import { type Child, el, fill } from "./dom.js";

function percent(share: number): string {
  return `${share * 100}%`;
}

function figures({ value, interval, pinned }: Rate): Child[] {
  return [
    el(
      "span",
      { class: "rate" },
      el("b", {}, value),
      " ",
      el("span", { class: "muted", title: RANGES_NOTE }, interval && `(${interval})`),
    ),
    " ",
    pinned && el("span", { class: pinned.isClear ? "difference clear" : "difference" }, pinned.difference),
  ];
}

function sideFigures(rate: Rate, side: number): HTMLElement {
  const name = el("span", { class: "name", title: rate.name }, rate.name);
  return el("div", { class: `side side-${side}` }, name, ...figures(rate));
}

/** The win rates as one bar, which stays in sight, and how far the run has come. */
export class Scoreboard {
  readonly verdict = el("p", { class: "verdict info" });
  private readonly sides = el("div", { class: "sides" });
  private readonly risks = el("ul", { class: "risks" });
  private readonly bars = [0, 1].map((side) => el("i", { class: `share side-${side}` }));
  private readonly pinMark = el("i", { class: "pin-mark", hidden: true, title: "The pinned result" });
  private readonly status = el("span", { class: "status" });
  /** How the pinned fight is not as it was pinned. */
  readonly pinNote = el("p", { class: "pin-note", role: "status" });
  /** A screen reader is told the end of a run, not each step. */
  private readonly announcement = el("span", { class: "unseen", role: "status" });
  readonly element: HTMLElement;

  constructor(...tools: HTMLElement[]) {
    this.element = el(
      "section",
      { class: "scoreboard", "aria-label": "Win rates" },
      this.sides,
      el("div", { class: "balance", "aria-hidden": "true" }, ...this.bars, this.pinMark),
      this.risks,
      el("div", { class: "foot" }, this.status, ...tools),
      this.pinNote,
      this.announcement,
    );
  }

  show({ verdict, status, sides, risks }: Score, isFinal: boolean): void {
    fill(this.sides, ...sides.map(sideFigures));
    fill(this.risks, ...risks.map((rate) => el("li", {}, `${rate.name}: `, ...figures(rate))));
    sides.forEach(({ share }, side) => {
      this.bars[side].style.width = percent(share);
    });
    this.pinMark.hidden = !sides[0].pinned;
    this.pinMark.style.left = percent(sides[0].pinned?.share ?? 0);
    this.verdict.textContent = verdict;
    this.status.textContent = status;
    if (sides[0].pinned) this.status.append(" ", el("span", { class: "pin-key" }, "▲ pinned"));
    if (isFinal) this.announcement.textContent = verdict || status;
  }

  playing(): void {
    this.status.textContent = "Playing…";
  }

  /** Old figures stay in sight, struck out, but are not read aloud as if they were current. */
  showFault(fault: string | undefined): void {
    for (const figures of [this.sides, this.risks, this.verdict]) figures.inert = fault !== undefined;
    if (fault === undefined) return;
    const words = this.sides.hasChildNodes() ? `Out of date: ${fault}.` : `${capitalised(fault)}.`;
    this.status.textContent = words;
    this.announcement.textContent = words;
  }

  /** Another fight's figures would only mislead. */
  clear(): void {
    fill(this.sides);
    fill(this.risks);
    fill(this.verdict);
    this.pinMark.hidden = true;
    for (const bar of this.bars) bar.style.width = "0";
  }
}
