import { describe, expect, it } from "vitest";
import { importPrinted } from "../../src/scenario/import.js";
import { memorySource } from "../../src/scenario/memory-source.js";
import { readScenario } from "../../src/scenario/read.js";
import { run } from "../../src/simulate/run.js";

const HERO = "{ name: Hero, class: fighter, level: 3, hp: 14, armour: plate, shield: true, weapons: [sword] }";

/** `sheet` is one combatant, in flow or on lines of its own. */
function read(sheet: string, files = {}, keys = "") {
  const library = Object.keys(files).length > 0 ? `library: [${Object.keys(files)}]\n` : "";
  const them = sheet.replaceAll("\n", "\n      ");
  const text = `system: becmi\ntrials: 200\ndistance: 40\nsides:\n  us: [${HERO}]\n  them:\n    - ${them}\n${library}${keys}`;
  return readScenario("fight.yaml", memorySource({ ...files, "fight.yaml": text }));
}
const play = async (sheet: string, files = {}) => run(await read(sheet, files));
const sheetOf = async (sheet: string, files = {}, keys = "") => (await read(sheet, files, keys)).sides[1].combatants[0];
const said = ({ warnings }) => warnings.map(({ kind, message }) => `${kind}: ${message}`);

const TABLE = `Name;AC;Hit Dice;HP (Avg);THAC0;Move;Attack;Damage;Save As;Morale;Special
Cave cat;6;3 + 2;14;16;150 (50);2 Claws / 1 Bite;1d3 / 1d3 / 1d6;F2;8;
Marsh wasp, Large;7;1/2 *;2;19;Move 30 (10) / Fly 150 (50);1 Sting;1d3 + Poison;Normal man;7 or 9;
Pit ape;5;4*;16;16;120(40);2 Fists;1d6;Dwarf 4;9;Howls to stun
Smudge;5;lots;16;16;120(40);1 Bite;1d6;F1;9;
Odd dice;5;1;4;19;120(40);1 Bite;3-16;F1;9;
`;
const CSV = { "monsters.csv": TABLE };
const GUARDS = "Tomb guards (3): AC 4; HD 2+1; hp 12, 9, 7; MV 60' (20'); #AT 1; D 2-7; Save F2; ML 12; AL C";
const BEAST =
  "AC 6 [13], HD 3* (13hp), Att 2 × claw (1d4), 1 × bite (1d8), THAC0 17 [+2], MV 120' (40'), SV D12 W13 P14 B15 S16 (2), ML 8";

describe("a printed monster fights as its written sheet does", () => {
  it.each([
    ["from: Cave cat", "ac: 6, hd: 3+2, hp: 14, speed: 50, attacks: [1d3, 1d3, 1d6], save_as: F2, morale: 8"],
    [
      'from: "marsh wasp, large"',
      "ac: 7, hd: 1/2, hp: 2, speed: 10, attacks: [{ damage: 1d3, on_hit: poison }], save_as: NM, morale: 7",
    ],
    ["from: Pit ape", "ac: 5, hd: 4, hp: 16, speed: 40, attacks: [1d6, 1d6], save_as: D4, morale: 9"],
    [`stat_line: "${GUARDS}"`, "ac: 4, hd: 2+1, hp: [12, 9, 7], speed: 20, attacks: [1d6+1], morale: 12"],
    [`stat_line: "${BEAST}"`, "ac: 6, hd: 3, hp: 13, speed: 40, attacks: [1d4, 1d4, 1d8], morale: 8"],
    [
      'AC: "6 [13]", Hit Dice: 2, MV: 90 (30), "#AT": 2, Dmg: 1-4, ML: 8, AL: C',
      "ac: 6, hd: 2, speed: 30, attacks: [1d4, 1d4], morale: 8",
    ],
    ["aac: 14, hd: 2, Attacks: 1, Damage: by weapon +1", "ac: 5, hd: 2, weapon_damage: 1"],
  ])("%s", async (printed, written) => {
    const [a, b] = await Promise.all([printed, written].map((keys) => play(`{ name: M, ${keys} }`, CSV)));
    expect(a.metrics).toEqual(b.metrics);
  });
});

describe("nothing is dropped in silence", () => {
  it("a special and a star are warned of, and so is a choice", async () => {
    expect(said(await play("Cave cat", CSV))).toEqual([]);
    expect(said(await play("Pit ape", CSV))).toEqual([
      "not_played: Not played for Pit ape: Howls to stun; a star on its Hit Dice.",
    ]);
    expect(said(await play('"Marsh wasp, Large"', CSV))).toContain(
      'input: Marsh wasp, Large: Morale "7 or 9" is read as morale 7.',
    );
    expect(said(await play("{ name: M, hd: 2* }"))).toEqual([expect.stringMatching(/^not_played: .*stars/)]);
  });

  it.each([
    ["name: M\nstat_line: AC 5; HD 1; #AT 2; D 1-6", "8:30"],
    ["name: M\nstat_line: AC 5; HD 1;\n  D 1-6; # AT 2", "9:16"],
    ["name: M\nHD: 1\n#AT: 2\nDamage: 1-6", "9:7"],
  ])("a line that YAML has cut is refused: %j", async (sheet, place) => {
    await expect(read(sheet)).rejects.toThrow(new RegExp(`^fight.yaml:${place}: YAML takes "# ?AT".*comment[^\\n]*$`));
  });

  it.each([
    [
      "Zombies",
      { tags: ["undead", "enchanted"], turned_as: 2, not_played: [expect.stringContaining("initiative: last")] },
    ],
    ["Marsh ghoul", { tags: ["undead"], notes: ["It is played as undead, by its name."] }],
    ["Vampire bat", { notes: [expect.stringContaining("played as living")] }],
    [
      "Wight*",
      { turned_as: 4, hit_only_by: ["silver", "magic"], not_played: [expect.stringContaining("energy_drain")] },
    ],
    ["Giant, Frost", { not_played: ["what the bestiary's frost_giant also has (immune: cold)"] }],
  ])("what a name such as %s says is played, or warned of", async (name, keys) => {
    const line = "AC 5; HD 2; MV 90 (30); D 1-6; ML 8";
    expect(
      await sheetOf(`"${name.replace("*", "")}"`, { "m.csv": `Name;AC;HD;MV;D;ML\n${name};5;2;90 (30);1-6;8` }),
    ).toMatchObject(keys);
    expect(await sheetOf(`{ name: "${name}", stat_line: "${line}" }`)).toMatchObject(keys);
  });

  it.each([
    ["Energy drain", "energy_drain"],
    ["1d8 + energy drain (2 levels)", "double_energy_drain"],
    ["1d3 + blood sucking", "attaches"],
  ])("the damage %s carries %s", async (damage, on_hit) => {
    const sheet = await sheetOf(`{ name: M, hd: 2**, Damage: ${damage}, Special: Stench }`);
    expect([sheet.attacks[0].on_hit, sheet.traits, sheet.not_played]).toEqual([on_hit, ["stench"], undefined]);
  });

  it("a true comment is left alone", async () => {
    expect(await sheetOf(`stat_line: "${GUARDS}" # attacks at dawn`)).toMatchObject({ name: "Tomb guards", count: 3 });
  });
});

describe("the keys of a sheet", () => {
  it("win over its stat line, even over a value that cannot be read", async () => {
    const sheet = await sheetOf(
      `{ name: M, aac: 12, morale: 7, hp: [3, 4], stat_line: "${GUARDS.replace("12; AL", "high; AL")}" }`,
    );
    expect(sheet).toEqual({
      name: "M",
      aac: 12,
      morale: 7,
      hp: [3, 4],
      hd: "2+1",
      speed: 20,
      save_as: "F2",
      attacks: [{ damage: "1d6+1" }],
    });
  });

  it("win over a row, whichever way each gives its AC", async () => {
    const sheet = await sheetOf("{ from: Cave cat, aac: 12, saves: [1, 2, 3, 4, 5] }", CSV);
    expect([sheet.ac, sheet.aac, sheet.save_as]).toEqual([undefined, 12, undefined]);
  });

  it("add to a line's lists, or empty them", async () => {
    const line = 'name: M, stat_line: "AC 5; HD 1*; MV 30 (10); D 1-6; ML 7"';
    expect((await sheetOf(`{ ${line}, not_played: [flies] }`)).not_played).toEqual(["a star on its Hit Dice", "flies"]);
    expect((await sheetOf(`{ ${line}, not_played: [] }`)).not_played).toEqual([]);
  });

  it.each([
    ["ac: 6 [13]", { ac: 6 }],
    ["thac0: 19 [0]", { thac0: 19 }],
    ["hp: 5, 4, 3", { hp: [5, 4, 3] }],
    ["speed: 120' (40')", { speed: 40 }],
    ["saves: F2", { save_as: "F2" }],
    ["Save As: D12 W13 P14 B15 S16", { saves: [12, 13, 14, 15, 16] }],
    ["morale: 8 (10 with king)", { morale: 8, notes: [expect.any(String)] }],
    ["attacks: 1d4/1d4/1d8", { attacks: [{ damage: "1d4" }, { damage: "1d4" }, { damage: "1d8" }] }],
    ["attacks: 2", { attacks: [2] }],
  ])("take %s", async (key, keys) => expect(await sheetOf(`name: M\nhd: 1\n${key}`)).toMatchObject(keys));

  it.each([
    ["hd: 3-8", /"3-8" is a range. Give one number of Hit Dice/],
    ["HD: 3-8*", /is a range/],
    ["hp: 0", /at least 1/],
    ["hp: 1d", /not dice/],
    ["hd: 1\nac: 5 banana", /whole number/],
    ["hd: 1\nMove: 90 (30)\nspeed: 30", /"Move" says again what "speed" does/],
    ["attacks: [1d6]\nDamage: 1d8", /"Damage" says again what "attacks" does/],
    ['stat_line: "AC 5; HD 1; ML often"', /^fight.yaml:8:34: ML "often" cannot be read/],
  ])("refuse %j", (keys, cause) => expect(read(`name: M\n${keys}`)).rejects.toThrow(cause));

  it("know the scenario's own powers", async () => {
    const rules = "rules: { powers: { chill: { effects: [{ damage: 1 }] } } }";
    const sheet = await sheetOf("{ name: M, hd: 1, Damage: 1d4 + chill }", {}, rules);
    expect(sheet.attacks).toEqual([{ damage: "1d4", on_hit: "chill" }]);
  });
});

describe("a CSV library", () => {
  it("has a bad row's file, row and cause only for one who uses it", async () => {
    await expect(read("Smudge", CSV)).rejects.toThrow(/^monsters.csv:5:1: row 5, Smudge: Hit Dice "lots"[^\n]*$/);
    await expect(read("Odd dice", CSV)).rejects.toThrow(/^monsters.csv:6:1: row 6, Odd dice: no usual dice[^\n]*$/);
    await expect(read("Cave car", CSV)).rejects.toThrow(/Did you mean "Cave cat"/);
  });

  it("may share a name with another, until that name is used", async () => {
    const files = { ...CSV, "more.CSV": "\uFEFFName,AC,HD\r\nPit ape,5,2\r\nBat,7,1\r\n" };
    expect(await sheetOf("Bat", files)).toMatchObject({ ac: 7, hd: 1 });
    await expect(read("Pit ape", files)).rejects.toThrow(/^more.CSV:2:1: the libraries already have/);
  });

  it("is extended by a YAML library that names it", async () => {
    const files = { "own.yaml": "library: monsters.csv\ncombatants: { Old cat: { from: Cave cat, hp: 5 } }", ...CSV };
    expect(await sheetOf("Old cat", files)).toMatchObject({ hp: 5, speed: 50 });
  });

  it("needs a header, and a game that prints its monsters", async () => {
    await expect(read("Bat", { "m.csv": "Bat,7,1" })).rejects.toThrow(/^m.csv:1:1: no row names the columns/);
    const files = { "f.yaml": "system: ide4\nlibrary: monsters.csv\nsides: { a: [A], b: [B] }", ...CSV };
    await expect(readScenario("f.yaml", memorySource(files))).rejects.toThrow(/no printed form/);
  });
});

describe("import", () => {
  it.each(["monsters.csv", "pasted.txt"])(
    "gives the same sheets as the table, and lists the rest: %s",
    async (file) => {
      const { yaml, unread, combatants } = await importPrinted({ file, text: TABLE });
      expect(unread.map(({ position }) => position?.line)).toEqual([5, 6]);
      expect(combatants).toHaveLength(3);
      for (const { name } of combatants) {
        expect(await sheetOf(`"${name}"`, { "kept.yaml": yaml })).toEqual(await sheetOf(`"${name}"`, CSV));
      }
    },
  );

  it("reads a text of stat lines, whatever their names", async () => {
    const names = ["<<", "007", "null", "__proto__", "Library", "=SUM(a)"];
    const text = [GUARDS, ...names.map((name) => `${name}: ${BEAST}`)].join("\n\n");
    const { yaml, combatants } = await importPrinted({ file: "module.txt", text });
    expect(combatants.map(({ name }) => name)).toEqual(["Tomb guards", ...names]);
    for (const sheet of combatants) expect(await sheetOf(`"${sheet.name}"`, { "kept.yaml": yaml })).toEqual(sheet);
  });

  it("refuses a file with nothing to read", async () => {
    await expect(importPrinted({ file: "a.txt", text: "Once upon a time" })).rejects.toThrow(/has no monster/);
  });
});
