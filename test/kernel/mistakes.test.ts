/** A mistake in a written rule gets its line, its column inside the formula, and the nearest name. ‸ marks the place. */
import { expect, it } from "vitest";
import { parseScenario } from "../../src/index.js";

const HEAD = "stats: { skill: 1 }\n  numbers: { edge: 2 }\n  counters: { breath: { max: 3 } }";
const file = (rules, sheet = "", system = "custom") =>
  `system: ${system}\nrules:\n  ${system === "custom" ? HEAD : "numbers: { edge: 2 }"}\n  ${rules}\nsides:\n  a: [{ name: A${sheet} }]\n  b: [{ name: B }]\n`;
const steps = (list) => file(`actions:\n    act:\n      do:\n${list.map((step) => `        - ${step}`).join("\n")}`);

it.each([
  [steps(["target.hp -= 2 * ‸skil"]), /Did you mean "skill"/],
  [steps(['"target.hp -= 2 + ‸egde"']), /Did you mean "edge"/],
  [steps(["target.hp -= ‸roll", "let roll = d6"]), /read before its `let`/],
  [steps(["‸skill += 1"]), /cannot change it/],
  [steps(["‸edge = 1"]), /cannot change it/],
  [steps(["‸breth -= 1"]), /Did you mean "breath"/],
  [steps(["breath ‸== 1"]), /Write = to set/],
  [steps(["breath ‸=- 1"]), /write -= or/],
  [steps(["breath‸++"]), /write \+= 1/],
  [steps(["breath = 1‸; hp -= 1"]), /go in a list/],
  [steps(["‸if hp > 1 then hp -= 1"]), /written with colons/],
  [steps(["‸use act"]), /put a colon/],
  [steps(["‸surender"]), /Did you mean "surrender"/],
  [steps(["hp -= skill ‸d6"]), /\(skill\)d6/],
  [steps(["hp -= 4‸d6dl1"]), /dice are written like/],
  [steps(["hp -= 2 ‸if skill else 1"]), /write if\(/],
  [steps(["hp -= count(‸skill >= 5)"]), /count\(\(skill\)d6/],
  [steps(["{ if: breath == 0 or ‸1, then: hp -= 1 }"]), /a number alone/],
  [steps(["{ if: breath ‸= 1, then: hp -= 1 }"]), /write ==/],
  [steps(["let ‸skill = 2"]), /already has a meaning/],
  [steps(["{ use: ‸atc }"]), /Did you mean "act"/],
  [steps(["{ use: ‸act }"]), /comes back to itself/],
  [steps(["{ if: hp > 1, ‸thne: hp -= 1 }"]), /Did you mean "then"/],
  [steps(["‸{ repeat: 2 }"]), /needs `do`/],
  [steps(["{ each: ‸enemys, do: hp -= 1 }"]), /Did you mean "enemies"/],
  [steps(["target.hp -= ‸1-6"]), /looks like a range/],
  [steps(["target.hp -= ‸2000d6"]), /1,000 dice/],
  [file("actions: { act: { when: ‸d6 > 3, do: hp -= 1 } }"), /no dice/],
  [file("actions: { ‸act: { when: hp > 1 } }"), /needs the key "do"/],
  [file("traits: { t: { on_turn: ‸target.hp -= 1 } }"), /on_turn has no target/],
  [file("traits: { t: { ‸on_trun: hp -= 1 } }"), /Did you mean "on_turn"/],
  [file("traits: { t: { ‸on_hit: hp -= 1 } }"), /nothing raises/],
  [file("traits: { ‸edge: { on_turn: hp -= 1 } }"), /already the name of a number/],
  [file("traits: { t: { stats: { ‸skil: 2 } } }"), /Did you mean "skill"/],
  [file("tables: { ‸skill: { 1: 1 } }"), /already has a meaning/],
  [file("initiative: { roll: d6 + ‸skil }"), /Did you mean "skill"/],
  [file("turn: { actions: ‸d2 }"), /has no dice/],
  [file("presets: { p: [‸act] }"), /unknown action/],
  [file("field: 1", ", ‸skil: 2"), /Did you mean "skill"/],
  [file("traits: { tough: {} }", ", traits: [‸tuogh]"), /Did you mean "tough"/],
  [file("field: 1").replace("skill: 1", "‸round: 1"), /cannot be a stat/],
  [file("field: 1").replace("{ max: 3 }", "{ max: ‸d6 }"), /no dice/],
  [file("traits: { t: { on_hit: ‸bonus += 1 } }", "", "ide4"), /bonus/],
  [
    file("traits: { t: { on_hit: { if: outcome >= ‸sucess, then: damage += 1 } } }", "", "ide4"),
    /Did you mean "success"/,
  ],
  [file("counters: { ‸stamina: { max: 1 } }", "", "ide4"), /already has a meaning/],
  [file("actions: { ‸attack: { do: hp -= 1 } }", "", "ide4"), /already has a meaning/],
  [
    file("traits: { t: { on_hit: { if: target.save(‸posion), then: damage = 0 } } }", ", hd: 1", "becmi").replace(
      "name: B",
      "name: B, hd: 1",
    ),
    /Did you mean "poison"/,
  ],
])("%s", async (marked, message) => {
  const lines = marked.slice(0, marked.indexOf("‸")).split("\n");
  const position = { file: "scenario.yaml", line: lines.length, column: lines.at(-1).length + 1 };
  const problems = await parseScenario(marked.replace("‸", "")).then(
    () => [],
    (error) => error.problems ?? error,
  );
  expect(problems).toEqual([{ message: expect.stringMatching(message), position }]);
});
