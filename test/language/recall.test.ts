import { expect, test } from "vitest";
import { Code } from "../../src/language/code.js";
import { compileFormula } from "../../src/language/compile.js";
import { scaleOf } from "../../src/language/vocabulary.js";

const tables = new Map();
const vocabulary = (variables, more = {}) => ({
  variables: new Map(Object.entries(variables)),
  scaled: ["stance"],
  tables,
  ...more,
});
const worked = (text, words, self = {}) => compileFormula(text, words).build()(self, self);

test("a text is worked out anew under each vocabulary that would read it otherwise", () => {
  const ask = (call) => ({ queries: new Map([["ask", { takes: [undefined], call }]]) });
  const stance = (...words) => ({ stance: { scale: scaleOf("stance", words), read: () => 1 } });
  const cases = [
    ["might + 1", vocabulary({ might: { constant: 2 } }), 3],
    ["might + 1", vocabulary({ might: { constant: 5 } }), 6],
    ["might + 1", vocabulary({ might: { read: () => 7 } }), 8],
    ["might + 1", vocabulary({ might: { read: () => 8 } }), 9],
    ["might + 1", vocabulary({ might: { source: ({ who }) => `${who}.a` } }), 11],
    ["might + 1", vocabulary({ might: { source: ({ who }) => `${who}.b` } }), 21],
    ["rules.cost * 2", vocabulary({}, { rules: { cost: 1 } }), 2],
    ["rules.cost * 2", vocabulary({}, { rules: { cost: 4 } }), 8],
    ["far-off", vocabulary({ far: { constant: 9 }, off: { constant: 2 } }), 7],
    ["far-off", vocabulary({ far: { constant: 9 }, off: { constant: 2 }, far_off: { constant: 1 } }), 1],
    ["stance == low", vocabulary(stance("high", "low")), 1],
    ["stance == low", vocabulary(stance("low", "high")), 0],
    [
      "ask(2)",
      vocabulary(
        {},
        ask((_self, _other, value) => value > 1),
      ),
      1,
    ],
    [
      "ask(2)",
      vocabulary(
        {},
        ask((_self, _other, value) => value > 3),
      ),
      0,
    ],
    ["bonus(1)", vocabulary({}, { tables: new Map([["bonus", [[0, 3]]]]) }), 3],
    ["bonus(1)", vocabulary({}, { tables: new Map([["bonus", [[0, 4]]]]) }), 4],
  ];
  for (const [text, words, value] of [...cases, ...cases.toReversed()])
    expect([text, worked(text, words, { a: 10, b: 20 })]).toEqual([text, value]);
});

test("a text that was sound is refused where a name has gone, or where it may not stand", () => {
  const words = vocabulary({ grit: { constant: 2 } });
  expect(worked("target.grit + 1", words)).toBe(3);
  expect(() => worked("target.grit + 1", vocabulary({}))).toThrow("unknown name");
  expect(() => compileFormula("target.grit + 1", words, { noTarget: "no target here." })).toThrow("no target here.");
});

test("a text that is recalled is not checked again, but still makes room for its names and numbers its own values", () => {
  const allotted = [];
  const read = () => 1;
  const compile = (place, code) => {
    const source = () => `self.list[${allotted.push(place) && place}]`;
    return compileFormula(
      "if(false, dropped, kept) + other",
      vocabulary({ dropped: { source }, kept: { source }, other: { read } }),
      { code },
    );
  };
  const used = new Code();
  used.ref("something else");
  const [first, second] = [compile(0, new Code()), compile(1, used)];
  expect(second.reads).toBe(first.reads);
  expect(allotted).toEqual([0, 0, 1, 1]);
  expect([first, second].map((formula) => formula.build()({ list: [10, 20] }))).toEqual([11, 21]);
});
