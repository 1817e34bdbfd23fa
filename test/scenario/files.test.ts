import { describe, expect, it } from "vitest";
import { isMapping } from "../../src/diagnostics/data.js";
import { pairing } from "../../src/scenario/roster.js";
import { withSettings } from "../../src/scenario/settings.js";
import { toYaml } from "../../src/scenario/write.js";
import { duel, encounter, expectProblems, problemsOf, read, roster } from "./support.js";

describe("rules", () => {
  it("merges mappings, replaces lists and removes with null", async () => {
    const own = "rules: { weapons: { spear: { comfortable: [far], long: null }, axe: null }, stamina: { rest: 2 } }";
    const { rules, ownRules } = await read(duel("", own));
    const weapons = rules.weapons as Record<string, unknown>;
    expect(weapons.spear).toEqual({ damage: "1d8+2", comfortable: ["far"], awkward: ["close"] });
    expect(weapons).not.toHaveProperty("axe");
    expect(ownRules).toEqual(["weapons.spear.comfortable", "weapons.spear.long", "weapons.axe", "stamina.rest"]);
  });

  it("lays files and mappings in order, then --rules, then --set", async () => {
    const costs = (value: number, ...actions: string[]) =>
      `stamina: { cost: { ${actions.map((action) => `${action}: ${value}`).join(", ")} } }`;
    const files = {
      "fights/duel.yaml": duel("", `rules: [../house/a.yaml, { ${costs(3, "hold", "dodge", "parry")} }]`),
      "house/a.yaml": `system: ide4\nname: House\nrules: b.yaml\n${costs(2, "swap", "hold")}`,
      "house/b.yaml": `rules:\n  ${costs(1, "help", "swap")}`,
      "patch.yaml": costs(4, "dodge", "parry"),
    };
    const { rules } = await read(files, { rules: ["patch.yaml"], set: ["rules.stamina.cost.parry=5"] });
    expect(rules).toMatchObject({ stamina: { cost: { help: 1, swap: 2, hold: 3, dodge: 4, parry: 5, rush: 2 } } });
  });

  it("starts afresh after a null", async () => {
    const { rules } = await read(
      duel("", "rules: [{ weapons: { spear: null } }, { weapons: { spear: { damage: 3, awkward: [far] } } }]"),
    );
    expect((rules.weapons as Record<string, unknown>).spear).toEqual({ damage: 3, awkward: ["far"] });
  });

  it("takes a new name close to an old one if it is used, defined in full or numbered", async () => {
    const conditions =
      "conditions: { drone: { turns: 1 }, meld: { turns: 1, own_checks: 1, flanked: true }, held2: { turns: 1 } }";
    const { ownRules } = await read(duel("policy: [{ when: target.drone, do: rest }]", `rules: { ${conditions} }`));
    expect(ownRules).toContain("conditions.drone.turns");
  });

  it.each([duel(), encounter("ghoul")])("takes or refuses removing any one entry of a catalogue", async (text) => {
    const scenario = await read(text);
    const sections = Object.entries(scenario.rules).filter(([, section]) => isMapping(section));
    const paths = sections.flatMap(([key, section]) =>
      Object.keys(section as object).map((name) => `rules.${key}.${name}`),
    );
    const refused = [];
    for (const path of paths)
      refused.push(...(await problemsOf(() => withSettings(scenario, [{ path, value: null }]))));
    expect(refused.map(({ message }) => message)).toContainEqual(
      expect.stringMatching(/^rules.weapons.unarmed=null: /),
    );
  });

  it("leaves the defaults as they were", async () => {
    const before = structuredClone(await read(duel()));
    await read(duel("", "rules: { weapons: { sword: { damage: 1 } } }"), { set: ["rules.stamina.rest=5"] });
    expect(await read(duel())).toEqual(before);
  });

  it("places problems in the file that has them", () => {
    const house = "‸stamna: { rest: 1 }\nhealth:\n  damage: roll - ‸target.armur\n";
    return expectProblems({ "duel.yaml": duel("hp: ‸0", "rules: house.yaml"), "house.yaml": house }, [
      /hp/,
      /stamina/,
      /armour/,
    ]);
  });

  it.each<[string, Record<string, string>, RegExp]>([
    ["a missing file", { "duel.yaml": duel("weapons: [pike]", "rules: ‸gone.yaml") }, /gone.yaml/],
    ["an empty file", { "duel.yaml": duel("", "rules: a.yaml"), "a.yaml": "‸" }, /empty/],
    ["a tab", { "duel.yaml": duel("", "rules: a.yaml"), "a.yaml": "stamina:\n‸\trest: 1" }, /tab/],
    ["another game's file", { "duel.yaml": duel("", "rules: a.yaml"), "a.yaml": "system: ‸becmi\ndeath: {}" }, /becmi/],
    ["a scenario", { "duel.yaml": duel("", "rules: a.yaml"), "a.yaml": "system: ide4\n‸sides: {}" }, /key "sides"/],
    [
      "a cycle",
      { "duel.yaml": duel("", "rules: a.yaml"), "a.yaml": "rules: b.yaml", "b.yaml": "rules: ‸./a.yaml" },
      /cycle: a.yaml → b.yaml → a.yaml/,
    ],
  ])("refuses %s", (_, files, message) => expectProblems(files, [message]));

  it("names the flag of a missing --rules file", async () => {
    const [problem] = await problemsOf(() => read(duel(), { rules: ["gone.yaml"] }));
    expect(problem.message).toMatch(/^--rules: .*gone.yaml/);
  });
});

describe("libraries", () => {
  const GUARD = "hp: 20, skills: { melee: 10, shield: 5 }, weapons: [spear, dagger], policy: careful";
  const POLICIES = "policies:\n  Careful: [{ when: hp < 5, do: rest }, attack]";
  const withLibrary = (library: string, sheet = "from: Guard") => ({
    "duel.yaml": duel(sheet, "library: men.yaml"),
    "men.yaml": library,
  });

  it("lays a combatant over all that it extends", async () => {
    const library = `combatants:\n  - { name: Guard, ${GUARD} }\n  - { name: Captain, from: guard, skills: { melee: 30 } }\n${POLICIES}`;
    const scenario = await read(withLibrary(library, "from: Captain, weapons: [axe], hp: null"));
    const policy = [{ when: "hp < 5", do: "rest" }, "attack"];
    expect(scenario.sides[0].combatants).toEqual([
      { name: "Ann", skills: { melee: 30, shield: 5 }, weapons: ["axe"], policy },
    ]);
    expect(await read(toYaml(scenario))).toEqual(scenario);
  });

  it.each([
    "combatants:\n  Guard: { hp: 20 }",
    "Combatants: { name: Guard, hp: 20 }",
    "- { name: Guard, hp: 20 }",
    "Guard: { hp: 20 }",
  ])("takes %j", async (library) => {
    expect(await read(withLibrary(library))).toEqual(await read(duel("hp: 20")));
  });

  it("offers its policies to --set", async () => {
    const { sides } = await read(withLibrary(POLICIES, ""), { set: ["sides.red.Ann.policy=careful"] });
    expect(sides[0].combatants[0].policy).toHaveLength(2);
  });

  it("takes one library through two others", async () => {
    const files = {
      "duel.yaml": duel("from: Guard", "library: [a.yaml, b.yaml]"),
      "c.yaml": "combatants: { Guard: { hp: 20 } }",
    };
    expect(await read({ ...files, "a.yaml": "library: c.yaml", "b.yaml": "library: c.yaml" })).toEqual(
      await read(duel("hp: 20")),
    );
  });

  it("ends in the bestiary, and names an entry after what it extends", async () => {
    const foes = async (entry: string, top?: string) => (await read(encounter(entry, top))).sides[1].combatants;
    expect(await foes("{ from: goblin, count: 6 }")).toEqual([{ name: "goblin", from: "goblin", count: 6 }]);
    expect(await foes("Goblin")).toEqual([{ name: "Goblin", from: "goblin" }]);
    const library = "library: { combatants: { Goblin: { from: goblin, hp: 7 } } }";
    expect(await foes("{ from: goblin }", library)).toEqual([{ name: "Goblin", from: "goblin", hp: 7 }]);
    const bestiary = "rules: { bestiary: { Cave Rat: { hd: 1, ac: 7, attacks: [1d3] } } }";
    expect(await foes("{ from: cave rat }", bestiary)).toEqual([{ name: "cave rat", from: "cave_rat" }]);
  });

  it.each<[string, Record<string, string>, RegExp]>([
    ["an inherited mistake", withLibrary("combatants: { Guard: { weapons: [‸sper] } }"), /"spear"/],
    ["a mistake in an unused entry", withLibrary("combatants: { Guard: {}, Cook: { hp: ‸0 } }"), /hp/],
    ["a mistake in a policy", withLibrary("policies: { mad: [{ when: ‸foo, do: rest }] }", "policy: mad"), /foo/],
    ["an unknown entry", withLibrary("combatants: { Guard: {} }", "from: ‸Gaurd"), /Did you mean "Guard"/],
    ["an unknown policy", withLibrary(POLICIES, "policy: ‸carefull"), /Did you mean "careful"/],
    ["a cycle", withLibrary("combatants: { Guard: { from: Cook }, Cook: { from: ‸Guard } }"), /Guard → Cook → Guard/],
    ["an entry that extends itself", withLibrary("combatants: { Guard: { from: ‸Guard } }"), /cycle/],
    ["one name twice", withLibrary("combatants: [{ name: Guard }, ‸{ name: Guard }]"), /already have/],
    ["a cycle of files", withLibrary("library: ‸men.yaml"), /cycle/],
  ])("places %s", (_, files, message) => expectProblems(files, [message]));
});

describe("rosters", () => {
  const BUILDS = "system: ide4\ndistance: close\nroster:\n  - { name: A, hp: 5 }\n  - { name: B }\n  - { name: C }\n";

  it("pairs any two, with settings of the fight or of a build", async () => {
    const builds = await roster(BUILDS, { set: ["roster.C.hp=9"], trials: 50 });
    const settings = [
      { path: "distance", value: "far" },
      { path: "roster.A.hp", value: 6 },
    ];
    expect(pairing(builds, 2, 0, settings)).toMatchObject({
      trials: 50,
      field: { distance: "far" },
      sides: [
        { name: "row", combatants: [{ name: "C", hp: 9 }] },
        { name: "column", combatants: [{ name: "A", hp: 6 }] },
      ],
    });
    expect(await roster(toYaml(builds))).toEqual(builds);
  });

  it("gives a mirror match two names", async () => {
    const { sides } = pairing(await roster(BUILDS), 1, 1);
    expect(sides.map(({ combatants }) => combatants[0].name)).toEqual(["B", "B (mirror)"]);
  });

  it("refuses a single fight, and a roster of one", async () => {
    await expectProblems(duel().replace("sides", "‸sides"), [/`roster`/], roster);
    await expectProblems("system: ide4\n‸roster: [{ name: A }]", [/at least two/], roster);
  });
});
