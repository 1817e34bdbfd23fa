import { describe, expect, test } from "vitest";
import type { Change } from "../../src/report/workbench-page.js";
import { withOverrides } from "../../src/scenario/settings.js";
import { writeIn } from "../../src/workbench/edits/write-in.js";
import { isSameFight, subjectIn } from "../../src/workbench/engine/reading.js";
import { yamlFile } from "../../src/workbench/engine/yaml-file.js";
import { toDraft } from "../../src/workbench/files.js";
import { fromFragment } from "../../src/workbench/link.js";
import { DUEL, filesOf } from "./fights.js";
import { FORMAT_1 } from "./format-1.js";

function draftOf(text: string, ...set: string[]) {
  const changes = set.map((one): Change => ({ path: one.split("=")[0], value: one.slice(one.indexOf("=") + 1) }));
  return { ...toDraft(filesOf(text)), changes };
}

describe("what lies on top of a stored text is written into it", () => {
  test("a link of the first release", async () => {
    const draft = await fromFragment(FORMAT_1.fragment);
    const { files, note } = await writeIn(draft);
    expect([files[0].text, files.slice(1), note]).toEqual([FORMAT_1.text, draft.files.slice(1), undefined]);
  });

  test.each([
    ["sides.spear.Spearman.policy.0.when=hp > 3"],
    ["sides.spear.Spearman.policy.1.chance=0.5", "sides.spear.Spearman.policy.0=rest"],
    ["sides.dagger.Knife fighter.weapons.0=sword", "sides.spear.Spearman.armour=null"],
    ["sides.spear.Spearman.skills={ ranged: 5 }", "sides.spear.Spearman.name=Guard"],
    ["sides.spear.Spearman.weapons=[pike]", "rules.weapons.pike={ damage: 1d8, comfortable: [long] }"],
    ["rules.stamina.endurance_steps.0=15", "rules.health.damage=max(roll, 2)", "description=a: b # c"],
  ])("any flag: %s", async (...set) => {
    const text = DUEL.replace("[spear]", "[spear]\n      policy: [hold, { do: attack }, close_in]");
    const { files, note } = await writeIn(draftOf(text, ...set));
    expect(isSameFight(await subjectIn(files), withOverrides(await subjectIn(filesOf(text)), { set }))).toBe(true);
    expect([files[0].text.startsWith("# A duel"), files[0].text.includes("# his trade"), note]).toEqual([
      true,
      true,
      undefined,
    ]);
  });

  test("changes that do not apply are kept as comments, and said to be", async () => {
    const { files, note } = await writeIn(draftOf(DUEL, "sides.spear.Gone.hp=3", "seed=2"));
    expect(files[0].text).toMatch(/\nseed: 2\n.*\n# --set sides\.spear\.Gone\.hp=3\n$/s);
    expect(note).toContain("kept as comments");
    const broken = await writeIn({ ...draftOf("sides: [", "seed=2"), rules: ["house.yaml"] });
    expect(broken.files[0].text).toMatch(/^sides: \[\n.*\n# --rules house\.yaml\n# --set seed=2\n$/s);
  });
});

describe("the YAML that is downloaded", () => {
  test("is the text as it stands, even with an error", async () => {
    expect(await yamlFile(filesOf(DUEL))).toEqual({ text: DUEL, note: undefined });
    expect(await yamlFile(filesOf("sides: ["))).toMatchObject({ text: "sides: [" });
  });

  test("stands alone, with its comments and what it uses of its other files", async () => {
    const text = `${DUEL}    - { name: G, from: guard, policy: calm }\nrules: house.yaml # ours\nlibrary: [folk.yaml]\n`;
    const folk = "combatants: { guard: { from: man }, man: { hp: 9 }, cook: { hp: 3 } }\npolicies: { calm: [rest] }";
    const files = filesOf(text, { "house.yaml": "stamina: { rest: 3 }", "folk.yaml": folk });
    const saved = await yamlFile(files);
    expect(isSameFight(await subjectIn(filesOf(saved.text)), await subjectIn(files))).toBe(true);
    expect(saved.text.startsWith(DUEL)).toBe(true);
    expect([saved.text.includes("# ours"), saved.text.includes("cook")]).toEqual([true, false]);
  });
});
