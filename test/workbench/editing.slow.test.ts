import { expect, test } from "vitest";
import { eventually, inChromium, openWorkbench } from "./browser.js";
import { CRYPT, DUEL, MELEE } from "./fights.js";

const WEAPONS = "sides.spear.Spearman.weapons";

inChromium("editing in the workbench", () => {
  test("controls change the text, and give the command line's numbers", async () => {
    const { page, control, rates, ratesOf, changes, press, download, csv, panel, unfold, text } = await openWorkbench();
    const first = await rates();
    expect(first).toEqual(await ratesOf("duel.yaml"));
    expect(await (await panel("Results")).locator("#rounds svg title").count()).toBeGreaterThan(0);

    await control(MELEE).fill("40");
    await control("sides.dagger.Knife fighter.weapons").selectOption("sword");
    await control("sides.dagger.Knife fighter.policy").selectOption("aggressive");
    await unfold("stamina");
    await control("rules.stamina.rest").press("ArrowUp");
    await press("Undo sides.dagger.Knife fighter.policy");
    expect(await changes()).toEqual([
      "Spearman: skills · melee 20 → 40",
      "Knife fighter: weapons [dagger] → [sword]",
      "Rule: stamina · rest 2 → 3",
    ]);
    const flags = [`${MELEE}=40`, "sides.dagger.Knife fighter.weapons=[sword]", "rules.stamina.rest=3"];
    const expected = await csv("run", "duel.yaml", ...flags.flatMap((flag) => ["--set", flag]));
    expect(await download("Download the CSV")).toBe(expected);
    expect(await download("Download the report")).toContain(
      await page.locator("#panel-Results .verdict").textContent(),
    );
    const edited = DUEL.replace("20 } #", "40 } #")
      .replace("[dagger]", "[sword]")
      .replace("sides:", "rules:\n  stamina: { rest: 3 }\nsides:");
    expect([await text(), await download("Download the YAML")]).toEqual([edited, edited]);

    await press("Undo all");
    expect([await rates(), await text()]).toEqual([first, DUEL]);
  });

  test("what is typed last is played, and Undo is one history of controls and editor", async () => {
    const { page, control, rates, ratesOf, type, text, press, tab } = await openWorkbench({ "crypt.yaml": CRYPT });
    const [count, withCount] = ["sides.ghouls.Ghoul.count", (n: number) => CRYPT.replace("3 } # a", `${n} } # a`)];
    const shows = async (n: number) => {
      expect(await rates()).toEqual(await ratesOf("crypt.yaml", "--set", `${count}=${n}`));
      expect([await control(count).inputValue(), await text()]).toEqual([String(n), withCount(n)]);
    };
    await control(count).fill("5");
    await shows(5);
    await type(withCount(1));
    await shows(1);
    await tab("Controls");
    await control(count).press("ArrowUp");
    await shows(2);

    await page.getByRole("textbox", { name: "Scenario in YAML" }).press("ControlOrMeta+z");
    await shows(1);
    await tab("Controls");
    await control(count).press("ControlOrMeta+z");
    await shows(5);
    await press("Undo");
    await shows(3);
    await press("Redo");
    await page.keyboard.press("ControlOrMeta+Shift+z");
    await shows(1);
  });

  test("a number box shows what is played", async () => {
    const { page, control, rates, press, reach } = await openWorkbench();
    const [box, first] = [control(MELEE), await rates()];
    const shown = () => reach("done").then(() => box.inputValue());
    await box.selectText();
    await page.keyboard.type("30");
    await page.keyboard.press("Tab");
    await page.getByRole("button", { name: "Raise melee" }).first().click();
    expect(await shown()).toBe("35");
    await page.keyboard.press("ControlOrMeta+z");
    expect(await shown()).toBe("30");
    await press("Undo all");
    expect([await shown(), await rates()]).toEqual(["20", first]);

    await box.fill("plenty");
    await box.press("ControlOrMeta+z");
    expect(await shown()).toBe("20");
    const hp = control("sides.spear.Spearman.hp");
    await hp.fill("0");
    await eventually(() => page.locator(".refusal:visible").allTextContents()).toEqual([
      "Not changed. Hp must be at least 1, not 0.",
    ]);
    await hp.press("Tab");
    expect([await rates(), await hp.inputValue()]).toEqual([first, "16"]);
  });

  test("a name can be typed into a drop-down list, and no control loses the focus", async () => {
    const { page, control, reach, unfold, changes } = await openWorkbench();
    const focused = () => reach("done").then(() => page.evaluate(() => document.activeElement?.id));
    const session = await page.context().newCDPSession(page);
    /** Each letter is played before the next. A list forgets them after a second, so they say when they were typed. */
    async function typeSlowly(word: string) {
      const start = Date.now() / 1000;
      for (const [index, text] of [...word].entries()) {
        await session.send("Input.dispatchKeyEvent", { type: "char", text, timestamp: start + index / 1000 });
        await reach("done");
      }
    }
    await control(WEAPONS).focus();
    await typeSlowly("dagger");
    expect([await focused(), await changes()]).toEqual([
      `control:${WEAPONS}`,
      ["Spearman: weapons [spear] → [dagger]"],
    ]);
    await page.keyboard.press("Tab");
    await typeSlowly("bow");
    expect([await focused(), await changes()]).toEqual([
      `control:${WEAPONS}:1`,
      ["Spearman: weapons [spear] → [dagger, bow]"],
    ]);

    await unfold("More");
    await page.locator(".group.side-0 summary", { hasText: "More" }).click();
    await unfold("stamina");
    const keys = [
      ["max_rounds", "ArrowDown"],
      ["ambush", "ArrowDown"],
      ["sides.spear.Spearman.shield", "Space"],
      ["sides.spear.Spearman.skills.stealth", "ArrowUp"],
      ["sides.spear.Spearman.policy", "ArrowDown"],
      ["rules.stamina.rest", "ArrowUp"],
    ];
    for (const [index, [path, key]] of keys.entries()) {
      await control(path).press(key);
      expect([await focused(), (await changes()).length]).toEqual([`control:${path}`, index + 2]);
    }
    await page.keyboard.press("ControlOrMeta+z");
    expect(await focused()).toBe("control:rules.stamina.rest");
  });

  test("a rule from the book that is changed is marked as yours", async () => {
    const { page, control, reach, unfold } = await openWorkbench({ "crypt.yaml": CRYPT });
    const rule = control("rules.monsters.hit_die");
    const badge = () =>
      reach("done").then(() => page.locator(".control", { has: rule }).locator(".badge").textContent());
    await unfold("monsters");
    const own = await badge();
    expect(["book", "cyclopedia"]).toContain(own);
    await rule.press("ArrowUp");
    expect(await badge()).toBe("yours");
    await rule.press("ArrowDown");
    expect(await badge()).toBe(own);
  });

  test("an error is marked in place, keeps the text and the last controls, and no figure passes for current", async () => {
    const { page, type, reach, rates, control, press, text, tab, editor } = await openWorkbench();
    await control(MELEE).fill("40");
    const good = await rates();
    const broken = DUEL.replace("[spear]", "[sper]");
    await type(broken);
    await reach("broken");
    expect(await page.locator(".cm-lintRange-error").allTextContents()).toEqual(["sper"]);
    expect(await page.locator(".problems").textContent()).toMatch(/duel\.yaml:11:17 .*Did you mean "spear"/);
    expect(await page.locator(".status").textContent()).toContain("Out of date");
    expect(await page.locator('.screen:not([data-state="stale"])').count()).toBe(0);
    for (const name of ["Download the CSV", "Pin"])
      expect(await page.getByRole("button", { name, exact: true }).isDisabled()).toBe(true);
    await editor.press("Tab");
    expect(await page.evaluate(() => document.activeElement?.textContent)).toBe("duel.yaml:11:17");

    await page.reload();
    await reach("broken");
    expect([await control(MELEE).inputValue(), await control(MELEE).isVisible()]).toEqual(["40", true]);
    expect([await control(MELEE).isDisabled(), await control("rules.stamina.rest").count()]).toEqual([true, 1]);
    expect([await page.locator(".side").count(), await text()]).toEqual([0, broken]);
    await press("Undo");
    await tab("Controls");
    expect([await rates(), await control(MELEE).isEnabled()]).toEqual([good, true]);
  });

  test("an edit cancels a run that would never end", async () => {
    const { page, rates, type, reach, control } = await openWorkbench();
    const first = await rates();
    const endless = DUEL.replace("500", "1000000000");
    await type(endless);
    await reach("playing");
    expect(await page.locator(".status").textContent()).toMatch(/\d of 1,000,000,000 trials/);

    // One trial of this takes millions of turns, so the workers are stopped in the middle of it.
    await type(`${endless.replace(/weapons: .*/g, "count: 500\n      hp: 1000000")}max_rounds: 10000\n`);
    await eventually(() => control("sides.spear.Spearman.count").inputValue()).toBe("500");
    await type(DUEL);
    expect(await rates()).toEqual(first);
  });
});
