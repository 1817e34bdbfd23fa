import { isGuess } from "../../kernel/ledger.js";
import { when } from "../../kernel/words.js";
import { plural } from "../../report/figures.js";
import type { Control } from "../engine/control.js";
import type { Card, ControlSet, SideCards } from "../engine/controls.js";
import { ControlRow, type RowActions } from "./control-row.js";
import { arrange, button, el, reveal } from "./dom.js";

/** What the buttons of the fight, its sides and its combatants ask for. */
export interface CastActions {
  retitle(name: string): void;
  /** `fights` are the names of those that there are. */
  addFight(fights: readonly string[], after?: string): void;
  renameFight(fight: string): void;
  removeFight(fight: string): void;
  renameSide(group: number, name: string): void;
  add(group: number, side: string, fights: readonly string[]): void;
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

  private get fights(): string[] {
    return this.set?.fights.map(({ title }) => title) ?? [];
  }

  private fight(card: Card, isOpen: boolean): HTMLElement {
    const { cast } = this;
    const { title } = card;
    return this.card(`fight ${title}`, card, isOpen, () => [
      action("Rename", `#${title}`, `the fight ${title}`, () => cast.renameFight(title)),
      action("Add a fight", `#${title}`, `after ${title}`, () => cast.addFight(this.fights, title)),
      action("Remove", `#${title}`, `the fight ${title}`, () => cast.removeFight(title)),
    ]);
  }

  private content({ fight, fights, sides, rules }: ControlSet): HTMLElement[] {
    const isFew = sides.flatMap(({ cards }) => cards).length <= MOST_OPEN_CARDS;
    const isSingle = fights.length === 0 && sides.length > 1;
    const tools = (): HTMLElement[] => [
      action("Rename", -1, "the fight", () => this.cast.retitle(this.set?.name ?? "")),
      ...when(
        isSingle,
        action("Add a fight", -1, "after this one", () => this.cast.addFight([])),
      ),
    ];
    const hasGuess = rules.some(({ controls }) =>
      controls.some(({ mark }) => mark && mark !== "yours" && isGuess(mark)),
    );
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
    (rulesHeading.lastChild as HTMLElement).hidden = !hasGuess;
    return [
      this.card(`all ${isSingle}`, fight, fights.length === 0, tools),
      ...fights.map((card, index) => this.fight(card, index === 0 || fights.length <= MOST_OPEN_CARDS / 2)),
      ...sides.flatMap((side, index) => this.side(side, index, isFew)),
      ...(rules.length > 0 ? [rulesHeading] : []),
      ...rules.map((card) =>
        this.card(
          `rules ${card.title}`,
          card,
          card.path === "rules.numbers" && card.controls.some(({ mark }) => mark === "yours"),
        ),
      ),
    ];
  }

  private side({ name: side, cards, leftOut }: SideCards, index: number, isFew: boolean): HTMLElement[] {
    const name = side ?? "The roster";
    const { cast } = this;
    const heading = this.kept(`side ${index} ${name}`, () =>
      el(
        "div",
        { class: "side-heading" },
        el("h2", {}, name),
        side !== undefined && action("Rename", index, `the side ${name}`, () => cast.renameSide(index, name)),
        action("Add combatant", index, `to ${name}`, () => cast.add(index, name, this.fights)),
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
    const rest = el("p", { class: "muted" }, `The YAML has ${plural(leftOut, "more combatant")} here.`);
    return [heading, ...combatants, ...(leftOut > 0 ? [rest] : [])];
  }

  private card(
    key: string,
    { title, note = "", controls, more }: Card,
    open: boolean,
    buttons?: () => HTMLElement[],
  ): HTMLElement {
    const tools = buttons ? [this.kept(`tools ${key}`, () => el("div", { class: "card-tools" }, ...buttons()))] : [];
    const rest = more.length > 0 ? [this.fold(`more ${key}`, "More", false, this.rowsOf(more))] : [];
    const fold = this.fold(key, title, open, [...this.rowsOf(controls), ...tools, ...rest]);
    fold.classList.add("group");
    const noted = fold.querySelector("small") as HTMLElement;
    if (noted.textContent !== note) noted.textContent = note;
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
    const fold = this.kept(key, () =>
      el(
        "details",
        { open },
        el("summary", {}, el("span", {}, title), " ", el("small", { class: "muted" })),
        el("div", { class: "rows" }),
      ),
    );
    arrange(fold.children[1], children);
    return fold;
  }

  private kept(key: string, make: () => HTMLElement): HTMLElement {
    const element = this.elements.get(key) ?? make();
    this.elements.set(key, element);
    return element;
  }
}
