import type { Offered } from "../../report/workbench-page.js";
import { choice, nameBox, openDialog } from "./dialogs.js";
import { el, field } from "./dom.js";

/** A scenario to start one's own from. It is not in the picker. */
export interface Starter extends Offered {
  readonly summary: string;
}

export function isStarter(offered: Offered): offered is Starter {
  return "summary" in offered;
}

export function askStarter(
  starters: readonly Starter[],
  start: (starter: Starter, name: string) => Promise<void>,
): void {
  const name = nameBox("My fight");
  openDialog("Start a new one", ({ finish }) => {
    const items = starters.flatMap((starter, index) => [
      starter.group !== starters[index - 1]?.group && el("h3", {}, starter.group),
      choice(starter.title, starter.summary, () => finish(start(starter, name.value.trim()))),
    ]);
    return [field("Name", name), el("div", { class: "templates" }, ...items)];
  });
}
