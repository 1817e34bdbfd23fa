import { expect, test } from "vitest";
import { shortenings } from "../../src/experiments/tactics/edits.js";

test.each([
  ["hp < 5 AND (ranged or prone)", ["(ranged or prone)", "hp < 5", "ranged", "prone"]],
  ["hp < 5 or ranged and prone", [undefined, "hp < 5", "ranged", "prone"]],
  ["(ranged and prone) == 0 and random > 1", ["random > 1", "(ranged and prone) == 0", "ranged"]],
])("%s is shortened where it is joined, and nowhere else", (when, shorter) => {
  expect(
    shortenings([{ when, do: "attack" }])
      .slice(1)
      .map(([entry]) => entry.when),
  ).toEqual(shorter);
});
