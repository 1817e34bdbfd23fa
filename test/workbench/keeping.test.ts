import { expect, test } from "vitest";
import { DUEL, eventually, inChromium, MELEE, newVisitor, openWorkbench } from "./browser.js";

const EDITED = DUEL.replace("armour: 1", "armour: 2 # Копейщик");

inChromium("keeping and sharing in the workbench", () => {
  test("edits outlive a reload, an example, a revert and a rewritten page, and stay with their own file", async () => {
    const { page, folder, file, write, open, control, type, rates, changes, press } = await openWorkbench();
    const picker = page.getByLabel("Scenario to open");
    const first = await rates();
    await control(MELEE).fill("40");
    await type(EDITED);
    const edited = await rates();
    expect(edited).not.toEqual(first);

    await page.reload();
    expect(await rates()).toEqual(edited);
    await picker.selectOption({ label: "Spear vs dagger with a rush" });
    await eventually(() => page.locator(".status").textContent()).toContain("100,000 trials");
    expect(await changes()).toEqual([]);
    await picker.selectOption({ label: "Duel (edited)" });
    expect(await rates()).toEqual(edited);
    await press("Revert");
    expect(await rates()).toEqual(first);
    await press("Bring my edits back");
    expect(await rates()).toEqual(edited);

    await open(await write("duel.yaml", "--out", "elsewhere"));
    expect(await rates()).toEqual(first);

    folder.write("duel.yaml", `${DUEL}# rewritten\n`);
    expect(await write("duel.yaml")).toBe(file);
    await open(file);
    expect(await rates()).toEqual(first);
    await picker.selectOption({ label: "Duel (edited)" });
    expect(await rates()).toEqual(edited);
  });

  test("a link and a saved page carry the files, the flags and the edits to someone else", async () => {
    const files = {
      "fights/duel.yaml": `${DUEL}rules: ../house.yaml\n`,
      "house.yaml": "stamina: { rest: 3 }",
      "patch/house.yaml": "stamina: { base: 4 }",
    };
    const flags = ["--rules", "patch/house.yaml", "--set", "Distance=Clinch", "--seed", "9", "--trials", "1200"];
    const { page, folder, control, rates, press, download, csv } = await openWorkbench(files, ...flags);
    await control(MELEE).fill("40");
    const sent = await rates();
    const expected = await csv("run", "fights/duel.yaml", ...flags, "--set", `${MELEE}=40`);
    expect(await download("Download the CSV")).toBe(expected);
    folder.write("alone.yaml", await download("Download the YAML"));
    expect(await csv("run", "alone.yaml")).toBe(expected);
    folder.write("copy.html", await download("Download this page"));
    await press("Copy link");
    const link = await page.getByLabel("Link", { exact: true }).inputValue();

    const friend = await newVisitor({ viewport: { width: 360, height: 700 } });
    await friend.open(link);
    expect(await friend.download("Download the CSV")).toBe(expected);
    await friend.panel("Results");
    expect(await friend.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await friend.control(MELEE).fill("10");
    const own = await friend.rates();
    await friend.page.reload();
    expect(await friend.rates()).toEqual(own);
    await friend.page.goto(link);
    await eventually(friend.rates).toEqual(sent);
    expect(await friend.page.getByLabel("Scenario to open").textContent()).toContain("from a link (edited)");

    await friend.page.goto(link.slice(0, -20));
    await eventually(() => friend.page.locator(".banner").textContent()).toContain("This link is broken");

    await friend.open(folder.path("copy.html"));
    expect(await friend.rates()).toEqual(sent);
  });
});
