import { expect, test } from "vitest";
import { formatDifference } from "../../src/report/figures.js";
import { eventually, inChromium, openWorkbench } from "./browser.js";
import { CRYPT, DUEL, MELEE } from "./fights.js";

inChromium("the workbench's answers", () => {
  test("pin, sweep and replay give what compare, sweep and replay print", async () => {
    // With over 1,000 trials a sweep is sketched first.
    const files = { "duel.yaml": DUEL.replace("trials: 500", "trials: 1100") };
    const { page, folder, control, press, tab, panel, csvOf, csv, reach } = await openWorkbench(files);
    await press("Pin");
    await control(MELEE).fill("25");
    await reach("done");
    const set = ["duel.yaml", "--set", `${MELEE}=25`];
    const { differences } = await folder.json("compare", ...set);
    expect(await page.locator(".difference").first().textContent()).toBe(
      formatDifference(differences["win_rate.spear"], "share"),
    );
    await tab("Compare");
    expect(await csvOf(await panel("Compare"))).toBe(await csv("compare", ...set));
    await press("Unpin");
    await eventually(() => page.locator(".difference").count()).toBe(0);

    await page.getByRole("button", { name: "Sweep armour" }).first().click();
    const vary = ["--vary", "sides.spear.Spearman.armour=0..5"];
    expect(await csvOf(await panel("Sweep"))).toBe(await csv("sweep", ...set, ...vary));
    expect(await page.getByLabel("Values").inputValue()).toBe("0..5");

    await tab("Replay");
    await page.getByRole("spinbutton", { name: "Trial", exact: true }).fill("7");
    const shown = await panel("Replay");
    const { steps, members } = await folder.json("replay", ...set, "--trial", "7");
    const told = (index: number) => steps.at(index).events.map(({ text }: { text: string }) => text);
    await press("Next");
    expect(await shown.locator("[aria-current] li").allTextContents()).toEqual(told(1));
    await page.getByRole("slider", { name: "Step" }).press("End");
    expect(await shown.locator("[aria-current] li").allTextContents()).toEqual(told(-1));
    const [{ hp, max_hp, gauges }] = members;
    expect(await shown.locator(".cards .side-0 .gauge").allTextContents()).toEqual([
      `Hp${hp}/${max_hp}`,
      `Stamina${gauges.stamina.value}/${gauges.stamina.max}`,
    ]);
  });

  test("a pin outlives Revert, a renaming and a look at an example, and says when it is played again", async () => {
    const { page, folder, control, press, reach, rename, unfold, picker, banner } = await openWorkbench();
    const difference = () => reach("done").then(() => page.locator(".difference").allTextContents());
    const compared = async (...flags: string[]) => {
      const { differences } = await folder.json("compare", "pinned.yaml", "duel.yaml", ...flags);
      return ["spear", "dagger"].map((side) => formatDifference(differences[`win_rate.${side}`], "share"));
    };
    folder.write("pinned.yaml", folder.read("duel.yaml").replace("20 } #", "40 } #"));
    await control(MELEE).fill("40");
    await press("Pin");
    await press("Revert");
    await eventually(banner).toContain("The pin stays.");
    const expected = await compared();
    expect(await difference()).toEqual(expected);
    await rename("the side spear", "pikes");
    await picker.selectOption({ label: "Ghouls in the crypt" });
    await eventually(() => page.getByRole("button", { name: "Unpin" }).count()).toBe(0);
    await picker.selectOption({ label: "Duel (edited)" });
    expect([await difference(), await page.locator(".pin-note").textContent()]).toEqual([expected, ""]);

    await unfold("More");
    await control("seed").fill("2");
    expect(await difference()).toEqual(await compared("--seed", "2"));
    expect(await page.locator(".pin-note").textContent()).toContain("played again with seed 2 in place of 1");
  });

  test("dice are swept, and a bad range gets a message about its box", async () => {
    const { page, panel, csvOf, csv } = await openWorkbench({ "crypt.yaml": CRYPT });
    const values = page.getByRole("textbox", { name: "Values" });
    await page.locator(".group.side-1").getByRole("button", { name: "Sweep hp" }).click();
    const shown = await panel("Sweep");
    expect(await values.inputValue()).toBe("1d8, 2d8, 3d8, 4d8, 5d8, 6d8");
    // The party wins no trial at 5d8 or 6d8, and the first of equals is named.
    expect(await shown.locator(".verdict").textContent()).toMatch(/runs from none at 5d8 to .* at 1d8/);
    const vary = `sides.ghouls.Ghoul.hp=${await values.inputValue()}`;
    expect(await csvOf(shown)).toBe(await csv("sweep", "crypt.yaml", "--vary", vary));

    await page.getByLabel("Vary").selectOption("sides.party.Fighter.level");
    await panel("Sweep");
    for (const [typed, message] of [
      ["plenty", /^Values: Level must be a whole number, not "plenty"\.$/],
      ["1-4", /A range is written 1\.\.4\.$/],
      ["1..4:0", /^Values: The step after the colon/],
      ["3", /^Values: Give two values or more/],
      ["", /^Values: Give two values or more/],
    ] as const) {
      await values.fill(typed);
      await values.press("Enter");
      await eventually(() => shown.locator(".refusal").textContent()).toMatch(message);
      expect([await values.getAttribute("aria-invalid"), await shown.locator(".verdict").count()]).toEqual(["true", 0]);
      expect(await shown.textContent()).not.toContain("--");
    }
  });
});
