import fc from "fast-check";
import { expect, test } from "vitest";
import { Document, isMap, isScalar, isSeq, visit } from "yaml";
import { withOverrides } from "../../src/scenario/settings.js";
import { inputDifferences } from "../../src/scenario/values.js";
import { applyEdit, type Edit } from "../../src/workbench/edits/apply.js";
import { subjectIn } from "../../src/workbench/engine/reading.js";
import { filesOf } from "./fights.js";

/** One fight, laid out as the draws say. What it holds twice is written once, with an anchor. */
function layOut(draws: number[]) {
  let next = 0;
  const draw = (options: number) => draws[next++ % draws.length] % options;
  const [skills, weapons] = [{ melee: 20, ranged: 10 }, ["axe", "bow"]];
  const base = { name: "A", hp: 9, skills, weapons, policy: ["rest", { do: "attack", when: "hp > 0" }] };
  const sheets = [
    [base, draw(2) ? { "<<": base, name: "B" } : { name: "B", skills, weapons }],
    [{ name: "C", skills, armour: 1 }, draw(2) ? { name: "D", "<<": [{ hp: 5 }, base] } : { name: "D" }],
  ];
  const [a, b] = sheets.map((side) => (draw(3) ? side : Object.fromEntries(side.map((sheet) => [sheet.name, sheet]))));
  const rules = [undefined, { stamina: { rest: 3 } }, [{ "stamina.rest": 3 }]][draw(3)];
  const sides = draw(3) ? { a, b } : [{ a }, { b }];
  const document = new Document({
    system: "ide4",
    ambush: "a",
    rules,
    sides,
    expect: [{ metric: "hp_left.B", min: 0 }],
  });
  visit(document, {
    Node(place, node, path) {
      if ((isMap(node) || isSeq(node)) && path.length > 1) node.flow = draw(3) === 0;
      if (!isScalar(node)) return;
      const isWord = /^(hp|skills|weapons|armour|melee|rules|sides)$/.test(String(node.value));
      if (place === "key" && isWord && draw(4) === 0) node.value = String(node.value).toUpperCase();
      if (place === "value" && draw(4) === 0) node.comment = ` note ${next}`;
    },
  });
  return document.toString({ indent: 2 + 2 * draw(2), indentSeq: draw(2) === 0, lineWidth: 40 + 80 * draw(2) });
}

const layouts = fc.array(fc.nat(11), { minLength: 40, maxLength: 40 }).map(layOut);
const combatant = fc.constantFrom("a.A", "a.B", "b.C", "b.D");
const ofSheet = fc.constantFrom(
  ...["hp=3", "count=2", "skills.melee=35", "skills.stealth=5", "attributes.strength=50"],
  ...["weapons=[sword, bow]", "weapons=[axe, bow, dagger]", "weapons=[]", "shield=true"],
);
const settings = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(combatant, ofSheet).map(([who, what]) => `sides.${who}.${what}`) },
  fc.constantFrom("rules.stamina.rest=4", "rules.stamina.cost.rush=1", "distance=close"),
);
const RUNS = { seed: 16, numRuns: Number(process.env.RUNS ?? 60) };

test("in any layout, controls give what `--set` gives, and keep every comment", async () => {
  const property = fc.asyncProperty(layouts, fc.array(settings, { minLength: 3, maxLength: 3 }), async (text, set) => {
    let files = filesOf(text);
    const expected = withOverrides(await subjectIn(files), { set });
    for (const [path, value] of set.map((one) => one.split("="))) {
      ({ files } = await applyEdit({ files, edit: { kind: "set", path, value } }));
    }
    expect(inputDifferences(await subjectIn(files), expected)).toEqual([]);
    for (const comment of text.match(/# note \d+/g) ?? []) expect(files[0].text).toContain(comment);
  });
  await fc.assert(property, RUNS);
});

test("in any layout, a change of the cast leaves all the others as they were", async () => {
  const kinds = fc.constantFrom("copy", "remove", "rename", "add", "renameSide");
  const property = fc.asyncProperty(layouts, kinds, combatant, async (text, kind, who) => {
    const [side, name] = who.split(".");
    const group = side === "a" ? 0 : 1;
    const before = await subjectIn(filesOf(text));
    const { files } = await applyEdit({
      files: filesOf(text),
      edit: { kind, combatant: name, group, name: "Z" } as Edit,
    });
    const after = await subjectIn(files);
    const own = before.sides[group].combatants;
    const changed = {
      copy: own.flatMap((sheet) => (sheet.name === name ? [sheet, { ...sheet, name: `${name} B` }] : [sheet])),
      remove: own.filter((sheet) => sheet.name !== name),
      rename: own.map((sheet) => (sheet.name === name ? { ...sheet, name: "Z" } : sheet)),
      add: [...own, { name: "Newcomer" }],
      renameSide: own,
    }[kind];
    expect(after.sides[group]).toEqual({ name: kind === "renameSide" ? "Z" : side, combatants: changed });
    expect(after.sides[1 - group]).toEqual(before.sides[1 - group]);
    expect(after.expect).toHaveLength(kind === "remove" && name === "B" ? 0 : 1);
  });
  await fc.assert(property, RUNS);
});
