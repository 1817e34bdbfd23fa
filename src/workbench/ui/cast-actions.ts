import type { Editing } from "../editing.js";
import type { Edit } from "../edits/apply.js";
import type { Template } from "../engine/libraries.js";
import type { Files } from "../files.js";
import { askCombatant } from "./add-dialog.js";
import type { Banner } from "./banner.js";
import { buttonId, type CastActions } from "./controls-panel.js";
import { askName } from "./dialogs.js";
import { button } from "./dom.js";
import { refusalText } from "./messages.js";

/** What a new combatant can extend, and the page's other files, which some of those are in. */
export type ListTemplates = () => Promise<{ readonly templates: readonly Template[]; readonly others: Files }>;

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
  listTemplates: ListTemplates,
  focusNext: (id: string) => void,
): CastActions {
  const focusCard = (combatant?: string): unknown => combatant && focusNext(buttonId("Rename", `=${combatant}`));
  const applyToCard = async (edit: Edit): Promise<unknown> => focusCard((await editing.apply(edit)).combatant);
  return {
    renameFight: (now) =>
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
    async add(group, side): Promise<void> {
      const { templates, others } = await listTemplates();
      askCombatant(side, templates, (sheet, library) =>
        applyToCard({ kind: "add", group, sheet, library: others.find(({ name }) => name === library) }),
      );
    },
    copy: async (combatant) => focusCard(await applyOrTell(editing, banner, { kind: "copy", combatant })),
    async remove(combatant, group): Promise<void> {
      await applyOrTell(editing, banner, { kind: "remove", combatant });
      focusNext(buttonId("Add combatant", group));
    },
  };
}
