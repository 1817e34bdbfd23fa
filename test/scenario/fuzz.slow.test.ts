import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../../src/diagnostics/problem.js";
import { fileKind } from "../../src/scenario/read.js";
import type { Scenario } from "../../src/scenario/scenario.js";
import { parseVary } from "../../src/scenario/settings.js";
import { listValues } from "../../src/scenario/values.js";
import { toYaml } from "../../src/scenario/write.js";
import { run } from "../../src/simulate/run.js";
import { allSystems } from "../../src/systems/registry.js";
import { duel, encounter, read } from "./support.js";

/** FUZZ_RUNS and FUZZ_SEED search further than the suite does. */
const OPTIONS = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
  includeErrorInReport: true,
};

const SAMPLES = [
  ...readdirSync("test/reference")
    .filter((file) => file.endsWith(".yaml"))
    .map((file) => readFileSync(`test/reference/${file}`, "utf8")),
  ...allSystems().map(({ starter }) => starter),
  duel(
    "<<: *a, from: Guard, weapons: [pike]",
    `x-a: &a { hp: 9 }
library: { combatants: { Guard: { policy: calm } }, policies: { calm: [rest] } }
rules: [{ weapons: { pike: { damage: 2d6, comfortable: [long] }, axe: null } }]
expect: [{ metric: win_rate.red, min: 45% }]`,
  ),
  encounter("{ from: ghoul, count: 2 }", "distance: 2d6\nrules: { spellbook: { sleep: { area: 10 } } }"),
];

const MARKS = [..."\n\t :,-#&*!|>'\"%[]{}?.=\0\u00a0“я𝒳", ": ", "- ", "\n  ", "<<: ", "*a", "&a ", "---\n"];
const VALUES = [
  ..."0 -1 1.5 1e9 1e999 .nan 45% 0,5 null ~ yes [] {} [[]] [null] {a:b} '' d0 1d6 99d99 __proto__ constructor".split(
    " ",
  ),
  ..."attack goblin sword far none roll hp 1/0 0/0 round>1 {do:rest} [attack,attack] {__proto__:1} {from:orc}".split(
    " ",
  ),
  "",
];
const KEYS = [...new Set(SAMPLES.flatMap((text) => text.match(/\b[a-z_]+(?=:)/g) ?? []))];

function replaceNth(text: string, pattern: RegExp, nth: number, replacement: (found: string) => string): string {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const { index, 0: found } = matches[nth % matches.length];
  return text.slice(0, index) + replacement(found) + text.slice(index + found.length);
}

const edit = (pattern: RegExp, replacement: fc.Arbitrary<string>) =>
  fc.tuple(fc.nat(9999), replacement).map(
    ([nth, piece]) =>
      (text: string) =>
        replaceNth(text, pattern, nth, (found) => piece.replaceAll("$&", () => found)),
  );

const edits = fc.oneof(
  edit(/./gs, fc.constantFrom("", ...MARKS, ...MARKS.map((mark) => `$&${mark}`))),
  edit(/.*\n/g, fc.constantFrom("", "$&$&", " $&")),
  edit(/\b[a-z_]+(?=:)/g, fc.constantFrom(...KEYS, "__proto__", "constructor")),
  { weight: 3, arbitrary: edit(/(?<=: )(\[[^\]]*\]|\{[^{}]*\}|[^,}\n]+)/g, fc.constantFrom(...VALUES)) },
);

const mutated = fc
  .tuple(fc.constantFrom(...SAMPLES), fc.array(edits, { minLength: 1, maxLength: 3 }))
  .map(([sample, changes]) => changes.reduce((text, change) => change(text), sample));

const generated = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.array(fc.constantFrom(...MARKS, ...VALUES, ...KEYS), { maxLength: 40 }).map((pieces) => pieces.join("")),
  fc.tuple(fc.constantFrom(...KEYS), fc.json()).map(([key, json]) => duel("", `${key}: ${json}`)),
  fc.tuple(fc.constantFrom(...KEYS), fc.json()).map(([key, json]) => encounter(`{ from: orc, ${key}: ${json} }`)),
);

function hasOnlyFiniteNumbers(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  return typeof value !== "object" || value === null || Object.values(value).every(hasOnlyFiniteNumbers);
}

async function expectPlayable(scenario: Scenario) {
  expect(hasOnlyFiniteNumbers(scenario)).toBe(true);
  const result = await run({ ...scenario, trials: 2, maxRounds: Math.min(scenario.maxRounds, 10) });
  expect(hasOnlyFiniteNumbers(result)).toBe(true);
  expect(await read(toYaml(scenario))).toMatchObject({ ...scenario, ownRules: expect.anything() });
}

async function valueOrError<T>(attempt: () => T | Promise<T>): Promise<T | InputError> {
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof InputError) || error.problems.length === 0) throw error;
    return error;
  }
}

it.each([
  ["mutated", mutated],
  ["generated", generated],
])("%s text is a fight that can be played, or has problems with places in it", (_, texts) =>
  fc.assert(
    fc.asyncProperty(texts, async (text) => {
      fileKind(text);
      const outcome = await valueOrError(() => read(text));
      if (!(outcome instanceof InputError)) return expectPlayable(outcome);
      const lines = text.split(/\r\n?|\n/);
      for (const { position } of outcome.problems) {
        expect(position?.column).toBeGreaterThanOrEqual(1);
        expect(position?.column).toBeLessThanOrEqual(lines[(position?.line ?? 0) - 1].length + 1);
      }
    }),
    OPTIONS,
  ),
);

it("any value at any path is a fight that can be played, or an input error", async () => {
  const scenarios = await Promise.all(SAMPLES.map((text) => read(text)));
  const paths = scenarios.map((scenario) => [...listValues(scenario).keys()]);
  const tails = fc.constantFrom("", "", "", ".0", ".0.when", ".x", "^");
  const flags = fc
    .tuple(fc.nat(SAMPLES.length - 1), fc.nat(99_999), tails, fc.constantFrom(...VALUES, "1..3"))
    .map(([sample, nth, tail, value]) => {
      const path = paths[sample][nth % paths[sample].length];
      return [sample, `${tail === "^" ? path.replace(/\.[^.]*$/, "") : path + tail}=${value}`] as const;
    });
  await fc.assert(
    fc.asyncProperty(flags, async ([sample, flag]) => {
      await valueOrError(() => parseVary(flag, scenarios[sample]));
      const outcome = await valueOrError(() => read(SAMPLES[sample], { set: [flag] }));
      if (!(outcome instanceof InputError)) await expectPlayable(outcome);
    }),
    OPTIONS,
  );
});
