import { expect, it } from "vitest";
import { blockDuel, duel, encounter, numbered, problemsOf, read, roster, type Texts } from "./support.js";

const TWO_MB = 2 * 1024 * 1024;

const padded = (text: string, bytes: number) => `${text}#`.padEnd(bytes, "x");
const crowd = (count: number, sheet = "") => numbered(count, (index) => `    - { name: G${index}, ${sheet} }`);

function chainOfFiles(key: string, levels: number): Texts {
  const links = Array.from({ length: levels }, (_, level) => [
    `${level}.yaml`,
    level + 1 < levels ? `${key}: ${level + 1}.yaml` : "name: last",
  ]);
  return { "duel.yaml": duel("", `${key}: 0.yaml`), ...Object.fromEntries(links) };
}

function chainOfFrom(levels: number): string {
  const links = numbered(
    levels,
    (level) => `    - { name: L${level}, ${level + 1 < levels ? `from: L${level + 1}` : ""} }`,
  );
  return duel("from: L0", `library:\n  combatants:\n${links}`);
}

it.each<[string, number, (size: number) => Texts, RegExp]>([
  ["bytes in a file", TWO_MB, (bytes) => padded(duel(), bytes), /2 MB/],
  [
    "bytes in a rule file",
    TWO_MB,
    (bytes) => ({ "duel.yaml": duel("", "rules: a"), a: padded("name: a\n", bytes) }),
    /2 MB/,
  ],
  ["listed combatants", 1000, (count) => duel() + crowd(count - 2), /limit of 1,000/],
  ["combatants by count", 1000, (count) => duel(`count: ${count - 1}`), /limit of 1,000/],
  ["dice", 1000, (count) => encounter(`{ from: orc, hp: ${count}d2 }`), /1,000 dice/],
  ["faces", 1000, (faces) => encounter(`{ from: orc, hp: d${faces} }`), /1,000 faces/],
  ["rounds", 10_000, (rounds) => duel("", `max_rounds: ${rounds}`), /max_rounds is over the limit of 10,000/],
  [
    "characters in a condition",
    1000,
    (length) => blockDuel(`policy: [{ do: rest, when: ${"hp >".padEnd(length - 1)}1 }]`),
    /1,000 characters/,
  ],
  ["levels of from", 16, chainOfFrom, /16 levels/],
  ["levels of rule files", 16, (levels) => chainOfFiles("rules", levels), /16 levels/],
  ["levels of libraries", 16, (levels) => chainOfFiles("library", levels), /16 levels/],
])("takes %s up to %d, and refuses one more by name", async (_, limit, input, message) => {
  await read(input(limit));
  expect(await problemsOf(() => read(input(limit + 1)))).toEqual([
    { message: expect.stringMatching(message), position: expect.anything() },
  ]);
});

const bomb = (first: string) =>
  `x-0: &a0 ${first}\n${numbered(30, (level) => `x-${level + 1}: &a${level + 1} [*a${level}, *a${level}]`)}`;

function doublingFiles(): Texts {
  const links = Array.from({ length: 15 }, (_, level) => [level, `rules: [${Array(9).fill(level + 1)}]`]);
  return {
    "duel.yaml": duel("", "rules: f0"),
    ...Object.fromEntries(links.map(([level, text]) => [`f${level}`, String(text).replace(/\d+/g, "f$&")])),
    f15: "name: a",
  };
}

it.each<[string, () => Texts, RegExp]>([
  ["a file that is large only in bytes", () => `${duel()}#${"я".repeat(TWO_MB / 2)}`, /2 MB/],
  ["a side of 50,000", () => duel() + crowd(50_000), /combatants than the limit of 1,000/],
  ["aliases that double", () => duel("", bomb("[a]")), /aliases expand/],
  [
    "aliases of a long text",
    () => duel("", `x-a: &a ${"a".repeat(100_000)}\nx-b: [${Array(1000).fill("*a")}]`),
    /aliases expand/,
  ],
  [
    "a long policy that everyone names",
    () => duel("", `library: { policies: { long: [${Array(20_000).fill("rest")}] } }`) + crowd(998, "policy: long"),
    /written out in full/,
  ],
  ["files that multiply", doublingFiles, /1,000 files/],
  ["deep brackets", () => `a: ${"[".repeat(100_000)}`, /64 levels/],
  ["deep lists", () => "- ".repeat(100_000), /64 levels/],
  ["a million commas", () => `a: [${",".repeat(1_000_000)}]`, /600,000 words and marks/],
])("refuses %s", async (_, input, message) => {
  expect(await problemsOf(() => read(input()))).toEqual([
    { message: expect.stringMatching(message), position: expect.anything() },
  ]);
});

it("has room for a stat block that is used 1,000 times", async () => {
  const policy = Array(12).fill("{ when: stamina == 0 and hp < 10, do: rest, chance: 0.5 }");
  const block = `x-a: &a { hp: 9, skills: { melee: 10, shield: 5 }, weapons: [spear, dagger], policy: [${policy}] }`;
  const { sides } = await read(duel("<<: *a", block) + crowd(998, "<<: *a"));
  expect(sides[1].combatants.at(-1)).toMatchObject({ name: "G997", hp: 9 });
});

it("holds a roster to 1,000 combatants", async () => {
  const [problem] = await problemsOf(() => roster(`system: ide4\nroster:\n${crowd(1001)}`));
  expect(problem.message).toMatch(/limit of 1,000/);
});
