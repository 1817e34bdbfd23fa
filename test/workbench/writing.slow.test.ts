import { expect, test } from "vitest";
import { eventually, inChromium, openWorkbench } from "./browser.js";
import { BRAWL, CRYPT } from "./fights.js";

const ORCS = "Orcs (4): AC 6; HD 1; hp 5, 4, 4, 3; #AT 1; D 1-6; ML 8";

inChromium("writing rules and adventures in the workbench", () => {
  test("a trait is written with completion of keys, events and names, and its replay shows each step", async () => {
    const start = BRAWL.replace(/sides:.*/s, "");
    const sides = BRAWL.slice(start.length);
    const { page, type, reach, tab, panel, press, folder, savedYaml, faults } = await openWorkbench({
      "brawl.yaml": BRAWL,
    });
    /** Types the start of a word, and picks the word from the list. */
    async function complete(typed: string, word: string) {
      await page.keyboard.type(typed);
      await page.locator(".cm-completionLabel").getByText(word, { exact: true }).click();
    }
    const head = `${sides}${start}  `;
    await type(head);
    await complete("tra", "traits");
    await page.keyboard.insertText("\n    mending:\n      ");
    await complete("eve", "everyone");
    await page.keyboard.insertText("true\n      ");
    await complete("on_round_e", "on_round_end");
    await page.keyboard.insertText("hp += ");
    await complete("mig", "might");
    await reach("done");
    const trait = "traits: \n    mending:\n      everyone: true\n      on_round_end: hp += might";
    expect(await savedYaml()).toBe(head + trait);

    await tab("Replay");
    const shown = await panel("Replay");
    const { steps } = await folder.json("replay", "saved.yaml");
    const told = steps.map(({ events }) => events.map(({ text }) => text));
    const read = () => shown.locator("[aria-current] li").allTextContents();
    const last = told.findIndex((lines: string[]) => lines.join().includes("mending: hp += might[1]"));
    expect(last).toBeGreaterThan(0);
    for (let step = 1; step <= last; step++) {
      await press("Next");
      expect(await read()).toEqual(told[step]);
    }
    expect(await faults()).toEqual([]);
  });

  test("a rule that cannot be read, or fails in play, is marked in place and keeps its text", async () => {
    const { page, type, reach, text, rates, press, tab, faults } = await openWorkbench({ "brawl.yaml": BRAWL });
    const first = await rates();
    await tab("Ask");
    await tab("Odds");
    for (const [step, marked, message] of [
      ["d6 + migth", "migth", /brawl\.yaml:10:27 .*Did you mean "might"/],
      ["d6 / (hp - 8)", "strike", /brawl\.yaml:8:5 A rule failed in play, in trial \d+: the action strike/],
    ] as const) {
      const broken = BRAWL.replace("d6 + might", step).replace("d4 }", "roll }");
      await type(broken);
      await reach("broken");
      expect(await page.locator(".problems").textContent()).toMatch(message);
      expect(await page.locator(".cm-lintRange-error").allTextContents()).toEqual([marked]);
      expect(await page.locator(".status").textContent()).toContain("Out of date");
      expect(await page.locator('.screen:not([data-state="stale"])').count()).toBe(0);
      expect([await text(), await faults()]).toEqual([broken, []]);
    }
    await page.reload();
    await reach("broken");
    expect(await text()).toContain("d6 / (hp - 8)");
    await press("Revert");
    expect(await rates()).toEqual(first);
  });

  test("a new game starts from a shipped one, as `init` writes it", async () => {
    const { page, press, folder, chosen, control, download, csv, faults } = await openWorkbench({
      "brawl.yaml": BRAWL,
    });
    await press("New");
    await page.getByRole("dialog").getByLabel("Name").fill("Grit");
    expect(await faults()).toEqual([]);
    await page.getByRole("button", { name: "Opposed 2d6" }).click();
    await eventually(chosen).toBe("Grit, your own");
    await control("rules.numbers.push_harm").fill("2");
    await eventually(() => page.locator(".changes li").count()).toBe(1);
    await folder.run("init", "grit.yaml", "--from", "2d6");
    const flags = ["--set", "name=Grit", "--set", "rules.numbers.push_harm=2"];
    expect(await download("Download the CSV")).toBe(await csv("run", "grit.yaml", ...flags));
  });

  test("a fight becomes an adventure, with foes from a pasted stat line and from a spreadsheet", async () => {
    const { page, folder, press, choose, banner, rename, reach, tab, panel, savedYaml, faults } = await openWorkbench({
      "crypt.yaml": CRYPT,
      "bog.csv": "Name,AC,HD,Damage,Morale\r\nBog imp,7,1,1d4,7\r\nEel,slippery,1,1d4,7\r\n",
    });
    const dialog = page.getByRole("dialog");
    await press("Add a fight after this one");
    await dialog.getByLabel("Name").fill("camp");
    await dialog.getByLabel("Paste a stat line").fill("four orcs");
    await press("Add");
    await eventually(() => dialog.locator(".refusal").textContent()).toContain("has no monster in it");
    expect([await dialog.getByLabel("Paste a stat line").inputValue(), await faults()]).toEqual(["four orcs", []]);
    await dialog.getByLabel("Paste a stat line").fill(ORCS);
    await press("Add");
    await dialog.waitFor({ state: "detached" });
    await reach("done");

    await choose(folder.path("bog.csv"));
    await eventually(banner).toMatch(/bog\.csv is now a library.*1 row cannot be read/);
    await press("Add combatant to ghouls");
    await dialog.getByLabel("It is in").selectOption("first");
    expect([await dialog.locator(".bad-rows li").textContent(), await faults()]).toEqual([
      expect.stringContaining("slippery"),
      [],
    ]);
    await dialog.getByRole("button", { name: "Bog imp" }).click();
    await dialog.waitFor({ state: "detached" });
    await reach("done");
    await rename("the fight first", "tomb");
    await dialog.waitFor({ state: "detached" });
    const text = await savedYaml();
    expect(text).toContain("fights:\n  - { name: tomb }\n  - { name: camp }\n");
    expect(text).toContain("- { name: Ghoul, from: ghoul, count: 3, fight: tomb } # a pack");
    expect(text).toMatch(/name: Bog imp, from: .*, fight: tomb/);
    expect(text).toMatch(/name: Orcs.*hp: \[5, 4, 4, 3\].*fight: camp/s);
    expect(await page.locator(".risks").textContent()).toContain("Past tomb");

    await tab("Replay");
    await page.getByRole("button", { name: "Typical win: party" }).click();
    await (await panel("Replay")).getByRole("button", { name: "camp" }).click();
    expect(await page.locator(".cards .side-1 li b").allTextContents()).toEqual(
      [1, 2, 3, 4].map((n) => `${n}Orcs ${n}`),
    );
    expect(await faults()).toEqual([]);

    await press("Remove the fight camp");
    await eventually(banner).toContain("camp was removed, with Orcs.");
    expect(await savedYaml()).not.toMatch(/fights?:|Orcs/);
  });
});
