import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { formatSetting, parseSetting, parseVary, withSettings } from "../../src/scenario/settings.js";
import { describePath, inputDifferences, listValues } from "../../src/scenario/values.js";
import { toYaml } from "../../src/scenario/write.js";
import { duel, encounter, problemsOf, read } from "./support.js";

const SHEET = "weapons: [spear, dagger], policy: [{ when: stamina == 0, do: rest }, attack]";
const TEXT = duel(SHEET);
const messageOf = async (attempt: () => unknown) =>
  (await problemsOf(attempt)).map(({ message }) => message).join("\n");

describe("--set", () => {
  it.each([
    ["distance=Clinch", duel(SHEET, "distance: clinch")],
    [" Max Rounds = 12 ", duel(SHEET, "max_rounds: 12")],
    ["name=Round two: [the rematch]", duel(SHEET, "name: 'Round two: [the rematch]'")],
    ["rules.stamina.cost.rush=3", duel(SHEET, "rules: { stamina: { cost: { rush: 3 } } }")],
    ["rules.stamina={ rest: 3 }", duel(SHEET, "rules: { stamina: { rest: 3 } }")],
    ["rules.subdue.lethal_risk=45%", duel(SHEET, "rules: { subdue: { lethal_risk: 0.45 } }")],
    ["rules.check.targets.3=80", duel(SHEET, "rules: { check: { targets: { 3: 80 } } }")],
    ["rules.weapons.spear.long=null", duel(SHEET, "rules: { weapons: { spear: { long: null } } }")],
    ["rules.stamina.endurance_steps.1=70", duel(SHEET, "rules: { stamina: { endurance_steps: [30, 70] } }")],
    ["rules.stamina.endurance_steps=20,40", duel(SHEET, "rules: { stamina: { endurance_steps: [20, 40] } }")],
    ["rules.lenses.dodge.tragedy.hp=-1", duel(SHEET, "rules: { lenses: { dodge: { tragedy: { hp: -1 } } } }")],
    ["sides.red.Ann.hp=9", duel(`${SHEET}, hp: 9`)],
    ["SIDES.Red.ann.Armor=2", duel(`${SHEET}, armour: 2`)],
    ["sides.red.Ann.skills.ranged=20", duel(`${SHEET}, skills: { ranged: 20 }`)],
    ["sides.red.Ann.weapons=axe", TEXT.replace("spear, dagger", "axe")],
    ["sides.red.Ann.weapons=axe,knife", TEXT.replace("spear, dagger", "axe, knife")],
    ["sides.red.Ann.weapons.1=knife", TEXT.replace("dagger", "knife")],
    ["sides.red.Ann.policy[0].when=hp <= 3", TEXT.replace("stamina == 0", "hp <= 3")],
    ["sides.red.Ann.policy.1.chance=0.5", TEXT.replace("attack", "{ do: attack, chance: 0.5 }")],
    ["sides.blue.Bob.policy=coward", TEXT.replace("Bob", "Bob, policy: coward")],
    ["sides.blue.Bob.policy=[rest, {do: attack}]", TEXT.replace("Bob", "Bob, policy: [rest, { do: attack }]")],
  ])("%s is the same as writing it", async (text, written) => {
    const [base, wanted] = [await read(TEXT), await read(written)];
    expect(await read(TEXT, { set: [text] })).toEqual(wanted);
    const setting = parseSetting(text, base);
    expect(withSettings(base, [setting])).toEqual(wanted);
    expect(parseSetting(formatSetting(setting), base)).toEqual(setting);
    expect(base).toEqual(await read(TEXT));
  });

  it("adds a weapon that something carries", async () => {
    const set = [
      "sides.red.Ann.weapons=Long Pike",
      "rules.weapons.long pike.damage=2d6",
      "rules.weapons.long_pike.comfortable=long",
    ];
    const written = duel(
      "weapons: [long_pike]",
      "rules: { weapons: { long_pike: { damage: 2d6, comfortable: [long] } } }",
    );
    expect(await read(duel(), { set })).toEqual(await read(written));
  });

  it("changes one item of a list that the bestiary gave", async () => {
    const { sides } = await read(encounter("{ from: troll }"), { set: ["sides.foes.troll.attacks.2=2d10"] });
    expect(sides[1].combatants[0]).toMatchObject({ attacks: [expect.anything(), expect.anything(), "2d10"] });
  });

  it("removes a sheet's own value, but not the bestiary's", async () => {
    const set = ["sides.foes.goblin.morale=null"];
    expect(await read(encounter("{ from: goblin, morale: 9 }"), { set })).toEqual(await read(encounter("goblin")));
    expect(await messageOf(() => read(encounter("goblin"), { set }))).toMatch(/cannot remove the morale/);
  });

  it("tells apart names that start alike", async () => {
    const text = duel().replace("- { name: Ann,  }", "- { name: A }\n    - { name: A.hp }\n    - { name: a }");
    const { sides } = await read(text, { set: ["sides.red.A.hp=1", "sides.red.A.hp.hp=2", "sides.red.a.hp=3"] });
    expect(sides[0].combatants).toMatchObject([{ hp: 1 }, { hp: 2 }, { hp: 3 }]);
  });

  it.each([
    ["rules.stamina.cots.rush=1", /^--set rules.stamina.cots.rush=1: .*Did you mean "rules.stamina.cost.rush"/],
    ["stamina.cost.rush=1", /Did you mean "rules.stamina.cost.rush"/],
    ["Ann.hp=1", /Did you mean "sides.red.Ann.hp"/],
    ["sides.blue.Ann.hp=1", /Bob|sides.red.Ann.hp/],
    ["rules.weapons.sper.damage=1d6", /Did you mean "rules.weapons.spear.damage"/],
    ["rules.weapons.zzz.damage=1d6", /unknown name "zzz"/],
    ["rules.weapons.dodge.damage=1d6", /unknown name "dodge"|needs|distance/],
    ["sides.red.Ann.skills.mele=5", /Did you mean "sides.red.Ann.skills.melee"/],
    ["sides.red.Ann.weapons.2=axe", /Choose from 0, 1/],
    ["sides.red.Ann.hp.max=1", /no parts/],
    ["sides.red=1", /is a group/],
    ["__proto__.x=1", /unknown name/],
    ["distance", /then `=`/],
    ["distance=", /no value/],
    ["sides.red.Ann.hp=0", /hp must be at least 1/],
    ["rules.subdue.lethal_risk=0,5", /decimal comma/],
    ["sides.red.Ann.weapons=[sper]", /^--set sides.red.Ann.weapons=\[sper\]: .*"spear"/],
    ["sides.red.Ann.weapons=[spear", /never closed/],
    ["sides.red.Ann.name=Bob", /two combatants/],
    ["sides.red.Ann.count=1000", /limit of 1,000/],
    ["sides.red.Ann.from=Guard", /bestiary/],
    ["rules.weapons.spear=null", /^--set rules.weapons.spear=null: sides.red.Ann.weapons.0: unknown weapon/],
    ["max_rounds=10001", /max_rounds is over the limit of 10,000/],
  ])("refuses %s", async (text, message) => {
    expect(await messageOf(() => read(TEXT, { set: [text] }))).toMatch(message);
  });

  it("checks --seed and --trials", async () => {
    expect(await read(duel("", "seed: 5"), { seed: 0, trials: 7 })).toMatchObject({ seed: 0, trials: 7 });
    expect(await messageOf(() => read(TEXT, { seed: -1, trials: Number.NaN }))).toMatch(/^--seed: .*\n--trials: /);
  });
});

describe("--vary", () => {
  it.each([
    ["rules.stamina.rest=1..4", [1, 2, 3, 4]],
    ["rules.stamina.rest=3 .. 1", [3, 2, 1]],
    ["rules.stamina.rest=1..6:2", [1, 3, 5]],
    ["rules.stamina.rest=1..2,5,2", [1, 2, 5]],
    ["sides.red.Ann.position=-1..1", [-1, 0, 1]],
    ["rules.subdue.lethal_risk=0..1:0.1", [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]],
    ["rules.subdue.lethal_risk=7%..21%:7%", [0.07, 0.14, 0.21]],
    ["distance=Far, long,К", ["far", "long", "clinch"]],
    ["rules.hold.ends_turn=yes,no", [true, false]],
    ["rules.weapons.spear.damage=d6,1d8 + 1,4", ["1d6", "1d8+1", 4]],
    ["sides.red.Ann.weapons=axe,[bow, dagger]", [["axe"], ["bow", "dagger"]]],
    ["rules.health.damage=roll,max(roll, 3)", ["roll", "max(roll, 3)"]],
  ])("%s", async (text, values) => {
    expect(parseVary(text, await read(TEXT))).toEqual({ path: text.split("=")[0], values });
  });

  it("takes 10,000 points", async () => {
    expect(parseVary("sides.red.Ann.hp=1..10000", await read(TEXT)).values).toHaveLength(10_000);
  });

  it.each([
    ["sides.red.Ann.hp=1..10001", /limit of 10,000 points/],
    ["sides.red.Ann.hp=1..1e300", /limit of 10,000 points/],
    ["sides.red.Ann.hp=1..6000,6001..12000", /limit of 10,000 points/],
    ["rules.subdue.lethal_risk=0..1:1e-30", /limit of 10,000 points/],
    ["rules.subdue.lethal_risk=0..1:0,25", /decimal point/],
    ["rules.subdue.lethal_risk=0..0.5", /needs its step/],
    ["sides.red.Ann.hp=0..3", /at least 1/],
    ["sides.red.Ann.armour=1-4", /1\.\.4/],
    ["sides.red.Ann.hp=", /list the values/],
    ["sides.red.Ann.hpp=1..2", /^--vary .*Did you mean "sides.red.Ann.hp"/],
    ["rules.weapons.sper.damage=1..2", /Did you mean "rules.weapons.spear.damage"/],
  ])("refuses %s", async (text, message) => {
    const scenario = await read(TEXT);
    expect(await messageOf(() => parseVary(text, scenario))).toMatch(message);
  });
});

describe("values", () => {
  const references = readdirSync("test/reference").filter((file) => file.endsWith(".yaml"));

  it.each([
    ...references.map((file) => [file, readFileSync(`test/reference/${file}`, "utf8")]),
    ["a bestiary entry", encounter("ghoul")],
  ])("each value of %s can be described, written as a flag and set, and changes nothing", async (_, text) => {
    const scenario = await read(text);
    const settings = Array.from(listValues(scenario), ([path, value]) => ({ path, value }));
    for (const setting of settings) {
      expect(describePath(scenario, setting.path)).toMatchObject(setting);
      expect(parseSetting(formatSetting(setting), scenario)).toEqual(setting);
    }
    const same = withSettings(scenario, settings);
    expect(inputDifferences(scenario, same)).toEqual([]);
    expect(await read(toYaml(scenario))).toEqual(scenario);
  });

  it("lists what differs, defaults included, and not how it was written", async () => {
    const before = await read(duel("armour: 0, policy: [attack, { do: rest, when: hp < 3 }]"));
    const sheet = "hp: 9, policy: [{ do: attack }, { when: hp < 3, do: rest }]";
    const after = await read(duel(sheet, "seed: 2\nrules: { weapons: { spear: { long: null } } }"));
    expect(inputDifferences(before, after)).toEqual([
      { path: "sides.red.Ann.hp", before: 16, after: 9 },
      { path: "rules.weapons.spear.long", before: true, after: null },
    ]);
  });

  it("describes a path for a control", async () => {
    const scenario = await read(TEXT);
    const about = (path: string) => describePath(scenario, path);
    expect(about("sides.blue.bob.hp")).toMatchObject({
      keys: ["sides", "blue", 0, "hp"],
      kind: "number",
      min: 1,
      whole: true,
      value: 16,
    });
    expect(about("distance").choices?.toSorted()).toEqual(["clinch", "close", "far", "long"]);
    expect(about("sides.blue.Bob.policy")).toMatchObject({
      kind: "keyword",
      choices: expect.arrayContaining(["coward"]),
    });
    expect(about("sides.red.Ann.weapons")).toMatchObject({ kind: "list", choices: expect.arrayContaining(["axe"]) });
    expect(describePath(await read(encounter("orc")), "sides.party.Hero.spells").choices).toContain("sleep");
    expect(about("rules.stamina.rest").description).toMatch(/assumed/);
  });
});
