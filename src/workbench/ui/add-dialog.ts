import { loosely } from "../../diagnostics/words.js";
import { plural } from "../../report/figures.js";
import type { NewSheet } from "../edits/combatants.js";
import type { Template } from "../engine/libraries.js";
import { openDialog } from "./dialogs.js";
import { button, type Child, el, field, fill } from "./dom.js";

/** With no sheet, a blank combatant. `library` names a file that the scenario must take in for it. */
type Add = (sheet?: NewSheet, library?: string) => void;

const MOST_LISTED = 100;
/** So few are found sooner by eye. */
const MOST_WITHOUT_SEARCH = 8;

function choice(name: string, summary: string, onClick: () => void): HTMLElement {
  const element = button(name, onClick, { class: "template" });
  element.append(" ", el("small", { class: "muted" }, summary));
  return element;
}

function blank(add: Add): Child[] {
  const element = choice("A new combatant", "to fill in yourself", () => add());
  element.autofocus = true;
  return [element];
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
        choice(name, summary, () => add({ name, from }, library)),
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

/** Each way to add a combatant is one part of the dialog, and ends in a sheet. */
export function askCombatant(
  side: string,
  templates: readonly Template[],
  write: (sheet?: NewSheet, library?: string) => Promise<unknown>,
): void {
  openDialog(`Add to ${side}`, ({ finish }) => {
    const add: Add = (sheet, library) => finish(write(sheet, library));
    return [...blank(add), ...fromTemplates(templates, add)];
  });
}
