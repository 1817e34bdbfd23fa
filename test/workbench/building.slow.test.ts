import { expect, test } from "vitest";
import { eventually, inChromium, openWorkbench } from "./browser.js";
import { CRYPT, DUEL } from "./fights.js";

const FOLK = "combatants:\n  pikeman: { hp: 9, weapons: [spear] }\n";

inChromium("building a fight in the workbench", () => {
  test("combatants are added, copied, renamed and removed", async () => {
    const { page, press, rename, control, changes, savedYaml, banner } = await openWorkbench({ "crypt.yaml": CRYPT });
    const focused = () => page.evaluate(() => document.activeElement?.ariaLabel);
    await press("Remove Ghoul");
    await eventually(banner).toContain("Add another combatant first");
    await press("Add combatant to ghouls");
    await page.getByLabel("Find").fill("zomb");
    await page.keyboard.press("Enter");
    await eventually(focused).toBe("Rename Zombie");
    await control("sides.ghouls.Zombie.count").fill("2");
    await press("Copy Fighter");
    await rename("Fighter B", "Ghoul");
    await eventually(() => page.locator("dialog .refusal").textContent()).toBe('Another combatant is named "Ghoul".');
    await page.getByLabel("Name", { exact: true }).fill("Squire");
    await page.keyboard.press("Enter");
    await eventually(focused).toBe("Rename Squire");
    await press("Remove Ghoul");
    await rename("the side ghouls", "dead");
    await press("Add combatant to party");
    await page.getByRole("button", { name: "A new combatant" }).click();
    await eventually(changes).toEqual([
      "Squire added",
      "Newcomer added",
      "Side ghouls → dead",
      "Ghoul removed",
      "Zombie added",
    ]);
    await press("Undo Newcomer");
    expect(await savedYaml()).toBe(
      CRYPT.replace(/.*Fighter.*\n/, (line) => line + line.replace("Fighter", "Squire"))
        .replace(/\{ name: Ghoul.*/, "{ name: Zombie, from: zombie, count: 2 }")
        .replaceAll("ghouls", "dead"),
    );
  });

  test("the first example plays under new names, given by a button or in the editor", async () => {
    const { page, write, open, rename, rates, savedYaml, chosen, type } = await openWorkbench();
    await open(await write("--trials", "1000"));
    const [first, names] = [await rates(), () => page.locator(".side .name").allTextContents()];
    await rename("the side spear", "pikes");
    await rename("the fight", "At the ford");
    await eventually(chosen).toBe("At the ford (edited)");
    expect([await rates(), await names()]).toEqual([first, ["pikes", "dagger"]]);
    const text = await savedYaml();
    expect(text).toContain("metric: win_rate.pikes");

    await type(text.replace("  pikes:", "  lances:").replace("At the ford", "On the bridge"));
    expect([await rates(), await names(), await chosen()]).toEqual([
      first,
      ["lances", "dagger"],
      "On the bridge (edited)",
    ]);
    expect(await page.locator(".problems.warning").textContent()).toContain("win_rate.pikes");
    await page.reload();
    expect([await rates(), await page.title()]).toEqual([first, "On the bridge · fairfight workbench"]);
  });

  test("files are opened: a scenario, one that it names, a library, and none that is broken", async () => {
    const files = {
      "duel.yaml": DUEL,
      "fights/Бой.yaml": `\ufeff${DUEL.replace("Duel", "Second")}rules: ../house.yaml\n`.replaceAll("\n", "\r\n"),
      "house.yaml": "stamina: { rest: 3 }",
      "folk.yaml": FOLK,
    };
    const { page, folder, choose, rates, ratesOf, chosen, banner, press, savedYaml, picker, tab, download } =
      await openWorkbench(files);
    await choose(folder.path("fights/Бой.yaml"));
    await eventually(() => page.locator(".problems").textContent()).toContain("house.yaml is not in this page");
    await choose(folder.path("house.yaml"));
    expect(await rates()).toEqual(await ratesOf("fights/Бой.yaml"));
    expect(await chosen()).toBe("Second, from Бой.yaml (edited)");

    await choose(folder.path("folk.yaml"));
    await eventually(banner).toContain("folk.yaml is now a library");
    await press("Add combatant to dagger");
    await page.getByRole("button", { name: "Pikeman" }).click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    const saved = await savedYaml();
    for (const words of ["# his trade", "- { name: Pikeman, from: pikeman }"]) expect(saved).toContain(words);
    await tab("YAML");
    await page.getByLabel("File").selectOption("folk.yaml");
    expect(await download("Save", page.locator(".file-bar"))).toBe(FOLK);

    const before = await rates();
    folder.write("old.yaml", Buffer.from(DUEL, "utf16le").fill(0xff, 0, 1));
    await choose(folder.path("old.yaml"));
    await eventually(banner).toContain("old.yaml is not UTF-8 text");
    expect(await rates()).toEqual(before);
    await press("Forget");
    await eventually(chosen).toBe("Duel");
    expect(await picker.textContent()).not.toContain("Second");
    await press("Bring it back");
    expect(await rates()).toEqual(before);
  });

  test("hostile names stay text everywhere", async () => {
    const names = ["</script><!--<script>", "<img src=x onerror=alert(1)>", "__proto__", "Sir A. B. \"=$&' Копейщик"];
    const text = DUEL.replace(
      "name: Duel",
      `name: ${JSON.stringify(names[0])}\ndescription: ${JSON.stringify(names[1])}`,
    );
    const { page, control, press, tab, panel, rename, savedYaml, reach } = await openWorkbench({ "x.yaml": text });
    expect(await page.title()).toBe(`${names[0]} · fairfight workbench`);
    await press("Pin");
    await rename("the side spear", names[1]);
    await rename("the side dagger", names[2]);
    await rename("Spearman", names[3]);
    await rename("Knife fighter", names[1]);
    await control(`sides.${names[1]}.${names[3]}.armour`).fill("2");
    await reach("done");
    expect(await page.locator(".side .name").allTextContents()).toEqual([names[1], names[2]]);
    for (const name of ["Results", "Compare", "Replay", "Sweep"]) {
      await tab(name);
      expect(await (await panel(name)).textContent()).toContain(names[1]);
    }
    expect(await page.locator("img").count()).toBe(0);
    await savedYaml();
  });
});
