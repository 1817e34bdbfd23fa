import type { Editing } from "./editing.js";
import type { Duel } from "./engine/duel-table.js";
import { type Files, toDraft } from "./files.js";
import type { Pool } from "./pool.js";
import { type Item, isEdited, type Store } from "./store.js";
import type { Banner } from "./ui/banner.js";
import { button } from "./ui/dom.js";

/** Opens scenarios that are made of the open one, each with a way back. */
export class MadeScenarios {
  /** Only the last stays in the list, unless it is edited: a look at every cell of a table would fill that. */
  private last?: Item;

  constructor(
    private readonly worker: Pool,
    private readonly store: Store,
    private readonly editing: Editing,
    private readonly banner: Banner,
  ) {}

  async openDuel(duel: Duel): Promise<void> {
    const made = await this.worker.call("duelFiles", { files: await this.editing.files(), duel });
    const words =
      "This duel is a copy, so a change here leaves the roster as it is. The table plays it both ways round, and counts a draw as half a win.";
    await this.open(made, "from a roster", words, "Back to the roster");
  }

  async openRoster(): Promise<void> {
    const made = await this.worker.call("rosterFiles", await this.editing.files());
    const words = "This roster is a copy, so a change here leaves the fight as it is.";
    await this.open(made, "from a fight", words, "Back to the fight");
  }

  private async open(files: Files, origin: string, words: string, way: string): Promise<void> {
    const { store, editing, last } = this;
    const source = store.current;
    this.last = store.receive(toDraft(files), origin);
    if (last && last !== this.last && last !== source && !isEdited(last)) store.forget(last);
    await editing.open(this.last);
    const back = button(way, () => editing.open(store.find(source.id) ?? store.add(source)));
    this.banner.show("info", `${words} `, back);
    back.focus();
  }
}
