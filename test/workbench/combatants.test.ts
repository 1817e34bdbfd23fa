import { describe, expect, test } from "vitest";
import { applyEdit, type Edit } from "../../src/workbench/edits/apply.js";
import { listOffers } from "../../src/workbench/engine/libraries.js";
import { readFiles } from "../../src/workbench/engine/reading.js";
import { CRYPT, DUEL, edited, filesOf } from "./fights.js";

const AMBUSH = `system: ide4
ambush: red # they wait
initiator: red
distances:
  - { between: [Ann, Cy], at: far }
  - { between: [Bo, Cy], at: close } # red and Ann are only words here
sides:
  red:
    - name: Ann # the leader
      hp: 9
    - name: Bo
      policy:
        - { do: help, target: Ann }
        - attack
  blue:
    - name: Cy
expect:
  - { metric: win_rate.red, min: 0.1 }
  - { metric: action_share.Ann.attack, min: 0.1 }
`;

const FOLK = { name: "folk.yaml", text: "combatants:\n  town_guard: { hp: 9, weapons: [spear] }\n", links: [] };

describe("renaming", () => {
  test("all that names a side follows it", async () => {
    expect(await edited(AMBUSH, { kind: "renameSide", group: 0, name: " Reds, the " })).toBe(
      AMBUSH.replace("red #", '"Reds, the" #')
        .replace("initiator: red", 'initiator: "Reds, the"')
        .replace("  red:", '  "Reds, the":')
        .replace("win_rate.red", '"win_rate.Reds, the"'),
    );
    expect(await edited(AMBUSH, { kind: "renameSide", group: 0, name: "Red" })).toBe(
      AMBUSH.replace(/red(?! and)/g, "Red"),
    );
    const evading = `${CRYPT}evade: [party, Ghouls]\n`;
    expect(await edited(evading, { kind: "renameSide", group: 1, name: "dead" })).toBe(
      `${CRYPT.replaceAll("ghouls", "dead")}evade: [party, dead]\n`,
    );
  });

  test("all that names a combatant follows it, in a library too", async () => {
    const edit: Edit = { kind: "rename", combatant: "Ann", name: "Анна" };
    expect(await edited(AMBUSH, edit)).toBe(AMBUSH.replace(/Ann(?! are)/g, "Анна"));
    const text = AMBUSH.replace(/policy:\n.*\n.*/, "policy: loyal");
    const library = "policies:\n  loyal: [{ do: help, target: Ann }, attack]\n";
    const { files } = await applyEdit({ files: filesOf(`${text}library: p.yaml\n`, { "p.yaml": library }), edit });
    expect(files[1].text).toBe(library.replace("Ann", "Анна"));
  });

  test("a side and a combatant of one name are told apart", async () => {
    const text =
      "system: becmi\nsurprise: orc\nsides: { orc: orc, b: { Gob: goblin } }\nexpect: { metric: hp_left.orc, min: 0 }";
    const edits: Edit[] = [
      { kind: "rename", combatant: "orc", name: "Grim" },
      { kind: "rename", combatant: "Gob", name: "Snik" },
    ];
    expect(await edited(text, ...edits)).toBe(
      text
        .replace("orc: orc", "orc: { from: orc, name: Grim }")
        .replace("left.orc", "left.Grim")
        .replace("Gob", "Snik"),
    );
  });

  test.each([
    [{ kind: "rename", combatant: "Ann", name: "Cy" }, 'Another combatant is named "Cy".'],
    [{ kind: "rename", combatant: "Ann", name: " " }, "Type a name."],
    [{ kind: "renameSide", group: 0, name: "blue" }, 'Another side is named "blue".'],
    [{ kind: "renameSide", group: 0, name: "none" }, "a side cannot be named"],
    [{ kind: "remove", combatant: "Cy" }, "Add another combatant first"],
  ] as [Edit, string][])("%j is refused", (edit, message) => expect(edited(AMBUSH, edit)).rejects.toThrow(message));

  test("a side that is renamed by hand plays, with a word about its `expect`", async () => {
    const { subject, problems } = await readFiles(filesOf(CRYPT.replace(/ghouls(?!,)/g, "dead")));
    expect(subject?.sides[1].name).toBe("dead");
    expect(problems.map(({ position }) => position?.line)).toEqual([12]);
  });
});

describe("adding, copying and removing", () => {
  test("each entry that names a combatant goes with it", async () => {
    const lines = AMBUSH.replace(/.*# the leader\n.*\n/, "").split("\n");
    const { files, note } = await applyEdit({ files: filesOf(AMBUSH), edit: { kind: "remove", combatant: "Ann" } });
    expect(files[0].text).toBe(lines.filter((line) => !/Ann(?! are)/.test(line)).join("\n"));
    expect(note).toContain("each entry that named it");
  });

  test("an anchor outlives the combatant that held it, and is not copied", async () => {
    const text =
      "system: ide4\nsides:\n  a:\n    - &k\n      name: A # first\n      hp: 9\n    - { <<: *k, name: C }\n  b: { name: B, <<: *k }\n";
    expect(await edited(text, { kind: "remove", combatant: "A" })).toBe(
      "system: ide4\nsides:\n  a:\n    - { <<: &k { name: A, hp: 9 }, name: C }\n  b: { name: B, <<: *k }\n",
    );
    expect(await edited(text, { kind: "copy", combatant: "A" })).toBe(
      text.replace("hp: 9\n", "hp: 9\n    - name: A B # first\n      hp: 9\n"),
    );
  });

  test.each([
    ["[orc]", "[orc, { from: orc, name: orc B }, { name: Ogre, from: ogre }]"],
    ["orc # alone", "[orc, { from: orc, name: orc B }, { name: Ogre, from: ogre }] # alone"],
    ["{ orc: orc }", "{ orc: orc, orc B: orc, Ogre: { from: ogre } }"],
    [
      "\n    from: orc # alone",
      "\n    - from: orc # alone\n    - from: orc # alone\n      name: orc B\n    - { name: Ogre, from: ogre }",
    ],
  ])("a side written as %j takes more", async (before, after) => {
    const fight = (side: string) => `system: becmi\nsides:\n  a: ${side}\n  b: goblin\n`;
    const add: Edit = { kind: "add", group: 0, sheets: [{ name: "Ogre", from: "ogre" }] };
    expect(await edited(fight(before), { kind: "copy", combatant: "orc" }, add)).toBe(fight(after));
  });

  test.each([DUEL, CRYPT])("a new combatant plays at once, under a name of its own", async (text) => {
    const { subject } = await readFiles(
      filesOf(await edited(text, { kind: "add", group: 1 }, { kind: "add", group: 1 })),
    );
    expect(subject?.sides[1].combatants.slice(1).map(({ name }) => name)).toEqual(["Newcomer", "Newcomer B"]);
  });

  test("the bestiary is offered, and the page's libraries for the same game", async () => {
    const others = [FOLK, { name: "house.yaml", text: "stamina: { rest: 3 }", links: [] }];
    const guard = { from: "town_guard", name: "Town guard", library: "folk.yaml", summary: "hp 9 · weapons spear" };
    expect((await listOffers({ files: filesOf(DUEL), others })).templates).toMatchObject([guard]);
    const text = await edited(DUEL, {
      kind: "add",
      group: 1,
      sheets: [{ name: "G", from: "town_guard" }],
      library: FOLK,
    });
    expect(text).toBe(`${DUEL.replace("500\n", "500\nlibrary: [folk.yaml]\n")}    - { name: G, from: town_guard }\n`);
    const { templates: monsters } = await listOffers({ files: filesOf(CRYPT), others: [] });
    expect(monsters.find(({ from }) => from === "ogre")).toMatchObject({ name: "Ogre", source: "Bestiary" });
  });
});

describe("files that are opened beside a scenario", () => {
  const attach = (...files: (typeof FOLK)[]): Edit => ({ kind: "attach", files });

  test("a library and a rule file are named in it, and anything else is refused", async () => {
    const house = { name: "house.yaml", text: "stamina: { rest: 3 }", links: [] };
    expect(await edited(DUEL, attach(FOLK, house))).toContain("library: [folk.yaml]\nrules: [house.yaml]\n");
    await expect(edited(DUEL, attach({ ...house, text: "shopping: [eggs]" }))).rejects.toThrow(
      "house.yaml was not opened",
    );
  });

  test("one that it names is found by its bare name, but never stands for two", async () => {
    const text = `${DUEL}library: shared/folk.yaml\n`;
    expect((await readFiles(filesOf(text))).problems[0].message).toContain("folk.yaml is not in this page");
    const { files } = await applyEdit({ files: filesOf(text), edit: attach(FOLK) });
    expect((await readFiles(files)).problems).toEqual([]);
    const twice = filesOf(`${DUEL}rules: [a/house.yaml, b/house.yaml]\n`, { "house.yaml": "stamina: { rest: 3 }" });
    expect((await readFiles(twice)).problems[0].message).toContain("b/house.yaml is not in this page");
  });
});
