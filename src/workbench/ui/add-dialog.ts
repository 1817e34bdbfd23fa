import { formatProblem, type Problem } from "../../diagnostics/problem.js";
import { loosely } from "../../diagnostics/words.js";
import { plural } from "../../report/figures.js";
import type { NewSheet } from "../edits/combatants.js";
import type { Offers, Template } from "../engine/libraries.js";
import { choice, openDialog } from "./dialogs.js";
import { type Child, el, field, fill } from "./dom.js";

/** With no sheets, a blank combatant. `library` names a file that the scenario must take in for them. */
export type Add<Result = void> = (
  sheets?: readonly NewSheet[] | Promise<readonly NewSheet[]>,
  library?: string,
) => Result;

export interface AddDialog extends Offers {
  readonly title: string;
  /** What is asked before who it is. */
  readonly lead: readonly Child[];
  readonly write: Add<Promise<unknown>>;
  readPasted(text: string): Promise<readonly NewSheet[]>;
}

const STAT_LINE = "Orcs (4): AC 6; HD 1; hp 5, 4, 4, 3; #AT 1; D 1-6; ML 8";
const MOST_LISTED = 100;
const MOST_OPEN_ROWS = 3;
/** So few are found sooner by eye. */
const MOST_WITHOUT_SEARCH = 8;

function blank(add: Add, isFirst: boolean): HTMLElement {
  const element = choice("A new combatant", "to fill in yourself", () => add());
  element.autofocus = isFirst;
  return element;
}

function pasted(add: Add, read: AddDialog["readPasted"]): HTMLElement {
  const text = el("textarea", { rows: 2, spellcheck: "false", required: true, placeholder: STAT_LINE });
  const form = el("form", { class: "form pasted" }, field("Paste a stat line", text), el("button", {}, "Add"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    add(read(text.value));
  });
  return form;
}

function unread(rows: readonly Problem[]): Child {
  const items = rows.slice(0, MOST_LISTED).map((row) => el("li", {}, formatProblem(row)));
  const summary = el("summary", {}, `${plural(rows.length, "row")} cannot be read`);
  return (
    rows.length > 0 &&
    el(
      "details",
      { class: "bad-rows", open: rows.length <= MOST_OPEN_ROWS },
      summary,
      el("ul", { tabindex: 0 }, ...items),
    )
  );
}

function fromTemplates(templates: readonly Template[], add: Add): Child[] {
  if (templates.length === 0) {
    return [
      el("p", { class: "muted" }, "To pick from combatants of your own, press Open and choose their library file."),
    ];
  }
  const search = el("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  const list = el("div", { class: "templates" });
  const show = (): void => {
    const found = templates.filter(({ name, from }) => loosely(`${name} ${from}`).includes(loosely(search.value)));
    const items = found
      .slice(0, MOST_LISTED)
      .flatMap(({ name, from, summary, source, library }, index) => [
        source !== found[index - 1]?.source && el("h3", {}, source),
        choice(name, summary, () => add([{ name, from }], library)),
      ]);
    const rest = found.length - MOST_LISTED;
    const note = found.length === 0 ? "None has that in its name." : rest > 0 && `And ${plural(rest, "other")}.`;
    fill(list, ...items, note && el("p", { class: "muted" }, note));
  };
  search.addEventListener("input", show);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.click();
  });
  show();
  return [templates.length > MOST_WITHOUT_SEARCH && field("Find", search), list];
}

/** Each way to add a combatant is one part of the dialog, and ends in sheets. */
export function askCombatant({ title, lead, write, readPasted, templates, badRows, hasPrinted }: AddDialog): void {
  openDialog(title, ({ finish }) => {
    const add: Add = (sheets, library) => finish(write(sheets, library));
    return [
      ...lead,
      blank(add, lead.length === 0),
      hasPrinted && pasted(add, readPasted),
      ...fromTemplates(templates, add),
      unread(badRows),
    ];
  });
}
