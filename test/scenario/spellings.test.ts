import { describe, expect, it } from "vitest";
import { toYaml } from "../../src/scenario/write.js";
import { listMetrics } from "../../src/simulate/plan.js";
import { blockDuel, duel, encounter, read, roster } from "./support.js";

const CLEAN = duel(
  "hp: 12, weapons: [spear], policy: [{ when: stamina == 0, do: rest }, attack]",
  "name: Spear at close quarters\ndistance: close",
);

describe("a file as it is saved", () => {
  it.each<[string, (text: string) => string]>([
    ["a BOM", (text) => `\ufeff${text}`],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["CR alone", (text) => text.replaceAll("\n", "\r")],
    ["no last line break", (text) => text.trimEnd()],
    ["spaces and tabs at the ends of lines", (text) => text.replaceAll("\n", " \t\n")],
    ["a leading ---", (text) => `---\n${text}`],
    ["a directive for YAML 1.1", (text) => `%YAML 1.1\n---\n${text.replace("hp: 12", "<<: { hp: 12 }")}`],
    ["a trailing ---", (text) => `${text}---\n`],
    ["a trailing ...", (text) => `%YAML 1.2\n---\n${text}...\n`],
    ["everything indented", (text) => text.replace(/^/gm, "    ")],
    ["no-break spaces", (text) => text.replaceAll(" ", "\u00a0")],
    ["zero-width spaces", (text) => text.replace("spear", "spear\u200b")],
    ["curly quotes", (text) => text.replace("Ann", "“Ann”").replace("stamina == 0", "‘stamina == 0’")],
    ["a tab after a colon", (text) => text.replace("distance: ", "distance:\t")],
    ["no space after a colon inside braces", (text) => text.replace("hp: 12", "hp:12").replace("do: rest", "do:rest")],
    ["no space before a bracket", (text) => text.replace("weapons: [spear]", "weapons:[spear]")],
  ])("reads the same with %s", async (_, change) => {
    expect(await read(change(CLEAN))).toEqual(await read(CLEAN));
  });

  it("takes JSON", async () => {
    const sides = { red: [{ name: "Ann", hp: 12 }], blue: [{ name: "Bob", weapons: ["sword"] }] };
    expect(await read(JSON.stringify({ system: "ide4", sides }, null, "\t"))).toEqual(await read(duel("hp: 12")));
  });

  it.each([
    ["бои/Копьё.yml", "Копьё"],
    ["C:\\fights\\v1.2.YAML", "v1.2"],
  ])("names %s after its file", async (file, name) => {
    expect((await read({ [file]: duel() })).name).toBe(name);
  });

  it("treats rule files, libraries and rosters alike", async () => {
    const files = {
      "all.yaml": "system: ide4\nrules: house.yaml\nlibrary: men.yaml\nroster:\n  - from: Guard\n  - name: Bob\n",
      "house.yaml": "stamina:\n  rest: 3\n",
      "men.yaml": "combatants:\n  - name: Guard\n    armour: 2\n",
    };
    const saved = (text: string) =>
      `\ufeff${text.replace(/\w+:/g, (key) => key.toUpperCase()).replaceAll("\n", "\r\n")}`;
    const windows = Object.fromEntries(Object.entries(files).map(([file, text]) => [file, saved(text)]));
    expect(await roster(windows)).toEqual(await roster(files));
  });
});

describe("a value as it is typed", () => {
  it.each([
    ["HP: '12'", "hp: 12"],
    ['hp: " 12 "', "hp: 12"],
    ["hp: 012", "hp: 12"],
    ["hp: 12.0", "hp: 12"],
    ["position: −2", "position: -2"],
    ["armor: +1", "armour: 1"],
    ["shield: Yes, holding: no, alert: ON", "shield: true, holding: false, alert: true"],
    [
      "attributes: { Gross Motor: 40, fine-motor: 30, valor: 20 }",
      "attributes: { gross_motor: 40, fine_motor: 30, valour: 20 }",
    ],
    ["weapons: Throwing Knife", "weapons: [throwing_knife]"],
    ["weapons: 'Sword, dagger'", "weapons: [sword, dagger]"],
    ["target: ' Weakest '", "target: weakest"],
    ["policy: Defensive", "policy: defensive"],
    ["policy: Close In", "policy: [close_in]"],
    ["policy: 'attack, maneuver'", "policy: [attack, manoeuvre]"],
    ["policy: { Do: ATTACK, chance: 7.1% }", "policy: [{ do: attack, chance: 0.071 }]"],
    ["policy: [{ do: rest, chance: .5 }]", "policy: [{ do: rest, chance: 0.5 }]"],
    ["hp: null", ""],
    ["morale: ", ""],
    ["hp: !!int 12", "hp: 12"],
  ])("on a sheet: %s", async (typed, usual) => {
    expect(await read(duel(typed))).toEqual(await read(duel(usual)));
  });

  it.each([
    ["Max Rounds: 12", "max_rounds: 12"],
    ["maxRounds: 12", "max_rounds: 12"],
    ["trials: 1e4", "trials: 10000"],
    ["trials: 10_000", "trials: 10000"],
    ["trials: 10 000", "trials: 10000"],
    ["distance: Б", "distance: close"],
    ["name:\nrules:\nlibrary:\nexpect:\ndescription:", ""],
    ["rules:\n  stamina:\n    # rest: 3", ""],
    ["rules: { Defense: { Ceiling: '5' } }", "rules: { defence: { ceiling: 5 } }"],
    ["rules: { checks: { Maneuver: { difficulty: 2 } } }", "rules: { checks: { manoeuvre: { difficulty: 2 } } }"],
    ["rules: { subdue: { lethal risk: 45 % } }", "rules: { subdue: { lethal_risk: 0.45 } }"],
    ["rules: { check: { targets: { '3': 80 } } }", "rules: { check: { targets: { 3: 80 } } }"],
    ["rules: { stamina.rest: 3, stamina.cost.rush: 1 }", "rules: { stamina: { rest: 3, cost: { rush: 1 } } }"],
    ["rules.weapons.spear.damage: 4", "rules: { weapons: { spear: { damage: 4 } } }"],
    ["expect: { metric: Win Rate.RED, min: 45% }", "expect: [{ metric: win_rate.red, min: 0.45 }]"],
  ])("at the top: %s", async (typed, usual) => {
    expect(await read(duel("", typed))).toEqual(await read(duel("", usual)));
  });

  it.each([
    ["d6", "1d6"],
    ["1D6 + 2", "1d6+2"],
    ["2к6", "2d6"],
    ["1d6+-1", "1d6-1"],
    ["1d8+1d6", "1d8+1d6"],
    ["d%", "1d100"],
    ["'4'", 4],
  ])("dice: %s", async (typed, usual) => {
    const { rules } = await read(duel("", `rules: { weapons: { sword: { damage: ${typed} } } }`));
    expect(rules).toMatchObject({ weapons: { sword: { damage: usual } } });
  });

  it("takes a side as one combatant, as a mapping by name, or as an item of a list", async () => {
    const usual = await read(duel("hp: 9"));
    const blue = "blue: [{ name: Bob, weapons: [sword] }]";
    expect(await read(`system: IDE4\nsides: { red: { name: Ann, hp: 9 }, ${blue} }`)).toEqual(usual);
    expect(await read(`system: IDE 4\nsides: { red: { Ann: { hp: 9 } }, ${blue} }`)).toEqual(usual);
    expect(await read(`system: ide4\nsides:\n  - red: [{ name: Ann, hp: 9 }]\n  - ${blue}`)).toEqual(usual);
  });

  it("reads a BECMI stat block", async () => {
    const typed = await read(encounter("{ name: Orc, HD: '1', AC: 6, THAC0: 19, attacks: D6 }"));
    expect(typed).toEqual(await read(encounter("{ name: Orc, hd: 1, ac: 6, thac0: 19, attacks: [1d6] }")));
  });
});

describe("anchors", () => {
  it("follows aliases and merges, and a written key wins in any spelling", async () => {
    const top = "x-a: &a { Armor: 1, hp: 5 }\n.b: &b { hp: 7, weapons: &arms [spear] }";
    const merged = await read(duel("armour: 2, <<: [*a, *b]", top));
    expect(merged).toEqual(await read(duel("armour: 2, hp: 5, weapons: [spear]")));
  });

  it("sets only the place that is named", async () => {
    const text = duel("skills: &s { melee: 10 }").replace("name: Bob", "name: Bob, skills: *s");
    const { sides } = await read(text, { set: ["sides.red.Ann.skills.melee=30"] });
    expect(sides.map(({ combatants }) => combatants[0])).toMatchObject([
      { skills: { melee: 30 } },
      { skills: { melee: 10 } },
    ]);
  });
});

describe("names", () => {
  const NAMES = [
    "007",
    "1",
    "constructor",
    "__proto__",
    "Sir A. B.",
    "<b>",
    "=SUM(1)",
    "Копейщик",
    "no",
    "null",
    "1e3",
    "a=b",
  ];

  it.each(NAMES)("keeps %s as typed, for a side and a combatant", async (name) => {
    const text = `system: ide4\nsides:\n  z:\n    - name: Z\n  ${name}:\n    - name: ${name}\nexpect:\n  - metric: down_rate.${name}\n    max: 1\n`;
    const scenario = await read(text, { set: [`sides.${name}.${name}.hp=3`] });
    expect(scenario.sides[1]).toEqual({ name, combatants: [{ name, hp: 3 }] });
    expect(listMetrics(scenario).map((metric) => metric.name)).toContain(`win_rate.${name}`);
    expect(await read(toYaml(scenario))).toEqual(scenario);
  });

  it.each(["constructor", "__proto__", "007", "копьё"])("takes %s for a new weapon", async (name) => {
    const weapon = `rules: { weapons: { ${name}: { damage: d6, comfortable: [long] } } }`;
    const scenario = await read(duel(`weapons: [${name}]`, weapon), { set: [`rules.weapons.${name}.damage=2d6`] });
    expect(Object.getOwnPropertyDescriptor(scenario.rules.weapons, name)?.value.damage).toBe("2d6");
    expect(await read(toYaml(scenario))).toEqual(scenario);
  });

  it("keeps a condition that is folded over lines", async () => {
    const { sides } = await read(blockDuel("policy:", "  - do: rest", "    when: hp < 3", "      and stamina == 0"));
    expect(sides[0].combatants[0].policy).toEqual([{ do: "rest", when: "hp < 3 and stamina == 0" }]);
  });
});
