import { expect, test } from "vitest";
import { playbookOf, withPlaybook } from "../../src/experiments/tactics/playbook.js";
import { Ways } from "../../src/experiments/tactics/ways.js";
import { VariantPlayer } from "../../src/experiments/variants.js";
import { parseScenario } from "../../src/index.js";

/** Both show a sign in round 1. In round 2 the table gives Red's chance in a hundred, by its sign and then Blue's. */
const SIGNS = `
system: custom
rules:
  counters: { sign: { max: 3 } }
  tables: { odds: { 11: 20, 12: 10, 13: 30, 21: 100, 22: 0, 23: 100, 31: 60, 32: 40, 33: 70 } }
  actions:
    one: { do: sign = 1 }
    two: { do: sign = 2 }
    three: { do: sign = 3 }
    settle: { when: round == 2, do: { if: d100 <= odds(10 * sign + target.sign), then: target.hp = 0, else: hp = 0 } }
sides:
  red: [{ name: Red, policy: [settle, one] }]
  blue: [{ name: Blue, policy: [{ do: one, when: round == 1 }] }]
`;

const way = (sign) => [[[{ do: "settle" }, { do: sign }]], [[{ do: sign, when: "round == 1" }]]];
const signsOf = (playbooks) => playbooks.map((playbook) => playbook?.[0].at(-1).do);

async function waysWith(...signs) {
  const ways = new Ways(await parseScenario(SIGNS), new VariantPlayer({}), { first: 1, count: 1000 });
  for (const sign of signs) await ways.add([way(sign)]);
  return ways;
}

test("each side takes the list whose worst result is best, and not the best answer to the written one", async () => {
  const ways = await waysWith("two", "three");
  expect(signsOf(ways.changes())).toEqual(["three", "two"]);
  // Against Blue's two, Red's three does most harm, and the other way round.
  expect(ways.teams.map((team) => signsOf(ways.threatsTo(team)))).toEqual([
    ["three", "two"],
    ["three", "two"],
  ]);
});

test("the written list stays where no other is safer", async () => {
  const ways = await waysWith("two");
  expect(signsOf(ways.changes())).toEqual([undefined, "two"]);
  expect(signsOf(ways.threatsTo(ways.teams[1]))).toEqual(["one", "two"]);
});

test("a fallback follows a list, less the entries that the list has already", async () => {
  const team = { subject: await parseScenario(SIGNS), index: 0, fallback: [[{ do: "settle" }, { do: "one" }]] };
  expect(playbookOf(withPlaybook(team, [[{ do: "two" }, { do: "one" }]]))).toEqual([
    [{ do: "two" }, { do: "one" }, { do: "settle" }],
  ]);
});
