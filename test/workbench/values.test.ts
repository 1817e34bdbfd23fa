import { describe, expect, test } from "vitest";
import { applyEdit } from "../../src/workbench/edits/apply.js";
import { DUEL, edited, filesOf, MELEE, set } from "./fights.js";

// An edit is refused unless its text plays as `--set` does, so these tests need only look at the text.

const B = "  b: [{ name: B }]\n";
const fight = (a: string, top = "") => `system: ide4\n${top}sides:\n  a:\n${a}${B}`;

describe("a value is written where it stands, in the style around it", () => {
  test.each([
    ["a block", "    - name: A\n      hp: 9   # frail\n", "hp=12", "hp: 9 ", "hp: 12 "],
    ["braces", "    - {name: A, hp: '9'}\n", "hp=12", "'9'", "12"],
    ["a key with no space", "    - { name: A, hp:9 }\n", "hp=12", "hp:9", "hp: 12"],
    ["another spelling", "    - { name: A, Armor: 1 }\n", "armour=2", "Armor: 1", "Armor: 2"],
    ["a dotted key", "    - name: A\n      Skills.Melee: 5\n", "skills.melee=10", ": 5", ": 10"],
    [
      "beside a dotted key",
      "    - name: A\n      Skills.Melee: 5\n",
      "skills.ranged=9",
      ": 5\n",
      ": 5\n      Skills: { ranged: 9 }\n",
    ],
    ["a new key", "    - name: A # me\n      policy:\n        - attack\n", "hp=3", "# me\n", "# me\n      hp: 3\n"],
    ["a new key in braces", "    - { name: A } # me\n", "skills.melee=5", "A }", "A, skills: { melee: 5 } }"],
    ["braces over lines", "    - {\n      name: A # me\n      }\n", "hp=3", "A # me", "A, # me\n      hp: 3"],
    [
      "an empty section",
      "    - name: A\n      skills: # none yet\n",
      "skills.melee=5",
      "skills:",
      "skills: { melee: 5 }",
    ],
    ["a mapping by name", "    A:\n      hp: 9\n", "hp=12", "9", "12"],
    ["a name alone", "    A:\n", "hp=12", "A:", "A: { hp: 12 }"],
    ["a side of one", "    name: A\n    hp: 9\n", "hp=12", "9", "12"],
    ["a pair in brackets", "    [name: A]\n", "hp=12", "name: A", "{ name: A, hp: 12 }"],
    [
      "one of a list",
      "    - name: A\n      weapons:\n        - axe # old\n        - Bow # far\n",
      "weapons=[sword, bow]",
      "axe",
      "sword",
    ],
    [
      "one more in a list",
      "    - name: A\n      weapons:\n      - axe # old\n",
      "weapons=[axe, bow]",
      "# old\n",
      "# old\n      - bow\n",
    ],
    ["one fewer in a list", "    - { name: A, weapons: [ axe,bow , sword ] }\n", "weapons=[axe, sword]", "bow , ", ""],
    ["a list of one", "    - { name: A, weapons: axe }\n", "weapons=[axe, bow]", "axe", "[axe, bow]"],
  ])("%s", async (_, side, setting, before, after) => {
    const [key, value] = setting.split("=");
    expect(await edited(fight(side), set(`sides.a.A.${key}`, value))).toBe(fight(side.replace(before, after)));
  });

  test("sides as a list, names with dots, and a file of JSON", async () => {
    const listed = "---\nSystem: ide4\nSides:\n  - 007: [{ name: Sir A. B., hp: 9 }]\n  - b: { name: B }\n...\n";
    expect(await edited(listed, set("sides.007.Sir A. B..hp", "3"))).toBe(listed.replace("9", "3"));
    const json = JSON.stringify({ system: "ide4", sides: { a: [{ name: "A" }], b: [{ name: "B" }] } }, null, 2);
    expect(await edited(json, set("seed", "4"))).toBe(json.replace(/\}\n\}$/, "},\n  seed: 4\n}"));
  });

  test("a list that a preset replaces stays as a comment, and comes back as it was", async () => {
    const text = fight("    - name: A\n      policy: # mine\n        - rest # first\n        - { do: attack }\n");
    const [policy, original] = ["sides.a.A.policy", filesOf(text)];
    const preset = await edited(text, set(policy, "aggressive"), set("seed", "2"));
    expect(preset).toContain("policy: aggressive # mine\n        # - rest # first\n        # - { do: attack }\n");
    const edit = set(policy, "[rest, { do: attack }]");
    const { files } = await applyEdit({ files: filesOf(preset), edit, earlier: [original] });
    expect(files[0].text).toBe(await edited(text, set("seed", "2")));
  });

  test("a value that goes back to its default leaves no key behind", async () => {
    const earlier = [filesOf(DUEL)];
    const changed = await edited(DUEL, set(MELEE, "30"), set("rules.stamina.rest", "3"));
    expect(changed).toContain("trials: 500\nrules:\n  stamina: { rest: 3 }\nsides:");
    const { files } = await applyEdit({ files: filesOf(changed), edit: set("rules.stamina.rest", "2"), earlier });
    expect(files[0].text).toBe(DUEL.replace("20 } #", "30 } #"));
    expect(await edited(DUEL, { kind: "unset", path: "sides.spear.Spearman.armour" })).toBe(
      DUEL.replace("      armour: 1\n", ""),
    );
  });

  test("part of a later built-in entry is marked, so that it does not replace the whole", async () => {
    expect(await edited(DUEL, set("rules.checks.order.difficulty", "7"))).toContain(
      "rules:\n  checks:\n    order: { difficulty: 7, built_in: true }\n",
    );
  });

  test("a value that would stop the play is refused", async () => {
    await expect(edited(DUEL, set("sides.spear.Spearman.hp", "0"))).rejects.toThrow("hp must be at least 1");
    await expect(edited(DUEL, { kind: "unset", path: "max_rounds" })).rejects.toThrow("a default");
  });
});

describe("what is shared changes only in the place that is named", () => {
  const twins = fight("    - &base\n      name: A # first\n      hp: 9\n    - <<: *base\n      name: C\n");
  const aliased = fight(
    "    - { name: A, skills: &s { melee: 5 }, hp: &h 9 }\n    - { name: C, skills: *s, hp: *h }\n",
  );

  test.each([
    ["one that merges", twins, "C.hp=3", ["name: C\n", "name: C\n      hp: 3\n"]],
    ["one that is merged", twins, "A.hp=3", ["hp: 9", "hp: 3"], ["name: C\n", "name: C\n      hp: 9\n"]],
    [
      "a new key of one that is merged",
      twins,
      "A.count=2",
      [
        "&base\n      name: A # first\n      hp: 9",
        "<<: &base\n        name: A # first\n        hp: 9\n      count: 2",
      ],
    ],
    ["an alias", aliased, "C.skills.melee=7", ["*s", "{ <<: *s, melee: 7 }"]],
    ["an anchor", aliased, "A.skills.melee=7", ["melee: 5", "melee: 7"], ["*s", "{ <<: *s, melee: 5 }"]],
    ["an aliased number", aliased, "C.hp=3", ["*h", "3"]],
    ["an anchored number", aliased, "A.hp=3", ["&h 9", "3"], ["*h", "9"]],
  ] as [string, string, string, ...[string, string][]][])("%s", async (_, text, setting, ...changes) => {
    const [path, value] = setting.split("=");
    const expected = changes.reduce((result, [before, after]) => result.replace(before, after), text);
    expect(await edited(text, set(`sides.a.${path}`, value))).toBe(expected);
  });

  test("a library's value, and a bestiary's, is overridden in the scenario", async () => {
    const text = fight("    - guard # bare\n", "library: folk.yaml\n");
    const files = filesOf(text, { "folk.yaml": "guard: { hp: 9, skills: { melee: 5 } }" });
    const { files: after } = await applyEdit({ files, edit: set("sides.a.guard.skills.melee", "7") });
    expect(after).toEqual([
      { ...files[0], text: text.replace("guard", "{ from: guard, skills: { melee: 7 } }") },
      files[1],
    ]);
    const monsters = "system: becmi\nsides: { a: goblin, b: [orc] }";
    expect(await edited(monsters, set("sides.a.goblin.ac", "2"), set("sides.b.orc.from", "ogre"))).toBe(
      "system: becmi\nsides: { a: { from: goblin, ac: 2 }, b: [{ from: ogre, name: orc }] }",
    );
  });

  test.each([
    ["rules: house.yaml # ours\n", "rules: [house.yaml, { stamina: { rest: 5 } }] # ours\n"],
    ["rules:\n  - house.yaml\n", "rules:\n  - house.yaml\n  - { stamina: { rest: 5 } }\n"],
    ["rules: [house.yaml, stamina.rest: 1]\n", "rules: [house.yaml, { stamina.rest: 5 }]\n"],
    [
      "rules:\n  - stamina.rest: 1\n  - house.yaml\n",
      "rules:\n  - stamina.rest: 1\n  - house.yaml\n  - { stamina: { rest: 5 } }\n",
    ],
    ["rules:\n  # stamina: { rest: 1 }\n", "rules: { stamina: { rest: 5 } }\n  # stamina: { rest: 1 }\n"],
  ])("a rule is set above its rule file: %j", async (before, after) => {
    const files = filesOf(fight("    - name: A\n", before), { "house.yaml": "stamina: { rest: 3 }" });
    expect(await edited(files, set("rules.stamina.rest", "5"))).toBe(fight("    - name: A\n", after));
  });
});
