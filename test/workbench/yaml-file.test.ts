import { expect, test } from "vitest";
import { parseScenario } from "../../src/scenario/read.js";
import { inputDifferences } from "../../src/scenario/values.js";
import { yamlFile } from "../../src/workbench/engine/yaml-file.js";

const TEXT = `# Top.
system: ide4
sides:
  007:
    - name: Sir A. B.   # a knight
      skills: &skills { melee: 20 }
      weapons: [spear]
      policy:
        - hold
        - attack
  b:
    - { name: B, weapons: [dagger], skills: *skills }  # last`;

/** The downloaded file, which must always mean what the text does with `--set`. */
async function saved(path: string, value: string) {
  const file = await yamlFile({
    files: [{ name: "x.yaml", text: TEXT, links: [] }],
    rules: [],
    changes: [{ path, value }],
  });
  expect(
    inputDifferences(await parseScenario(file.text), await parseScenario(TEXT, { set: [`${path}=${value}`] })),
  ).toEqual([]);
  return file;
}

test.each([
  ["sides.007.Sir A. B..weapons", "[sword, dagger]", "[spear]", "[sword, dagger]"],
  ["sides.007.Sir A. B..policy", "coward", "policy:\n        - hold\n        - attack", "policy: coward"],
  ["sides.007.Sir A. B..policy.0", "rest", "- hold", "- rest"],
  ["sides.007.Sir A. B..armour", "2", "- attack\n", "- attack\n      armour: 2\n"],
  ["sides.b.B.attributes.strength", "45", "*skills }", "*skills, attributes: { strength: 45 } }"],
  ["rules.health.damage", "max(roll, 2)", "# last", '# last\nrules: { health: { damage: "max(roll, 2)" } }'],
  ["max_rounds", "7", "# last", "# last\nmax_rounds: 7"],
])("%s=%s changes nothing else in the text", async (path, value, before, after) => {
  expect(await saved(path, value)).toEqual({ text: TEXT.replace(before, after) });
});

test.each(["sides.007.Sir A. B..skills.melee", "sides.b.B.skills.melee"])(
  "%s is shared through an anchor, so the file is written out in full",
  async (path) => {
    const { text, note } = await saved(path, "30");
    expect(text).toMatch(/^# Top\.\n/);
    expect(note).toContain("written out in full");
  },
);

test("text with an error is saved as it stands, with the changes", async () => {
  const files = [{ name: "x.yaml", text: "sides: [", links: [] }];
  const { text } = await yamlFile({ files, rules: [], changes: [{ path: "seed", value: "2" }] });
  expect(text).toBe("sides: [\n# --set seed=2");
});
