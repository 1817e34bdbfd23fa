import { expect, it } from "vitest";
import { run } from "../../src/index.js";
import { read } from "./fights.js";

const always = (step) => ({ traits: { habit: { everyone: true, on_round_end: { each: "enemies", do: step } } } });
const fights = [{ name: "one" }, { name: "two" }];
const fighter = { class: "fighter", policy: ["attack"] };

it.each([
  ["weapons.spear.long", "ide4", { weapons: ["spear"], policy: ["rest"] }, { rules: always({ use: "hold" }) }],
  ["weapons.throwing_knife.ammunition", "ide4", { weapons: ["throwing_knife"] }, { mode: "quick", fights }],
  ["missiles.thrown", "becmi", { ...fighter, weapons: ["spear"] }, { fights }],
  ["weapons.unarmed.damage", "becmi", { ...fighter, weapons: ["dagger"] }, { rules: always({ use: "shoot" }) }],
])("a result rests on %s where only a step or a fight's door reads it", async (path, system, sheet, keys) => {
  const rulesUsed = async (more) => {
    const foes = (more.fights ?? [undefined]).map((fight, index) => ({
      name: `B${index}`,
      ...sheet,
      fight: fight?.name,
    }));
    const sides = { a: [{ name: "A", ...sheet }], b: foes };
    return (await run(await read({ system, trials: 5, max_rounds: 3, ...more, sides }))).rules_used;
  };
  expect(await rulesUsed(keys)).toContain(path);
  expect(await rulesUsed({ mode: keys.mode })).not.toContain(path);
});
