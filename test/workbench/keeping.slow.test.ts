import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { inProject } from "../support/cli.js";
import { commandLine, eventually, inChromium, newTab, newVisitor, openWorkbench } from "./browser.js";
import { DUEL, MELEE } from "./fights.js";
import { FORMAT_1 } from "./format-1.js";

const EDITED = DUEL.replace("armour: 1", "armour: 2 # Копейщик");
const EXAMPLE = "Ghouls in the crypt";

inChromium("keeping and sharing in the workbench", () => {
  test("edits outlive a reload, an example, a revert and a rewritten page, and stay with their own file", async () => {
    const { page, folder, file, write, open, type, rates, press, picker, reach } = await openWorkbench();
    const first = await rates();
    await type(EDITED);
    const edited = await rates();
    expect(edited).not.toEqual(first);

    await page.reload();
    expect(await rates()).toEqual(edited);
    await picker.selectOption({ label: EXAMPLE });
    await reach("playing");
    expect(await page.locator(".changes li").count()).toBe(0);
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
    const visitor = await openWorkbench(files, ...flags);
    const { folder, control, rates, download, csv, picker, savedYaml } = visitor;
    expect(await visitor.chosen()).toBe("Duel");
    await control(MELEE).fill("40");
    const sent = await rates();
    const expected = await csv("run", "fights/duel.yaml", ...flags, "--set", `${MELEE}=40`);
    expect(await download("Download the CSV")).toBe(expected);
    expect(await savedYaml()).toContain("# his trade");
    const link = await visitor.link();
    await picker.selectOption({ label: EXAMPLE });
    folder.write("copy.html", await download("Download this page"));

    const friend = await newVisitor();
    await friend.open(link);
    expect(await friend.download("Download the CSV")).toBe(expected);
    await friend.control(MELEE).fill("10");
    const own = await friend.rates();
    await friend.page.reload();
    expect(await friend.rates()).toEqual(own);
    await friend.page.goto(link);
    await eventually(friend.rates).toEqual(sent);
    expect(await friend.picker.textContent()).toContain("Duel, from a link (edited)");
    await friend.page.goto(link.slice(0, -20));
    await eventually(friend.banner).toContain("This link is broken");

    // The copy was saved while an example was open.
    await friend.open(folder.path("copy.html"), "playing");
    expect(await friend.chosen()).toBe(EXAMPLE);
    await friend.picker.selectOption({ label: "Duel" });
    expect(await friend.download("Download the CSV")).toBe(expected);
  });

  test.each(["a link", "the file"])(
    "two tabs, the second opened by %s, lose none of each other's work",
    async (way) => {
      const first = await openWorkbench();
      await first.control(MELEE).fill("30");
      await first.reach("done");
      const second = await newTab(first.page.context());
      await second.open(way === "a link" ? await first.link() : first.file);
      await second.control("sides.spear.Spearman.armour").fill("3");
      await second.reach("done");
      if (way === "the file") await eventually(first.banner).toContain("Both versions are kept");
      await first.control(MELEE).fill("35");
      await first.reach("done");
      await second.control("sides.spear.Spearman.armour").fill("4");
      await second.reach("done");
      for (const [tab, text] of [
        [first, DUEL.replace("20 } #", "35 } #")],
        [second, DUEL.replace("20 } #", "30 } #").replace("armour: 1", "armour: 4")],
      ] as const) {
        await tab.page.reload();
        await tab.reach("done");
        expect(await tab.text()).toBe(text);
        expect(await tab.picker.locator("option", { hasText: "(edited)" }).count()).toBe(2);
      }
    },
  );

  test("a link and kept edits of the first release open, whole", async () => {
    const names = ["fights/crypt.yaml", "fights/folk.yaml", "house.yaml", "patch/house.yaml"];
    const read = (name: string) => readFileSync(inProject(`test/workbench/format-1/${name}`), "utf8");
    const { write, csv } = commandLine(Object.fromEntries(names.map((name) => [name, read(name)])));
    const { href, pathname } = pathToFileURL(await write(names[0], ...FORMAT_1.flags));
    const expected = await csv(
      "run",
      names[0],
      ...FORMAT_1.flags,
      ...FORMAT_1.changes.flatMap((one) => ["--set", one]),
    );

    const linked = await newVisitor();
    await linked.open(href + FORMAT_1.fragment);
    expect([await linked.download("Download the CSV"), await linked.text()]).toEqual([expected, FORMAT_1.text]);

    const { page, open, download, text, chosen, picker, control, reach } = await newVisitor();
    await open(href);
    const entries = Object.entries(FORMAT_1.storage).map(([key, value]) => [key.replace("PAGE", pathname), value]);
    await page.evaluate((all) => all.map(([key, value]) => localStorage.setItem(key, value)), entries);
    await page.reload();
    expect([await download("Download the CSV"), await text()]).toEqual([expected, FORMAT_1.text]);
    expect(await chosen()).toBe("Crypt (edited)");
    await picker.selectOption({ label: `${EXAMPLE} (edited)` });
    await reach("playing");
    expect(await control("sides.ghouls.Ghoul.count").inputValue()).toBe("6");
  });
});
