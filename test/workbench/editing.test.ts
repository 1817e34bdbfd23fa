import { expect, test } from "vitest";
import { formatDifference, formatValue } from "../../src/report/figures.js";
import { DUEL, eventually, inChromium, MELEE, openWorkbench } from "./browser.js";

inChromium("editing in the workbench", () => {
  test("controls move the result to the command line's numbers, and are undone one by one", async () => {
    const { page, folder, control, rates, changes, press, download, csv, panel } = await openWorkbench();
    const first = await rates();
    const { metrics } = await folder.json("run", "duel.yaml");
    expect(first).toEqual(["spear", "dagger"].map((side) => formatValue(metrics[`win_rate.${side}`], "share")));
    expect(await (await panel("Results")).locator("#rounds svg title").count()).toBeGreaterThan(0);

    await control(MELEE).fill("40");
    expect(Number.parseFloat((await rates())[0])).toBeGreaterThan(Number.parseFloat(first[0]));
    await control("sides.dagger.Knife fighter.weapons").selectOption("sword");
    await control("sides.dagger.Knife fighter.policy").selectOption("aggressive");
    await page.locator("summary", { hasText: /^stamina$/ }).click();
    await control("rules.stamina.rest").press("ArrowUp");
    expect(await page.locator(".control", { has: control("rules.stamina.rest") }).textContent()).toContain("assumed");
    await press("Undo sides.dagger.Knife fighter.policy");
    expect(await changes()).toEqual([
      `${MELEE} 20 → 40`,
      "sides.dagger.Knife fighter.weapons [dagger] → [sword]",
      "rules.stamina.rest 2 → 3",
    ]);

    const flags = [`${MELEE}=40`, "sides.dagger.Knife fighter.weapons=[sword]", "rules.stamina.rest=3"];
    const expected = await csv("run", "duel.yaml", ...flags.flatMap((flag) => ["--set", flag]));
    expect(await download("Download the CSV")).toBe(expected);
    folder.write("saved.yaml", await download("Download the YAML"));
    expect(folder.read("saved.yaml")).toContain("skills: { melee: 40 } # his trade");
    expect(await csv("run", "saved.yaml")).toBe(expected);
    expect(await download("Download the report")).toContain(
      await page.locator("#panel-Results .verdict").textContent(),
    );

    await control(MELEE).fill("20");
    expect(await changes()).toHaveLength(2);
    await press("Undo all");
    expect(await rates()).toEqual(first);
    expect(await control("rules.stamina.rest").inputValue()).toBe("2");
  });

  test("an error is marked in place, and the old figures do not pass for current", async () => {
    const { page, type, reach, rates, control, press, tab } = await openWorkbench();
    const first = await rates();
    await control(MELEE).fill("40");
    await type(DUEL.replace("[spear]", "[sper]"));
    await reach("broken");
    expect(await page.locator(".cm-lintRange-error").allTextContents()).toEqual(["sper"]);
    expect(await page.locator(".problems").textContent()).toMatch(/duel\.yaml:11 .*Did you mean "spear"/);
    expect(await page.locator(".status").textContent()).toContain("Out of date");
    for (const name of ["Download the CSV", "Pin"])
      expect(await page.getByRole("button", { name, exact: true }).isDisabled()).toBe(true);

    await type(DUEL.replace("Spearman", "Guard"));
    await eventually(() => page.locator(".problems").textContent()).toContain(`The change ${MELEE}=40`);
    await reach("broken");
    await press(`Undo ${MELEE}`);
    expect(await rates()).toEqual(first);
    expect(await page.locator(".cm-lintRange-error, .problems li").count()).toBe(0);

    await page.getByRole("textbox", { name: "Scenario in YAML" }).press("Tab");
    expect(await page.evaluate(() => document.activeElement?.textContent)).toBe("Results");
    await tab("Controls");
    await control("sides.spear.Guard.hp").fill("0");
    await reach("broken");
    await control("sides.spear.Guard.hp").fill("16");
    expect(await rates()).toEqual(first);
  });

  test("pin, sweep and replay give what compare, sweep and replay print", async () => {
    const { page, folder, control, press, tab, panel, download, csv, reach } = await openWorkbench();
    await press("Pin");
    await control(MELEE).fill("25");
    await reach("done");
    const set = ["duel.yaml", "--set", `${MELEE}=25`];
    const { differences } = await folder.json("compare", ...set);
    expect(await page.locator(".difference").first().textContent()).toBe(
      formatDifference(differences["win_rate.spear"], "share"),
    );
    await tab("Compare");
    expect(await download("Download the CSV", await panel("Compare"))).toBe(await csv("compare", ...set));
    await press("Unpin");
    await reach("done");
    expect(await page.locator(".difference").count()).toBe(0);

    await page.getByRole("button", { name: "Sweep armour" }).first().click();
    expect(await page.getByLabel("Values").inputValue()).toBe("0..5");
    const vary = ["--vary", "sides.spear.Spearman.armour=0..5"];
    expect(await download("Download the CSV", await panel("Sweep"))).toBe(await csv("sweep", ...set, ...vary));
    await page.getByRole("textbox", { name: "Values" }).fill("plenty");
    await page.keyboard.press("Enter");
    await page.locator("#panel-Sweep .notice.bad").waitFor();

    await tab("Replay");
    await page.getByRole("spinbutton", { name: "Trial", exact: true }).fill("7");
    const stage = await panel("Replay");
    const { steps, members } = await folder.json("replay", ...set, "--trial", "7");
    const told = (index: number) => steps.at(index).events.map(({ text }: { text: string }) => text);
    await press("Next");
    expect(await stage.locator("[aria-current] li").allTextContents()).toEqual(told(1));
    await page.getByRole("slider", { name: "Step" }).press("End");
    expect(await stage.locator("[aria-current] li").allTextContents()).toEqual(told(-1));
    const [{ hp, max_hp, gauges }] = members;
    expect(await stage.locator(".cards .side-0 .gauge").allTextContents()).toEqual([
      `Hp${hp}/${max_hp}`,
      `Stamina${gauges.stamina.value}/${gauges.stamina.max}`,
    ]);
  });

  test("an edit cancels a run that would never end", async () => {
    const { page, rates, type, reach } = await openWorkbench();
    const first = await rates();
    const endless = DUEL.replace("1500", "1000000000");
    await type(endless);
    await reach("playing");
    expect(await page.locator(".status").textContent()).toMatch(/\d of 1,000,000,000 trials/);

    // One trial of this takes millions of turns, so the workers are stopped in the middle of it.
    await type(`${endless.replace(/weapons: .*/g, "count: 500\n      hp: 1000000")}max_rounds: 10000\n`);
    await eventually(() => page.locator('[id$="Spearman.count"]').inputValue()).toBe("500");
    await type(DUEL);
    expect(await rates()).toEqual(first);
  });

  test("hostile names stay text everywhere", async () => {
    const names = ["</script><!--<script>", "<img src=x onerror=alert(1)>", "__proto__", "Sir A. B. \"=$&' Копейщик"];
    const [title, side, other, fighter] = names.map((name) => JSON.stringify(name));
    const text = DUEL.replace("name: Duel", `name: ${title}\ndescription: ${side}`)
      .replace(" spear:", ` ${side}:`)
      .replace(" dagger:", ` ${other}:`)
      .replace("Spearman", () => fighter)
      .replace("Knife fighter", side);
    const { page, folder, control, press, tab, panel, download, csv } = await openWorkbench({ "x.yaml": text });
    expect(await page.title()).toBe(`${names[0]} · fairfight workbench`);
    expect(await page.locator(".side .name").allTextContents()).toEqual([names[1], names[2]]);
    await press("Pin");
    await control(`sides.${names[1]}.${names[3]}.armour`).fill("2");
    for (const name of ["Results", "Compare", "Replay", "Sweep"]) {
      await tab(name);
      expect(await (await panel(name)).textContent()).toContain(names[1]);
    }
    expect(await page.locator("img").count()).toBe(0);
    folder.write("saved.yaml", await download("Download the YAML"));
    expect(await download("Download the CSV")).toBe(await csv("run", "saved.yaml"));
  });
});
