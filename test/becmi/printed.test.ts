import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fieldOf } from "../../src/systems/becmi/printed/labels.js";
import { readStatLine, readStatLines } from "../../src/systems/becmi/printed/lines.js";
import { readKeys } from "../../src/systems/becmi/printed/monster.js";
import { readTable } from "../../src/systems/becmi/printed/table.js";

const POWERS = {
  onHit: ["paralysis", "poison", "energy_drain", "petrification", "grave_chill"],
  listed: ["regeneration", "fire_breath"],
};
const keys = (typed) => readKeys(Object.entries(typed), POWERS);
const line = (text, given) => readStatLine(text, POWERS, given);
const all = (entries) => entries.map(({ read, ...entry }) => ({ ...entry, ...read() }));
const lines = (...text) => all(readStatLines(text.join("\n"), POWERS));
const table = (...rows) => all(readTable(rows.join("\n"), POWERS));
const brief = (sheet) => sheet.attacks.map((attack) => Object.values(attack).join(":")).join(" ");
const attack = (Attacks, Damage) => keys({ Attacks, Damage });

const CLAW = { name: "claw", damage: "1d3" };
const CAT = { ac: 6, hd: "3+2", hp: 14, thac0: 16, speed: 50, save_as: "F2", morale: 8 };
const CAT_SHEET = { ...CAT, attacks: [CLAW, CLAW, { name: "bite", damage: "1d6" }] };

describe("whole monsters", () => {
  test("three rows of a spreadsheet", () => {
    const [cat, wasp, ape] = table(
      "Name;AC;Hit Dice;HP (Avg);THAC0;Move;Attack;Damage;Save As;Morale;Special",
      "Cave cat;6;3 + 2;14;16;150 (50);2 Claws / 1 Bite;1d3 / 1d3 / 1d6;F2;8;",
      "Marsh wasp, Large;7;1/2 *;2;19;Move 30 (10) / Fly 150 (50);1 Sting;1d3 + Poison;Normal man;7 or 9;",
      "Pit ape;5;4*;16;16;120(40);2 Fists;1d6;Dwarf 4;9;Howls to stun",
    );
    expect(cat).toEqual({ name: "Cave cat", line: 2, row: 2, sheet: CAT_SHEET });
    expect(wasp.name).toBe("Marsh wasp, Large");
    expect(wasp.sheet).toEqual({
      ...{ ac: 7, hd: "1/2", hp: 2, thac0: 19, speed: 10, save_as: "NM", morale: 7 },
      attacks: [{ name: "sting", damage: "1d3", on_hit: "poison" }],
      notes: ['Move "Move 30 (10) / Fly 150 (50)" is read as speed 10.', 'Morale "7 or 9" is read as morale 7.'],
    });
    expect(ape.sheet).toEqual({
      ...{ ac: 5, hd: 4, hp: 16, thac0: 16, speed: 40, save_as: "D4", morale: 9 },
      attacks: Array(2).fill({ name: "fist", damage: "1d6" }),
      not_played: ["Howls to stun", "a star on its Hit Dice"],
    });
  });

  test("a module's line", () => {
    expect(
      line("Tomb guards (3): AC 4; HD 2+1; hp 12, 9, 7; MV 60' (20'); #AT 1; D 2-7; Save F2; ML 12; AL C"),
    ).toEqual({
      name: "Tomb guards",
      sheet: {
        count: 3,
        ac: 4,
        hd: "2+1",
        hp: [12, 9, 7],
        speed: 20,
        attacks: [{ damage: "2-7" }],
        save_as: "F2",
        morale: 12,
      },
    });
  });

  test("a line with the damage beside each attack", () => {
    const { sheet } = line(
      "AC 6 [13], HD 3* (13hp), Att 2 × claw (1d4), 1 × bite (1d8), THAC0 17 [+2], MV 120' (40'), SV D12 W13 P14 B15 S16 (2), ML 8",
    );
    expect(brief(sheet)).toBe("claw:1d4 claw:1d4 bite:1d8");
    expect({ ...sheet, attacks: undefined }).toEqual({
      ...{ ac: 6, hd: 3, hp: 13, thac0: 17, speed: 40, saves: [12, 13, 14, 15, 16], morale: 8 },
      not_played: ["a star on its Hit Dice"],
    });
  });

  test("a line, a row and keys give one sheet, in any order, letter case and spelling", () => {
    const values = [
      [
        ["AC", "Armor Class", "Armour class"],
        ["6", "6 [13]"],
      ],
      [
        ["HD", "Hit Dice"],
        ["3+2", "3 + 2", "3+2 (M)"],
      ],
      [
        ["hp", "Hit Points"],
        ["14", "14 each"],
      ],
      [
        ["THAC0", "THACO"],
        ["16", "16 [+3]"],
      ],
      [
        ["MV", "Move", "Movement"],
        ["150' (50')", "150’ (50’)", "150(50)", "(50')"],
      ],
      [
        ["#AT", "AT", "Att", "Attacks"],
        ["2 claws/1 bite", "claw/claw/bite", "3 (2 claws, bite)", "2 × claw, 1 × bite"],
      ],
      [
        ["D", "Dmg", "Damage"],
        ["1d3/1d3/1d6", "1D3, 1D3, 1D6", "1d3 ×2 / 1d6"],
      ],
      [
        ["Save", "SV", "Save As"],
        ["F2", "F 2", "Fighter: 2", "fighter 2"],
      ],
      [["ML", "Morale"], ["8"]],
      [
        ["AL", "Alignment"],
        ["N", "Neutral"],
      ],
      [["NA", "No. Appearing"], ["1-4 (2-8)"]],
    ];
    const pairs = fc
      .tuple(...values.map((choices) => fc.tuple(...choices.map((list) => fc.constantFrom(...list)))))
      .chain((all) => fc.shuffledSubarray(all, { minLength: all.length }));
    const letterCase = fc.constantFrom(
      String,
      (text) => text.toLowerCase(),
      (text) => text.toUpperCase(),
    );
    const between = fc.constantFrom("; ", ", ", "\n", ";\n");
    const check = (typed, recase, separator, colon) => {
      const all = typed.map((pair) => pair.map((text) => recase(text)));
      const text = `Cave cat: ${all.map((pair) => pair.join(colon)).join(separator)}`;
      const cells = [0, 1].map((side) => all.map((pair) => `"${pair[side]}"`).join());
      expect(line(text)).toEqual({ name: "Cave cat", sheet: CAT_SHEET });
      expect(table(`Name,${cells[0]}`, `Cave cat,${cells[1]}`)[0].sheet).toEqual(CAT_SHEET);
      expect(readKeys(all, POWERS)).toEqual({ sheet: CAT_SHEET });
    };
    fc.assert(fc.property(pairs, letterCase, between, fc.constantFrom(" ", ": "), check), { seed: 1, numRuns: 300 });
  });

  test("any text gives a sheet or a cause", () => {
    const words =
      'AC HD hp D #AT Att MV Save ML 0 1 2 12 1d6 1-6 x or each hug bite gaze weapon poison * + - / ( ) [ ] ; , " \n';
    const text = fc
      .array(fc.constantFrom(...words.split(" "), " ", " "), { maxLength: 14, size: "max" })
      .map((it) => it.join(""));
    const check = (one, two) => {
      const rows = table("Name|AC|HD|Attacks|Damage", `Cat|5|1|${one}|${two}`, `Cat|${one}|${two}`);
      for (const read of [line(one), attack(one, two), ...lines(`AC 5; HD 1; Att ${one}`, two), ...rows]) {
        expect(read.sheet === undefined).toBe(read.problem !== undefined);
        expect(JSON.stringify(read)).not.toMatch(/undefined|null|NaN/);
      }
    };
    fc.assert(fc.property(text, text, check), { seed: 1, numRuns: 1000 });
  });
});

describe("one value", () => {
  test.each([
    ["ac", "6 [13]", { ac: 6 }],
    ["AC", "−2", { ac: -2 }],
    ["AC", 0, { ac: 0 }],
    ["AC (asc)", 14, { aac: 14 }],
    ["THAC0", "19 [0]", { thac0: 19 }],
    ["HD", "1–1", { hd: "1-1" }],
    ["HD", "½", { hd: "1/2" }],
    ["HD", "1 / 3", { hd: "1/3" }],
    ["HD", "0,25", { hd: "1/4" }],
    ["HD", "'1/2", { hd: "1/2" }],
    ["HD", "3d8+1", { hd: "3+1" }],
    ["HD", "1 hit point", { hp: 1 }],
    ["HD", "1/2 (1-4 hp)", { hd: "1/2", hp: "1-4" }],
    ["hp", "5, 4 and 3", { hp: [5, 4, 3] }],
    ["hp", 0, {}],
    ["ML", "—", {}],
    ["Move", "120 (40)", { speed: 40 }],
    ["Move", "Fly: 180(60)", { speed: 60 }],
    ["Move", 0, { speed: 0 }],
    ["Damage", "1-6", { attacks: [{ damage: "1-6" }] }],
    ["save_as", "Fighter: 4", { save_as: "F4" }],
    ["Save", "Magic-User 3", { save_as: "M3" }],
    ["Save", "Mystic: 3", { save_as: "Mystic 3" }],
    ["Save", "10/11/12/13/14", { saves: [10, 11, 12, 13, 14] }],
    ["Type", "Undead", { tags: ["undead"] }],
    ["Special", "Undead; regenerates", { tags: ["undead"], powers: ["regeneration"] }],
    ["Special", "Immune to fire, regeneration", { not_played: ["Immune to fire, regeneration"] }],
    ["Special", "Immune to fire, cold and electricity", { immune: ["fire", "cold", "lightning"] }],
    ["Special", "Only hit by silver or magical weapons", { hit_only_by: ["silver", "magic"] }],
    ["Special", "Immune to normal weapons", { not_played: ["Immune to normal weapons"] }],
    ["XP", 25, {}],
  ])("%s: %s", (key, value, sheet) => expect(keys({ [key]: value })).toEqual({ sheet }));

  test.each([
    ["ML", "8 (10 with king)", { morale: 8 }],
    ["AC", "5 or 9", { ac: 5 }],
    ["HP (Avg)", "4,5", { hp: 4 }],
    ["hp", "13.5", { hp: 13 }],
    ["hp", "4,5", { hp: [4, 5] }],
    ["HD", "1d4", { hp: "1d4" }],
    ["HD", "Varies", {}],
    ["Move", "Fly 240 (80) / Move 90 (30)", { speed: 30 }],
    ["Move", "180' (60') flying / 60' (20')", { speed: 20 }],
    ["Move", "40' (120')", { speed: 120 }],
    ["Move", "120'", { speed: 40 }],
    ["Move", "40'", { speed: 40 }],
    ["Move", '9"', { speed: 30 }],
    ["Save", "F1-3", { save_as: "F1" }],
  ])("%s: %s has a note", (key, value, sheet) => {
    expect(keys({ [key]: value }).sheet).toEqual({ ...sheet, notes: [expect.stringContaining(key)] });
  });

  test.each([
    ...["02-Jan", "Jan-02", "1/2/2025", "2025-01-02", "01.02.25", "02.янв", "45659"].map((date) => [
      "HD",
      date,
      /date/,
    ]),
    ["Damage", "6-Jan", /date/],
    ["Damage", "1.06", /not dice/],
    ["hd", "3-8", /range/],
    ["HD", "1.5", /like 2, 4\+1/],
    ["AC", "chain", /like 5/],
    ["ML", 14, /2 to 12/],
    ["THAC0", "+2", /like 17/],
    ["Save", "D12 W13 P14", /like F2/],
    ["Save", "W13 D12 P14 B15 S16", /like F2/],
    ["Attacks", "500 bites", /limit/],
  ])("%s: %s is refused", (key, value, cause) => {
    expect(keys({ XP: 5, [key]: value })).toEqual({ problem: { message: expect.stringMatching(cause), offset: 1 } });
  });

  test("a key that print does not have is no label", () => {
    expect(["armour", "level", "count", "weapons", "constructor"].map(fieldOf)).toEqual(Array(5).fill(undefined));
  });
});

describe("attacks", () => {
  test.each([
    ["2", "1d6", "1d6 1d6"],
    ["3", "1-3 each", "1-3 1-3 1-3"],
    ["1", "1d4/2", "1d4/2"],
    ["1", "2d6 × 10", "2d6x10"],
    ["1", "1 to 6 points", "1-6"],
    ["1", "sword (1d8 + 1)", "1d8+1"],
    ["1 bite/1 hoof", "1/1d4", "bite:1 hoof:1d4"],
    ["2 hooves + 1 weapon", "1d6/1d6/By weapon", "hoof:1d6 hoof:1d6 weapon:weapon"],
    ["2 claws, 1 bite", "1-3 each, 1-6", "claw:1-3 claw:1-3 bite:1-6"],
    ["2 tentacles", "Paralyzation", "tentacle:0:paralysis tentacle:0:paralysis"],
    ["1 touch", "1d6 + Grave chill", "touch:1d6:grave_chill"],
    ["1 (poison)", "1d6", "1d6:poison"],
    ["1 bite", "1d6 + save vs. poison or die", "bite:1d6:poison"],
    ["2 claws/1 hug", "1d4/1d4/2d6", "claw:1d4 claw:1d4:2d6"],
    ["2 paws/1 bite + hug (3d4)", "1d4/1d4/1d8", "paw:1d4 paw:1d4:3d4 bite:1d8"],
    ["1 × bite (1d6), 1 × sting (1d6 + poison)", "", "bite:1d6 sting:1d6:poison"],
    ["bite 1d6+1, 2 claws 1d4", "", "bite:1d6+1 claw:1d4 claw:1d4"],
    ["Nil", "0", ""],
  ])("%s with %s", (list, damage, played) => {
    const { sheet } = attack(list, damage);
    expect([brief(sheet), Object.keys(sheet)]).toEqual([played, ["attacks"]]);
  });

  test.each([
    ["1", "1d6 or 1d8", "1d6"],
    ["2 claws/1 bite", "1d4/1d8", "claw:1d4 claw:1d4 bite:1d8"],
    ["2", "1d3/1d3 + paralysis", "1d3:paralysis 1d3:paralysis"],
    ["2", "1d10/1d4 + poison", "1d10 1d4:poison"],
    ["2 claws + hug", "1d8", "claw:1d8 claw:1d8:2d8"],
    ["1 touch", "Energy drain (2 levels)", "touch:0:energy_drain"],
    ["1 long bow", "1d6", "long bow:1d6"],
    ["claws", "1d6", "claws:1d6"],
    ["1", "Broad sword", "weapon"],
    ["1 x weapon (1d6 or by weapon)", "", "weapon:1d6"],
    ["1 x claw (1d4), 1 x bite (1d8)", "1d4", "claw:1d4 bite:1d8"],
  ])("%s with %s has a note", (list, damage, played) => {
    const { sheet } = attack(list, damage);
    expect([brief(sheet), sheet.notes.length, sheet.not_played]).toEqual([played, 1, undefined]);
  });

  test.each([
    ["2 claws/1 bite or breath", "1d4/1d4/2d8", "claw:1d4 claw:1d4 bite:2d8", "breath"],
    ["[2 × claw (1d4)] or breath", "", "claw:1d4 claw:1d4", "breath"],
    ["1 breath or 1 bite", "3d6 or 1d6", "bite:1d6", "1 breath"],
    ["2 claws/1 bite/1 gaze", "1d4/1d4/1d8", "claw:1d4 claw:1d4 bite:1d8", "1 gaze"],
    ["1 bite/1 gaze", "1d10/petrification", "bite:1d10", "1 gaze (petrification)"],
    ["1 bite, disease", "1d3", "bite:1d3", "disease"],
    ["1 bite", "1d3 + poison (sick for a day)", "bite:1d3", "poison (sick for a day)"],
    ["1 bite", "1d3 + paralysis immunity", "bite:1d3", "paralysis immunity"],
    ["1 bite", "1d6 + poison + paralysis", "bite:1d6:poison", "paralysis"],
    ["1 bite", "1d6 poison", "bite:1d6", "poison after 1d6"],
    ["1 bite", "1d4 + 1 point of Strength", "bite:1d4", "1 point of Strength"],
    ["1 bite", "1d4 + 1d4/round", "bite:1d4", "1d4/round"],
    ["1 bite + hug", "1d6", "bite:1d6", "hug"],
    ["1 fist", "1d4 + weapon", "fist:1d4", "weapon"],
    ["1 bite/2 rounds", "1d6", "bite:1d6", "/2 rounds"],
    ["1 × sword +1 (1d8+1)", "", "sword:1d8+1", "sword +1"],
    ["1 touch", "-", "touch:0", "1 touch, with no damage"],
  ])("%s with %s is played in part", (list, damage, played, left) => {
    const { sheet } = attack(list, damage);
    expect([brief(sheet), sheet.not_played]).toEqual([played, [left]]);
  });

  test.each([
    ["3", "1d4/1d8"],
    ["1 bite", "1d4/1d8"],
    ["0", "1d6"],
    ["3/2", "1d8"],
    ["2 claws + 1 bite", "1d4+1d4+1d8"],
    ["5-12 bites", "1d10 each"],
    ["1 bite", ""],
  ])("%s with %s is refused", (list, damage) => expect(attack(list, damage).problem.message).toContain(list[0]));

  test("a bonus to a weapon", () => {
    expect(attack("1", "By weapon – 1").sheet).toEqual({ attacks: [{ damage: "weapon" }], weapon_damage: -1 });
  });

  test("each power that is played accounts for one star", () => {
    const left = (HD) => keys({ HD, Attacks: "2 or fire breath", Damage: "1d4 + poison" }).sheet.not_played;
    expect(["3**", "3***", "3 ****"].map(left)).toEqual([
      undefined,
      ["a star on its Hit Dice"],
      ["2 stars on its Hit Dice"],
    ]);
  });
});

describe("stat lines", () => {
  const REST = "AC 6; HD 1; MV 90' (30'); D 1-6; ML 8";
  const SHEET = { ac: 6, hd: 1, speed: 30, attacks: [{ damage: "1-6" }], morale: 8 };

  test.each([
    [`Orcs (2d4): ${REST}`, "Orcs", "2d4"],
    [`7. Orcs (1–4) — ${REST}.`, "Orcs", "1-4"],
    [`**Orcs** ×4: ${REST}`, "Orcs", 4],
    [`4 Orcs (${REST})`, "Orcs", 4],
    [`14 GUARD ROOM\n${REST}`, "14 GUARD ROOM", undefined],
    [`Attack dog (big): ${REST}; NA 2-8`, "Attack dog (big)", undefined],
    [`Сторож: ${REST.replaceAll(";", "")}`, "Сторож", undefined],
  ])("%s", (text, name, count) => expect(line(text)).toEqual({ name, sheet: { ...SHEET, count } }));

  test.each([
    [`${REST}; climbs walls`, "climbs walls"],
    [`${REST}, climbs walls`, "climbs walls"],
    [`${REST}; XP 10 climbs walls`, "climbs walls"],
    [`${REST}; AL C. Save vs. spells or flee.`, "Save vs. spells or flee"],
    [`SA: climbs walls; ${REST}`, "climbs walls"],
    [`Shade*: ${REST}`, "the star on its name (only special weapons harm it: give it hit_only_by)"],
  ])("%s leaves something out", (text, left) => expect(line(text).sheet).toEqual({ ...SHEET, not_played: [left] }));

  test("a range of Hit Dice is read as its least", () => {
    for (const hd of ["3 to 5", "3-8*"]) {
      expect(line(REST.replace("1", hd)).sheet).toMatchObject({ hd: 3, notes: [expect.stringContaining("as hd 3")] });
    }
  });

  test("the count and the hp must agree", () => {
    expect(line(`Orcs (3): hp 5, 4; ${REST}`).problem.message).toBe("there are 3 of them, but hp for 2.");
    expect(line(`Orcs (1-4): hp 5, 4; ${REST}`).sheet).toEqual({ ...SHEET, hp: [5, 4], notes: [expect.any(String)] });
  });

  test("what is missing is named, unless the sheet gives it", () => {
    expect(line("HD 1; D 1-6").problem.message).toMatch(/no AC/);
    expect(line("AC 6; D 1-6").problem.message).toMatch(/neither Hit Dice nor hp/);
    expect(line("AC 6; HD 1").sheet.notes.join()).toMatch(/no attack.*no Move.*no Morale/);
    expect(line("HD 1", { ac: 5, attacks: [], speed: 5, morale: 7 }).sheet).toEqual({ hd: 1 });
    expect(line("a big orc").problem.message).toMatch(/no stat line/);
  });

  test("a text of many, wrapped and named in several ways", () => {
    const read = lines(
      `\uFEFFScout: ${REST}\r`,
      "Sentry: AC 6; HD 1; MV 90'",
      "(30'); D 1-6;",
      "ML 8",
      "",
      "Attack dog",
      "Kept hungry, and fast.",
      "",
      ...["Armor Class: 6", "Hit Dice: 1", "Move: 90' (30')", "Damage: 1-6", "Morale: 8"],
      "Broken: AC 6; HD 1;",
      "ML many",
      REST,
      "Howls at night.",
      "",
      "The room is bare.",
      `scout: ${REST}`,
    );
    expect(read).toEqual([
      { name: "Scout", line: 1, sheet: { ...SHEET, notes: ['Another is called "scout (line 20)".'] } },
      { name: "Sentry", line: 2, sheet: SHEET },
      { name: "Attack dog", line: 9, sheet: SHEET },
      { name: "Broken", line: 15, problem: { message: expect.stringContaining('ML "many"'), offset: 3 } },
      {
        name: "line 16",
        line: 16,
        sheet: { ...SHEET, not_played: ["Howls at night"], notes: [expect.stringMatching(/line 19/)] },
      },
      { name: "scout (line 20)", line: 20, sheet: SHEET },
    ]);
  });
});

describe("tables", () => {
  const HEADER = ["Name", "AC", "HD", "Move", "Damage", "ML"];
  const row = (name) => [name, "6", "1", "90 (30)", "1d6", "8"];
  const SHEET = { ac: 6, hd: 1, speed: 30, attacks: [{ damage: "1d6" }], morale: 8 };

  test.each([",", ";", "\t", "|"])("as a spreadsheet saves it, with %j", (mark) => {
    const rows = [
      ["Monsters, by level, 1"],
      [],
      HEADER,
      row('"Rat,\r\nbig, grey"'),
      row("").fill(""),
      [],
      HEADER,
      row("Bat"),
    ];
    expect(table(`\uFEFF${rows.map((cells) => cells.join(mark)).join("\r\n")}\r\n\r\n`)).toEqual([
      { name: "Rat, big, grey", line: 4, row: 4, sheet: SHEET },
      { name: "Bat", line: 9, row: 8, sheet: SHEET },
    ]);
  });

  test("a bad row never stops the others", () => {
    const rows = [
      HEADER,
      row('"Old Tom'),
      ["UNDEAD"],
      row("Rat, big"),
      [...row("Ox"), "9"],
      row("Elk").toSpliced(1, 1),
      row('"Bat"'),
    ];
    expect(table(...rows.map(String)).map(({ name, problem }) => [name, problem?.message])).toEqual([
      ["“Old Tom", undefined],
      ["UNDEAD", expect.stringMatching(/no AC/)],
      ["Rat", expect.stringMatching(/more cells/)],
      ["Ox", expect.stringMatching(/more cells/)],
      ["Elk", expect.stringMatching(/cannot be read/)],
      ["Bat", undefined],
    ]);
  });

  test("no name is lost or used twice", () => {
    const names = ["Rat", "rat*", "", "Rat (row 7)", "__proto__", "Rat"];
    const read = table(...[HEADER, ...names.map(row)].map(String));
    const apart = ["Rat", "rat (row 3)", "row 4", "Rat (row 7)", "__proto__", "Rat (row 7) (row 7)"];
    expect(read.map(({ name }) => name)).toEqual(apart);
    expect(read[0].sheet.notes).toEqual(['Another is called "rat (row 3)".']);
  });

  test("other columns", () => {
    const [{ name, sheet }] = table(
      "Beast,AAC,AC,HD,Move,D,W,P,B,S,Dmg,ML,No. Appearing,XP,Immune,Special",
      "Rat,13,6,1,90 (30),12,13,14,15,16,1d6,8,06-Jan,5,fire,swims, climbs",
    );
    expect(name).toBe("Rat");
    const extra = { notes: ['Immune "fire" is not read.'], not_played: ["swims, climbs"] };
    expect(sheet).toEqual({ ...SHEET, saves: [12, 13, 14, 15, 16], ...extra });
    expect(table("Name,Ascending AC,Hit Points", "Rat,13,4")[0].sheet).toMatchObject({ aac: 13, hp: 4 });
  });

  test("without a header", () => expect(() => table("Rat,6,1")).toThrow(/no row names the columns/));
});
