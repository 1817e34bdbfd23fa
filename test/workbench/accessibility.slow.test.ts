import { expect, test } from "vitest";
import { inChromium, openWorkbench } from "./browser.js";
import { CRYPT, DUEL } from "./fights.js";

inChromium("the workbench's accessibility", () => {
  test.each([
    ["light", DUEL, "sides.spear.Spearman.count", "spear"],
    ["dark", CRYPT, "sides.party.Fighter.count", "party"],
  ] as const)("axe-core finds no fault in any tab or dialog, in %s colours", async (colorScheme, text, count, side) => {
    const { page, control, press, tab, panel, faults, reach, type, link } = await openWorkbench({ "x.yaml": text });
    const check = async (place: string) => expect.soft(await faults(), place).toEqual([]);
    await page.emulateMedia({ colorScheme });
    await panel("Results");
    await check("the first screen");

    await press("Pin");
    await control(count).fill("2");
    await control(count).fill("0");
    await reach("done");
    await link();
    await panel("Results");
    await page.locator("details").evaluateAll((folds) => folds.map((fold) => fold.setAttribute("open", "")));
    await check("every fold");
    await tab("YAML");
    for (const name of ["Compare", "Sweep", "Replay"]) {
      await tab(name);
      await panel(name);
      await check(name);
    }

    await tab("Controls");
    for (const name of [`Add combatant to ${side}`, "Rename the fight", "Licences"]) {
      await press(name);
      await page.getByRole("dialog").waitFor();
      await check(name);
      await page.keyboard.press("Escape");
    }
    await type(`${text}sides: [`);
    await reach("broken");
    await check("an error in the editor");
    await tab("Controls");
    await check("an error, from the controls");
  });
});
