import { describe, expect, it } from "vitest";
import { fileKind } from "../../src/scenario/read.js";
import { blockDuel, duel, encounter, expectProblems, numbered, problemsOf, read, roster } from "./support.js";

type Case = [what: string, text: string, ...messages: RegExp[]];

function refuses(cases: Case[]) {
  it.each(cases.map(([what, text, ...messages]) => [what, text, messages] as const))("%s", (_, text, messages) =>
    expectProblems(text, messages),
  );
}

const when = (condition: string) => blockDuel("policy:", "  - do: rest", `    when: ${condition}`);

describe("text that is not a scenario", () => {
  refuses([
    ["an empty file", "‸", /empty/],
    ["only comments", "‸# to do\n", /empty/],
    ["UTF-16", `‸${[...duel()].join("\0")}`, /UTF-16/],
    ["a Markdown fence", `‸\`\`\`yaml\n${duel()}\`\`\`\n`, /Markdown fence/],
    ["a tab for indentation", duel().replace("  red", "‸\tred"), /tab.*spaces/],
    ["a tab after spaces", blockDuel("hp: 3").replace("      hp", "  ‸\thp"), /tab.*spaces/],
    ["two documents", `${duel()}‸---\n${duel()}`, /second document/],
    ["a list", "‸- a\n- b\n", /mapping/],
    ["a merge conflict", duel("", "‸<<<<<<< HEAD\nseed: 1\n=======\nseed: 2\n>>>>>>> b"), /merge conflict/],
    ["no space after a colon", duel("", "seed:‸2"), /space after the colon/],
    ["no space after a colon, on the last line", `${duel()}seed:‸2\n`, /space after the colon/],
    ["no space after a hyphen", blockDuel("policy:", "  - rest", "  -‸attack"), /space after the hyphen/],
    ["a dash for a hyphen", duel().replace("- { name: Bob", "‸– { name: Bob"), /plain hyphen/],
    ["dashes for all hyphens", blockDuel("policy:", "  ‸– rest", "  – attack"), /plain hyphen/],
    ["= for a colon", duel("", "seed ‸= 2"), /colon/],
    ["a colon in a name", duel("", "name: ‸Round two: the rematch"), /quotes/],
    ["a key indented too far", blockDuel("  ‸hp: 3"), /line up/],
    ["a key indented too little", blockDuel("hp: 3").replace("      hp", "     ‸hp"), /line up/],
    ["an apostrophe inside single quotes", duel("", "name: 'Ann'‸s fight'"), /double quotes/],
    ["a missing comma", duel("hp: ‸3 armour: 1"), /comma is missing/],
    ["a printed bracket inside braces", duel("armour: ‸6 [13]"), /square bracket goes in quotes/],
    ["an unclosed quote", duel("", 'name: ‸"Round two'), /quote.*never closed/],
    ["an unclosed bracket", blockDuel("weapons: ‸[sword, dagger", "hp: 3"), /\[.*never closed/],
    ["an unknown alias", duel("skills: ‸*bas", "x-a: &base { melee: 1 }"), /Did you mean "base"/],
    ["a cycle of aliases", duel("", "x-a: &a [‸*a]"), /cycle/],
    ["a merge of a word", duel("‸<<: base"), /<<: \*base/],
  ]);
});

describe("keys", () => {
  refuses([
    ["an unknown key", duel("‸wepons: [sword]"), /unknown key "wepons". Did you mean "weapons"/],
    ["an unknown rule", duel("", "rules: { stamina: { ‸cots: { rush: 1 } } }"), /Did you mean "cost"/],
    ["an unknown skill", duel("skills: { ‸mele: 10 }"), /Did you mean "melee"/],
    ["a key that is like none", duel("", "‸zzzzzz: 1"), /Choose from system, sides/],
    ["a rule at the top", duel("", "‸stamina: { rest: 3 }"), /belongs under `rules`/],
    ["a sheet's key at the top", duel("", "‸hp: 3"), /belongs to a combatant/],
    ["a rule that is not indented", duel("", "rules:\n  stamina:\n  ‸must_pay: []"), /belongs under `stamina`/],
    ["a skill that is not indented", blockDuel("skills:", "‸melee: 3"), /belongs under `skills`/],
    ["a side that is not indented", `${duel()}‸green:\n  - name: Cy\n`, /belongs under `sides`/],
    [
      "a spell among the rules of spells",
      encounter("orc", "rules: { spells: { ‸zap: { level: 1 } } }"),
      /under `spellbook`/,
    ],
    ["another word for a key", duel("policy: [{ ‸if: holding, ‸then: rest }]"), /mean "when"/, /mean "do"/],
    ["a Cyrillic letter in a key", duel("‸hр: 3"), /Did you mean "hp"\? It mixes Latin and Cyrillic/],
    ["a mistyped path", duel("", "rules: { ‸stamna.rest: 3 }"), /"stamna". Did you mean "stamina"/],
    ["a key repeated as a path", duel("", "rules: { stamina: { rest: 1 }, ‸stamina.rest: 3 }"), /repeated/],
    ["a repeated key", duel("hp: 3, ‸hp: 4"), /"hp" is repeated/],
    ["a key repeated in another spelling", duel("armour: 1, ‸Armor: 2"), /"armour" is repeated/],
    ["no system", duel().replace("system: ide4\n\n", "‸"), /system: ide4.*system: becmi/],
    ["a mistyped system", duel("hp: ‸0").replace("ide4", "‸ide5"), /Did you mean "ide4"/, /at least 1/],
    ["a mistyped key for the system", duel().replace("system", "‸sytem"), /Did you mean "system"/],
    ["no sides", "‸system: ide4\n", /needs the key "sides"/],
    ["one side", "system: ide4\n‸sides:\n  a: [{ name: A }]\n", /two sides, and this one has 1/],
    ["three sides", `${duel()}  ‸green: [{ name: Cy }]\n`, /two sides, and this one has 3/],
    ["an empty side", "system: ide4\nsides:\n  ‸a:\n  b: [{ name: B }]\n", /at least one combatant/],
    ["a side named none", duel().replace("red", "‸None"), /cannot be named "None"/],
    ["a side named roll", duel().replace("red", "‸roll"), /cannot be named "roll"/],
    ["no name", duel().replace("{ name: Ann, ", "‸{ hp: 3"), /needs the key "name"/],
    ["two combatants with one name", duel().replace("Bob", "‸Ann"), /two combatants are named "Ann"/],
    ["an entry with no action", duel("policy: [‸{ when: hp < 3 }]"), /needs the key "do"/],
    [
      "a new weapon with no damage",
      duel("weapons: [sper]", "rules: { weapons: { ‸sper: { long: true } } }"),
      /needs the key "damage".*"spear"/,
    ],
    [
      "a mistyped name in a catalogue",
      duel("", "rules: { conditions: { ‸porne: { own_checks: 2 } } }"),
      /nothing uses it. Did you mean "prone"/,
    ],
    ["a roster", "system: ide4\n‸roster: [{ name: A }, { name: B }]", /`matrix`/],
  ]);
});

describe("values", () => {
  refuses([
    ["hp: 0", duel("hp: ‸0"), /hp must be at least 1, not 0/],
    ["hp: 0 where dice may stand", encounter("{ from: orc, hp: ‸0 }"), /hp must be at least 1/],
    ["count: 0", duel("count: ‸0"), /count must be at least 1/],
    ["trials: 1.5", duel("", "trials: ‸1.5"), /trials must be a whole number/],
    ["a word for a number", duel("hp: ‸lots"), /hp must be a whole number or dice, or a list, not "lots"/],
    ["infinity", duel("hp: ‸.inf, armour: ‸1e999"), /whole number/, /whole number/],
    ["no value", duel("", "seed:‸"), /seed has no value/],
    ["a list for a number", duel("armour: ‸[1]"), /not a list/],
    ["d0", encounter("{ from: orc, attacks: [‸d0] }"), /at least one face/],
    ["broken dice", encounter("{ from: orc, hp: 1d6‸y2 }"), /not dice/],
    ["an unknown choice", duel("", "distance: ‸clsoe"), /Did you mean "close"/],
    ["an unknown action", duel("policy: [‸atack]"), /unknown action "atack". Did you mean "attack"/],
    ["an unknown preset", duel("policy: ‸agressive"), /Did you mean "aggressive"/],
    ["an unknown weapon", duel("weapons: [sword, ‸sper]"), /Did you mean "spear"/],
    ["an unknown weapon among commas", blockDuel("weapons: sword, ‸sper"), /Did you mean "spear"/],
    ["an unknown side", duel("", "ambush: ‸rde"), /Did you mean "red"/],
    ["an unknown monster", encounter("{ from: ‸gobiln, count: 6 }"), /Did you mean "goblin"/],
    ["a share without its sign", duel("policy: [{ do: rest, chance: ‸45 }]"), /45%/],
    ["a decimal comma in braces", duel("", "expect: [{ metric: draw_rate, min: ‸0,45 }]"), /decimal comma. Write 0.45/],
    ["a decimal comma on a line", duel("", "rules:\n  subdue:\n    lethal_risk: ‸0,45"), /decimal comma/],
    ["a comma in thousands", duel("", "trials: ‸100,000"), /100000 with no comma/],
    ["a list with no brackets, in braces", duel("weapons: sword, ‸dagger"), /\[brackets\]/],
    ["a null for what the bestiary gives", encounter("{ from: goblin, morale: ‸null }"), /cannot remove the morale/],
    ["a tag of another YAML", duel("armour: !!omap ‸[a: 1]"), /not a list/],
    ["a rule that cannot go", duel("", "rules: { stamina: ‸null }"), /cannot be null/],
    ["min above max", duel("", "expect: [{ metric: draw_rate, min: ‸0.6, max: 0.5 }]"), /above max/],
    ["neither min nor max", duel("", "expect: [‸{ metric: draw_rate }]"), /`min`, `max` or both/],
    ["an unknown metric", duel("", "expect: [{ metric: ‸win_rate.rde, min: 0 }]"), /Did you mean "win_rate.red"/],
    ["a rate above 1", duel("", "expect: [{ metric: draw_rate, max: ‸55 }]"), /is a share/],
  ]);
});

describe("conditions", () => {
  refuses([
    ["! and a space", when("‸! holding"), /`not`/],
    ["! and a name", when("‸!holding"), /`not`/],
    ["! in braces", duel("policy: [{ when: ‸!holding, do: rest }]"), /`not`/],
    ["! and a bracket", when("‸!(hp < 3)"), /`not`/],
    ["=", when("stamina ‸= 0"), /==/],
    ["&&", when("holding ‸&& rushed"), /and/],
    ["in", when("distance ‸in [long, far]"), /or/],
    ["in, inside braces", duel("policy: [{ when: distance ‸in [long, far], do: rest }]"), /or distance == far/],
    ["an unknown name", when("hp > 1 and ‸stamna == 0"), /Did you mean "stamina"/],
    ["in quotes", when('"hp > 1 and ‸stamna == 0"'), /stamina/],
    ["on a later line", when(">-\n            hp > 1 and\n            ‸stamna == 0"), /stamina/],
  ]);
});

describe("all problems of a file", () => {
  it("come at once", () => {
    const policy = "‸polcy: [‸atack, { when: ‸stamna > 1, do: rest }]";
    const top = "trials: ‸many\nrules: { stamina: { ‸rst: 1 } }\nexpect: [{ metric: ‸win_rate, min: 0 }]";
    const messages = [/trials/, /"rest"/, /metric/, /hp/, /"spear"/, /"policy"/, /"attack"/, /"stamina"/];
    return expectProblems(duel(`hp: ‸0, weapons: [‸sper], ${policy}`, top), messages);
  });

  it("come in the order of their lines", async () => {
    const problems = await problemsOf(() => read(`${duel("weapons: [sper]")}seed: x\n`));
    expect(problems.map(({ position }) => position?.line)).toEqual([5, 8]);
  });

  it("do not echo one another", async () => {
    await expectProblems(duel("weapons: [pike]", "rules: { weapons: { pike: { damage: ‸d0 } } }"), [/face/]);
    await expectProblems(encounter("{ name: Orc, hd: ‸x }"), [/Hit Dice/]);
  });

  it("are told once, where they were written, however often an alias repeats them", () => {
    const text = duel("<<: *a", "x-a: &a { hp: ‸0, policy: [{ when: ‸foo, do: rest }] }").replace("Bob", "Bob, <<: *a");
    return expectProblems(text, [/hp/, /foo/]);
  });

  it("stop at a hundred", async () => {
    const problems = await problemsOf(() =>
      read(
        duel(
          "",
          numbered(5000, (index) => `key${index}: 1`),
        ),
      ),
    );
    expect(problems).toHaveLength(101);
  });

  it("are placed in a roster", () => {
    const text = "system: ide4\nroster:\n  - name: A\n  - name: B\n  - { name: C, weapons: [‸sper] }\n  - name: ‸A\n";
    return expectProblems(text, [/spear/, /two combatants/], roster);
  });
});

it.each([
  [duel(), "scenario"],
  [`\ufeff${duel().toUpperCase()}`, "scenario"],
  [duel().replace("sides", "sidse"), "scenario"],
  [duel().replace("sides", "Sides").replace("  red", "\tred"), "scenario"],
  ['{"sides": {}}', "scenario"],
  ["system: ide4\nroster: []", "roster"],
  ["description: |\n  sides: none\nseries: { max: 3 }", "other"],
  ["rules: { stamina: { rest: 3 } }", "other"],
  ["combatants: []", "other"],
  ["", "other"],
])("tells what kind of file %j is", (text, kind) => {
  expect(fileKind(text)).toBe(kind);
});
