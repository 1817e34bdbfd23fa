import { expect, test } from "vitest";
import { subjectIn } from "../../src/workbench/engine/reading.js";
import { suggestValues } from "../../src/workbench/engine/sweeping.js";
import { allControls, CRYPT, controlsOf, DUEL, edited, filesOf, set } from "./fights.js";

test("using a control moves none, so the focus stays where it is", async () => {
  const places = async (text: string) => {
    const { fight, sides } = await controlsOf(filesOf(text), [], filesOf(DUEL));
    return [fight, ...sides.flatMap(({ cards }) => cards)].map(({ controls, more }) =>
      [controls, more].map((some) => some.map(({ path, label, step, widget }) => [path, label, step, widget])),
    );
  };
  const edits = [set("sides.spear.Spearman.skills.stealth", "1"), set("sides.spear.Spearman.escape_path", "false")];
  expect(await places(await edited(DUEL, ...edits, set("max_rounds", "7")))).toEqual(await places(DUEL));
});

test("the schemas give controls for keys that are not set, and a key that names a side offers the sides", async () => {
  const controls = new Map(allControls(await controlsOf(filesOf(CRYPT))).map((control) => [control.path, control]));
  expect(controls.get("sides.party.Fighter.morale")).toMatchObject({ widget: "number", value: "", min: 2, max: 12 });
  expect(controls.get("sides.party.Fighter.spells")?.choices).toContain("sleep");
  expect(controls.get("surprise")).toMatchObject({ widget: "choice", choices: ["none", "roll", "party", "ghouls"] });
  expect(controls.get("evade")).toMatchObject({ widget: "several", choices: ["party", "ghouls"] });
});

test("a default that follows from a change is not listed as a change", async () => {
  const text = await edited(CRYPT, set("sides.party.Fighter.level", "4"), {
    kind: "rename",
    combatant: "Fighter",
    name: "Bo",
  });
  const { differences } = await controlsOf(filesOf(text), [], filesOf(CRYPT));
  expect(differences.map(({ label, before, after }) => [label, before, after])).toEqual([
    ["Combatant", "Fighter", "Bo"],
    ["Bo: level", "3", "4"],
  ]);
});

test.each([
  ["sides.ghouls.Ghoul.hd", "1..6"],
  ["sides.ghouls.Ghoul.morale", "5..12"],
  ["rules.weapons.sword.damage", "1d3, 1d4, 1d6, 1d8, 1d10, 1d12"],
])("the sweep of %s starts from %s", async (path, values) => {
  const files = filesOf(CRYPT);
  const control = allControls(await controlsOf(files, ["weapons.sword.damage"])).find((one) => one.path === path);
  expect(control && suggestValues({ subject: await subjectIn(files), control })).toBe(values);
});

test("a list with nothing to choose from has no control", async () => {
  const lists = allControls(await controlsOf(filesOf(DUEL))).filter(({ widget }) => widget === "several");
  expect(lists.filter(({ choices }) => choices.length === 0)).toEqual([]);
  expect(lists.map(({ label }) => label)).toContain("weapons");
});
