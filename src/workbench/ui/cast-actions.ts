import type { Editing } from "../editing.js";
import type { Edit, Newcomers } from "../edits/apply.js";
import type { Files } from "../files.js";
import type { Pool } from "../pool.js";
import { askCombatant } from "./add-dialog.js";
import type { Banner } from "./banner.js";
import { buttonId, type CastActions } from "./controls-panel.js";
import { askName, nameBox } from "./dialogs.js";
import type { Child } from "./dom.js";
import { button, el, field, offer } from "./dom.js";
import { refusalText } from "./messages.js";

/** For an edit that has no box or dialog of its own in which to be refused. */
export function applyOrTell(editing: Editing, banner: Banner, edit: Edit): Promise<string | undefined> {
  return editing.apply(edit).then(
    ({ note, combatant }) => {
      if (note)
        banner.show(
          "info",
          `${note} `,
          button("Bring it back", () => editing.step("undo")),
        );
      return combatant;
    },
    (error) => void banner.show("info", `Not changed. ${refusalText(error)}`),
  );
}

export function castActions(
  editing: Editing,
  banner: Banner,
  worker: Pool,
  otherFiles: () => Files,
  focusNext: (id: string) => void,
): CastActions {
  const focusCard = (combatant?: string): unknown => combatant && focusNext(buttonId("Rename", `=${combatant}`));
  const applyToCard = async (edit: Edit): Promise<unknown> => focusCard((await editing.apply(edit)).combatant);
  const ask = async (title: string, lead: Child[], edit: (newcomers: Newcomers) => Edit): Promise<void> => {
    const others = otherFiles();
    askCombatant({
      ...(await worker.call("listOffers", { files: await editing.files(), others })),
      title,
      lead,
      readPasted: (text) => worker.call("pastedSheets", text),
      write: async (sheets, file) =>
        applyToCard(edit({ sheets: await sheets, library: others.find(({ name }) => name === file) })),
    });
  };
  return {
    retitle: (now) =>
      askName("Rename the fight", now, (name) =>
        editing.apply({ kind: "set", path: "name", value: JSON.stringify(name) }),
      ),
    renameSide: (group, now) =>
      askName(`Rename the side ${now}`, now, async (name) => {
        await editing.apply({ kind: "renameSide", group, name });
        focusNext(buttonId("Rename", group));
      }),
    rename: (combatant) =>
      askName(`Rename ${combatant}`, combatant, (name) => applyToCard({ kind: "rename", combatant, name })),
    add(group, side, fights): void {
      const select = el("select");
      const choices = [{ value: "", label: "every fight" }, ...fights.map((value) => ({ value, label: value }))];
      offer(select, choices, group === 0 ? "" : fights[fights.length - 1]);
      const lead = fights.length > 0 ? [field("It is in", select)] : [];
      ask(`Add to ${side}`, lead, (newcomers) => ({
        kind: "add",
        group,
        fight: select.value || undefined,
        ...newcomers,
      }));
    },
    addFight(fights, after): void {
      const name = nameBox(fights.length === 0 ? "second" : `encounter ${fights.length + 1}`);
      const words = "Wounds and spent spells carry over to it. Who is met there? You can add others afterwards.";
      const lead = [field("Name", name), el("p", { class: "muted" }, words)];
      ask(`Add a fight after ${after ?? "this one"}`, lead, (newcomers) => ({
        kind: "addFight",
        name: name.value,
        after,
        ...newcomers,
      }));
    },
    renameFight: (fight) =>
      askName(`Rename the fight ${fight}`, fight, async (name) => {
        await editing.apply({ kind: "renameFight", fight, name });
        focusNext(buttonId("Rename", `#${name.trim()}`));
      }),
    async removeFight(fight): Promise<void> {
      await applyOrTell(editing, banner, { kind: "removeFight", fight });
      focusNext(buttonId("Rename", -1));
    },
    copy: async (combatant) => focusCard(await applyOrTell(editing, banner, { kind: "copy", combatant })),
    async remove(combatant, group): Promise<void> {
      await applyOrTell(editing, banner, { kind: "remove", combatant });
      focusNext(buttonId("Add combatant", group));
    },
  };
}
