/** The files of one input, of which `fight.yaml` is read. */
export type Texts = Record<string, string>;

function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
}

function fight(top: string, sheet = "", more = ""): Texts {
  const sides = `sides:\n  red:\n    - { name: Ann, ${sheet} }\n  blue:\n    - { name: Bob }\n${more}`;
  return { "fight.yaml": `system: ide4\n${top}\n${sides}` };
}

const SHEET = "hp: 9, skills: { melee: 10 }, weapons: [spear], policy: [{ when: stamina == 0, do: rest }, attack]";

function crowd(count: number, sheet: string): string {
  return lines(count, (index) => `    - { name: Guard ${index}, ${sheet} }`);
}

function chainOfFiles(levels: number, references: number): Texts {
  const links = Array.from({ length: levels }, (_, level) => [
    `f${level}`,
    `rules: [${level + 1 < levels ? Array(references).fill(`f${level + 1}`) : ""}]`,
  ]);
  return { ...fight("rules: f0"), ...Object.fromEntries(links) };
}

/** Each is past one limit, most of them far past it. */
export const OVERSIZED: Record<string, () => Texts> = {
  "a file of 50 MB": () => fight("#".repeat(50e6)),
  "15,000 listed combatants": () => fight("", "", crowd(15_000, SHEET)),
  "a count of a billion": () => fight("", "count: 1000000000"),
  "a million dice": () => fight("rules: { weapons: { sword: { damage: 1000000d1000000 } } }"),
  "a billion rounds": () => fight("max_rounds: 1000000000"),
  "a condition of a million brackets": () => fight("", `policy: [{ do: rest, when: ${"(".repeat(1e6)} }]`),
  "1,000 levels of from": () =>
    fight(`library:\n  combatants:\n${lines(1000, (level) => `    L${level}: { from: L${level + 1} }`)}`, "from: L0"),
  "1,000 levels of files": () => chainOfFiles(1000, 1),
  "files that multiply by 100 a level": () => chainOfFiles(16, 100),
  "aliases that double 100 times": () =>
    fight(`x-0: &a0 [a]\n${lines(100, (level) => `x-${level + 1}: &a${level + 1} [*a${level}, *a${level}]`)}`),
  "brackets 500,000 deep": () => fight(`x-a: ${"[".repeat(5e5)}`),
  "a list of a million items": () => fight(`x-a: [${"a,".repeat(1e6)}]`),
};

/** Each is valid, and grows in one direction. Size 10 is the most combatants allowed, or about half a megabyte. */
export const GROWING: Record<string, (size: number) => Texts> = {
  combatants: (size) => fight("", "", crowd(size * 100 - 2, SHEET)),
  "uses of one anchor": (size) => fight(`x-a: &a { ${SHEET} }`, "", crowd(size * 100 - 2, "<<: *a")),
  "keys of one mapping": (size) =>
    fight(
      `rules:\n  weapons:\n${lines(size * 1000, (index) => `    w${index}: { damage: 1d6, comfortable: [long] }`)}`,
    ),
  "layers of rules": (size) =>
    fight(
      `rules:\n${lines(size * 1000, (index) => `  - weapons: { w${index}: { damage: 1d6, comfortable: [long] } }`)}`,
    ),
  "entries of a library": (size) =>
    fight(`library:\n  combatants:\n${crowd(size * 500, SHEET)}`, "", crowd(size * 100 - 2, "from: guard 1")),
  "entries of a policy": (size) => fight("", `policy: [${Array(size * 2000).fill("{ when: hp < 3, do: rest }")}]`),
};
