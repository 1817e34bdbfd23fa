import { expect, test } from "vitest";
import { parse } from "../../src/language/parse.js";

test("the same text is read anew where other names are known", () => {
  const read = (...known) => parse("guard-break", (name) => known.includes(name));
  expect(read("guard_break")).toMatchObject({ name: "guard_break" });
  expect(read()).toMatchObject({ operator: "-", left: { name: "guard" }, right: { name: "break" } });
  expect(read("guard_break")).toMatchObject({ name: "guard_break" });
});
