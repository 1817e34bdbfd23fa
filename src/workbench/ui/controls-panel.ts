import { plural } from "../../report/figures.js";
import type { Control } from "../engine/control.js";
import type { Card, ControlSet, SideCards } from "../engine/controls.js";
import { ControlRow, type RowActions } from "./control-row.js";
import { arrange, button, el, reveal } from "./dom.js";

/** What the buttons of the fight, its sides and its combatants ask for. */
export interface CastActions {
  renameFight(name: string): void;
  renameSide(group: number, name: string): void;
  add(group: number, side: string): void;
  rename(combatant: string): void;
  copy(combatant: string): void;
  remove(combatant: string, group: number): void;
}

const MOST_OPEN_CARDS = 4;

/** Buttons have ids, by which the focus finds them again when their card is made anew. */
export function buttonId(verb: string, whose: string | number): string {
  return `${verb}:${whose}`;
}

function action(verb: string, whose: string | number, words: string, onClick: () => void): HTMLElement {
  return button(verb, onClick, { class: "quiet", id: buttonId(verb, whose), "aria-label": `${verb} ${words}` });
}

/** The controls. Elements live on from one reading to the next, so typing and open folds are never disturbed. */
export class ControlsPanel {
  private readonly notice = el("p", { class: "notice warning", tabindex: 0, hidden: true });
  private readonly cards = el("fieldset", { "aria-label": "Controls" });
  readonly element = el("div", { class: "controls report" }, this.notice, this.cards);
  private rows = new Map<string, ControlRow>();
  private elements = new Map<string, HTMLElement>();
  private changed = new Set<string | undefined>();
  private set?: ControlSet;
  private focusId?: string;

  constructor(
    private readonly rowActions: RowActions,
    private readonly cast: CastActions,
  ) {}

  clear(): void {
    this.rows = new Map();
    this.elements = new Map();
    arrange(this.cards, []);
  }

  /** Once the next controls are shown. */
  focusNext(id: string): void {
    this.focusId = id;
  }

  /** Those that are not current are of the last text that played, and cannot be used. */
  show(set: ControlSet | undefined, isCurrent: boolean): void {
    const focused = this.cards.contains(document.activeElement) ? document.activeElement?.id : undefined;
    this.set = set;
    this.changed = new Set(set?.differences.map(({ path }) => path));
    this.cards.disabled = !isCurrent;
    this.notice.hidden = isCurrent;
    this.notice.textContent = set
      ? "The YAML has an error, so these are the last values that played. Mend it, or undo the edit."
      : "The controls will appear once the error in the YAML is mended.";
    arrange(this.cards, set ? this.content(set) : []);
    const wanted = this.focusId ?? focused;
    this.focusId = undefined;
    if (wanted && wanted !== document.activeElement?.id) reveal(document.getElementById(wanted));
  }

  private content({ fight, sides, rules }: ControlSet): HTMLElement[] {
    const isFew = sides.flatMap(({ cards }) => cards).length <= MOST_OPEN_CARDS;
    const rename = (): HTMLElement[] => [
      action("Rename", -1, "the fight", () => this.cast.renameFight(this.set?.name ?? "")),
    ];
    const rulesHeading = this.kept("rules", () =>
      el(
        "div",
        { class: "rules-heading" },
        el("h2", {}, "Rules that this fight uses"),
        el(
          "p",
          { class: "muted" },
          "A reading is one of several that the book allows. On an assumed rule the book is silent.",
        ),
      ),
    );
    return [
      this.card("fight", fight, true, rename),
      ...sides.flatMap((side, index) => this.side(side, index, isFew)),
      ...(rules.length > 0 ? [rulesHeading] : []),
      ...rules.map((card) => this.card(`rules ${card.title}`, card, false)),
    ];
  }

  private side({ name, cards, leftOut }: SideCards, index: number, isFew: boolean): HTMLElement[] {
    const { cast } = this;
    const heading = this.kept(`side ${index} ${name}`, () =>
      el(
        "div",
        { class: `side-heading side-${index}` },
        el("h2", {}, name),
        action("Rename", index, `the side ${name}`, () => cast.renameSide(index, name)),
        action("Add combatant", index, `to ${name}`, () => cast.add(index, name)),
      ),
    );
    // Among many combatants, only the first of each side starts open.
    const combatants = cards.map((card, place) => {
      const { title } = card;
      const element = this.card(`combatant ${index} ${title}`, card, isFew || place === 0, () => [
        action("Rename", `=${title}`, title, () => cast.rename(title)),
        action("Copy", `=${title}`, title, () => cast.copy(title)),
        action("Remove", `=${title}`, title, () => cast.remove(title, index)),
      ]);
      element.classList.add(`side-${index}`);
      return element;
    });
    const rest = el("p", { class: "muted" }, `The YAML has ${plural(leftOut, "more combatant")} on this side.`);
    return [heading, ...combatants, ...(leftOut > 0 ? [rest] : [])];
  }

  private card(
    key: string,
    { title, controls, more }: Card,
    open: boolean,
    buttons?: () => HTMLElement[],
  ): HTMLElement {
    const tools = buttons ? [this.kept(`tools ${key}`, () => el("div", { class: "card-tools" }, ...buttons()))] : [];
    const rest = more.length > 0 ? [this.fold(`more ${key}`, "More", false, this.rowsOf(more))] : [];
    const fold = this.fold(key, title, open, [...this.rowsOf(controls), ...tools, ...rest]);
    fold.classList.add("group");
    return fold;
  }

  private rowsOf(controls: readonly Control[]): HTMLElement[] {
    return controls.map((control) => {
      const old = this.rows.get(control.path);
      const row = old?.kind === control.widget ? old : new ControlRow(control, this.rowActions);
      this.rows.set(control.path, row);
      row.show(control, this.changed.has(control.path));
      return row.element;
    });
  }

  private fold(key: string, title: string, open: boolean, children: readonly HTMLElement[]): HTMLElement {
    const fold = this.kept(key, () => el("details", { open }, el("summary", {}, title), el("div", { class: "rows" })));
    arrange(fold.children[1], children);
    return fold;
  }

  private kept(key: string, make: () => HTMLElement): HTMLElement {
    const element = this.elements.get(key) ?? make();
    this.elements.set(key, element);
    return element;
  }
}
