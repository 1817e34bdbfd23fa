import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Value } from "../../src/diagnostics/data.js";
import { InputError } from "../../src/diagnostics/problem.js";
import { type BaselineEntry, matchEntries, storedFigure, updateBaseline } from "../../src/experiments/baseline.js";
import { formatBaseline, parseBaseline } from "../../src/experiments/baseline-format.js";
import { exactly, type Figure, UNDEFINED } from "../../src/stats/figure.js";

function entry(file: string, name = file, values: Record<string, Value> = {}): BaselineEntry {
  return {
    file,
    name,
    system: "ide4",
    seed: 1,
    trials: 1000,
    values: new Map(Object.entries({ distance: "long", "rules.rush": 2, "rules.dice": [1, 2], ...values })),
    metrics: new Map<string, Figure>([
      [`win_rate.${name}`, { value: 0.5, low: 0.4, high: 0.6 }],
      ["comeback_rate", UNDEFINED],
    ]),
  };
}

function linesAdded(before: string, after: string) {
  const old = new Set(before.split("\n"));
  return after.split("\n").flatMap((line) => (old.has(line) ? [] : line.trim()));
}

describe("a stored figure", () => {
  it("has four decimals, with its ends rounded outwards", () => {
    expect(storedFigure({ value: 0.271836, low: 0.266281, high: 0.277412 })).toEqual({
      value: 0.2718,
      low: 0.2662,
      high: 0.2775,
    });
    expect(storedFigure(exactly(1 / 3))).toEqual(exactly(0.3333));
  });

  it("never rounds a rare event to never, or a likely one to always", () => {
    expect(storedFigure({ value: 0.00001, low: 5.6e-7, high: 0.00018 }).value).toBe(0.00001);
    expect(storedFigure({ value: 0.99999, low: 0.99982, high: 0.9999994 }).value).toBe(0.99999);
    expect(storedFigure({ value: 1.1e-8, low: 0, high: 0.00016 }).value).toBe(1e-8);
  });

  it("holds the interval that it came from, and its own value", () => {
    const size = fc.double({ min: 1e-9, max: 1e4, noNaN: true });
    const holds = fc.property(size, size, size, (value, down, up) => {
      const stored = storedFigure({ value, low: value - down, high: value + up });
      expect(stored.low).toBeLessThanOrEqual(Math.min(stored.value as number, value - down + 1e-11));
      expect(stored.high).toBeGreaterThanOrEqual(Math.max(stored.value as number, value + up - 1e-11));
    });
    fc.assert(holds, { seed: 1 });
  });
});

describe("the baseline file", () => {
  it("gives back what was written, whatever the names", () => {
    const names = ["007", "__proto__", "constructor", 'a "b"\n', "Копейщик"];
    const entries = names.map((name, i) => entry(`${i}.yaml`, name, { "rules.rush": i % 2, [`rules.${name}`]: null }));
    expect(parseBaseline(formatBaseline(entries), "b.json")).toEqual(entries);
  });

  it("does not depend on the order of the files", () => {
    const entries = [entry("b"), entry("a", "a", { "rules.rush": 5 })];
    expect(formatBaseline(entries)).toBe(formatBaseline(entries.toReversed()));
  });

  it("has one metric a line", () => {
    expect(formatBaseline([entry("a")])).toContain(
      '\n        "win_rate.a": { "value": 0.5, "low": 0.4, "high": 0.6 },\n',
    );
  });

  it("shows a changed default as one changed line", () => {
    const write = (rush: number) => formatBaseline(["a", "b", "c"].map((f) => entry(f, f, { "rules.rush": rush })));
    expect(linesAdded(write(2), write(3))).toEqual(['"rules.rush": 3']);
  });

  const good = formatBaseline([entry("a")]);
  it.each([
    ["a cut file", good.slice(0, 80), "is not JSON"],
    ["a merge conflict", `<<<<<<< HEAD\n${good}`, "merge conflict"],
    ["other JSON", '{ "name": "fairfight" }', "is not a baseline"],
    ["a list", "[]", "is not a baseline"],
    ["a later format", good.replace('"format": 1', '"format": 2'), "format 2"],
    ["a figure that is text", good.replace("0.5", '"0.5"'), 'scenarios[0].metrics["win_rate.a"]'],
    ["a value outside its interval", good.replace("0.5", "0.7"), "low <= value <= high"],
    ["no trials", good.replace("1000", "0"), "scenarios[0].trials"],
    ["a repeated file", formatBaseline([entry("a"), entry("a")]), "listed twice"],
  ])("refuses %s, by name", (_, text, cause) => {
    expect(() => parseBaseline(text, "b.json")).toThrow(InputError);
    expect(() => parseBaseline(text, "b.json")).toThrow(cause);
    expect(() => parseBaseline(text, "b.json")).toThrow(/^b\.json /);
  });
});

describe("finding a scenario's entry", () => {
  const pairs = (baseline: BaselineEntry[], scenarios: BaselineEntry[]) =>
    [...matchEntries(baseline, scenarios)].map(([file, found]) => `${file}=${found.file}`);

  it("keeps two scenarios of one name apart", () => {
    const twins = [entry("a", "Duel"), entry("b", "Duel")];
    expect(pairs(twins, twins)).toEqual(["a=a", "b=b"]);
    expect(pairs([twins[0]], twins)).toEqual(["a=a"]);
  });

  it("follows a scenario that was renamed, or a file that was moved", () => {
    expect(pairs([entry("a", "Duel")], [entry("a", "Brawl")])).toEqual(["a=a"]);
    expect(pairs([entry("a", "Duel")], [entry("moved", "Duel")])).toEqual(["moved=a"]);
  });

  it("does not guess between several", () => {
    expect(pairs([entry("a", "Duel"), entry("b", "Duel")], [entry("c", "Duel")])).toEqual([]);
    expect(pairs([entry("a", "Duel")], [entry("b", "Duel"), entry("c", "Duel")])).toEqual([]);
  });
});

it("an update keeps the entries of files that remain, and says what it did with each", () => {
  const old = ["same", "changed", "other", "deleted"].map((file) => entry(file));
  const fresh = [entry("same"), entry("changed", "changed", { distance: "far" }), entry("new")];
  const { baseline, changes } = updateBaseline(old, fresh, new Set(["other"]));
  expect(baseline).toEqual([...fresh, entry("other")]);
  expect(changes.map(({ file, change }) => `${file} ${change}`)).toEqual([
    "same unchanged",
    "changed updated",
    "new added",
    "other kept",
    "deleted removed",
  ]);
});
