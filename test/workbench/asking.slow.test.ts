import { expect, test } from "vitest";
import { formatValue } from "../../src/report/figures.js";
import { eventually, inChromium, openWorkbench } from "./browser.js";
import { BRAWL, BUILDS } from "./fights.js";

const FILES = { "brawl.yaml": BRAWL };
const EFFORT = "0.05";

/** Runs in the page: no experiment's answer reaches it, so none can end before it is stopped. */
function holdAnswers() {
  window.Worker = class extends Worker {
    constructor(script: string) {
      super(script);
      this.addEventListener("message", (event) => {
        if (event.data.output?.proposals && !("isReleased" in window)) event.stopImmediatePropagation();
      });
    }
  };
}

inChromium("the workbench's questions", () => {
  test("why, assumptions, precision, odds and rules give what the command line gives", async () => {
    const { page, tab, ask, panel, csvOf, csv, faults } = await openWorkbench(FILES);
    await tab("Ask");
    expect(await csvOf(await ask("Why"))).toBe(await csv("explain", "brawl.yaml"));
    expect(await faults()).toEqual([]);
    expect(await csvOf(await ask("Assumptions"))).toBe(await csv("sensitivity", "brawl.yaml"));
    expect(await faults()).toEqual([]);
    await tab("Precision");
    await page.getByLabel("Solve exactly").check();
    expect(await csvOf(await ask("Precision"))).toBe(await csv("run", "brawl.yaml", "--exact"));
    expect(await faults()).toEqual([]);
    await tab("Rules");
    await page.getByLabel("Only this scenario's own").check();
    expect(await csvOf(await panel("Rules"))).toBe(await csv("rules", "brawl.yaml"));
    expect(await faults()).toEqual([]);

    await tab("Odds");
    const roll = page.getByRole("textbox", { name: "Roll", exact: true });
    await roll.fill("3d6kh2 >= 2 * guard");
    await roll.press("Enter");
    const odds = await panel("Odds");
    expect(await csvOf(odds)).toBe(await csv("odds", "3d6kh2 >= 2 * guard", "--set", "guard=4"));
    expect(await faults()).toEqual([]);
    await roll.fill("d6 + gaurd");
    await roll.press("Enter");
    await eventually(() => odds.locator(".refusal").textContent()).toMatch(/^At character 6: .*Did you mean "guard"/);
    expect(await odds.locator(".verdict").count()).toBe(0);
  });

  test("a fix and a priority list are applied by a button, and their report is then out of date", async () => {
    const { page, tab, ask, press, csvOf, csv, folder, rates, ratesOf, savedYaml, faults } = await openWorkbench(FILES);
    const first = await rates();
    await tab("Ask");
    const fair = await ask("Make it fair");
    const tune = ["tune", "brawl.yaml", "--target", "win_rate.red=50%"];
    expect(await csvOf(fair)).toBe(await csv(...tune));
    expect(await faults()).toEqual([]);
    const flags = (await folder.run(...tune, "--no-report")).stdout.match(/^--set .*/m)?.[0].split(" ") ?? [];
    await fair.getByRole("button", { name: "Apply" }).first().click();
    expect(await rates()).toEqual(await ratesOf("brawl.yaml", ...flags));
    expect(await rates()).not.toEqual(first);
    expect(await fair.getByRole("status").textContent()).toContain("Out of date");
    expect(await fair.locator('.proposals[inert], .screen[data-state="stale"]').count()).toBe(2);
    await press("Take it back");
    expect(await rates()).toEqual(first);
    expect(await fair.locator("[inert]").count()).toBe(0);

    await tab("Tactics");
    await page.locator("#panel-Tactics").getByText("More options").click();
    await page.getByLabel("Effort").fill(EFFORT);
    const search = ["tactics", "brawl.yaml", "--side", "red", "--effort", EFFORT];
    expect(await csvOf(await ask("Tactics"))).toBe(await csv(...search));
    expect(await faults()).toEqual([]);
    await page.locator("#panel-Tactics").getByRole("button", { name: "Apply" }).click();
    const { policies } = await folder.json(...search);
    const list = `sides.red.Ann.policy=${JSON.stringify(policies.Ann)}`;
    expect(await rates()).toEqual(await ratesOf("brawl.yaml", "--set", list));
    expect(await savedYaml()).toMatch(/policy: .*# the weaker/s);
  });

  test("each search shows its progress and can be stopped, and an edit stops it too", async () => {
    const { page, tab, press, ask, control, csvOf, csv, type, reach, faults } = await openWorkbench(FILES);
    const open = page.locator(".ask > [role=tabpanel]:visible");
    const status = () => open.getByRole("status").textContent();
    const start = async () => {
      await press("Find out");
      await open.getByText(/^[\d,]+ trials…$/).waitFor();
      expect(await open.locator("progress[value]").isVisible()).toBe(true);
    };
    await page.evaluate(holdAnswers);
    await tab("Ask");
    await tab("Tactics");
    await open.getByText("More options").click();
    await page.getByLabel("Effort").fill("100");
    for (const name of ["Tactics", "Make it fair", "Assumptions", "Why"]) {
      await tab(name);
      await start();
      await press("Stop");
      expect([await status(), await open.getByRole("progressbar").count()], name).toEqual(["Stopped.", 0]);
    }
    await start();
    expect(await faults()).toEqual([]);
    await control("sides.red.Ann.hp").fill("9");
    await eventually(status).toBe("Stopped: the scenario or the question has changed.");

    await page.evaluate("window.isReleased = true");
    expect(await csvOf(await ask("Why"))).toBe(await csv("explain", "brawl.yaml", "--set", "sides.red.Ann.hp=9"));
    await type(`${BRAWL}sides: [`);
    await reach("broken");
    expect(await page.locator('.screen:not([data-state="stale"])').count()).toBe(0);
    expect(await open.locator("button:enabled", { hasText: "CSV" }).count()).toBe(0);
  });

  test("a roster shows who beats whom, a cell opens that duel, and a fight becomes a roster", async () => {
    const { page, tab, press, panel, ask, csvOf, csv, folder, download, savedYaml, chosen, banner, faults, reach } =
      await openWorkbench({ "builds.yaml": BUILDS });
    const results = await panel("Results");
    expect(await download("Download the CSV")).toBe(await csv("matrix", "builds.yaml"));
    expect(await faults()).toEqual([]);
    const { win_rate } = await folder.json("matrix", "builds.yaml");
    const cell = results.getByRole("button", { name: "open Bo against Cy" });
    expect(await cell.textContent()).toBe(formatValue(win_rate[1][2], "share"));
    await cell.click();
    await eventually(chosen).toBe("Bo vs Cy, from a roster");
    await savedYaml();
    expect(await page.locator(".side .name").allTextContents()).toEqual(["Bo", "Cy"]);
    await press("Back to the roster");
    await eventually(chosen).toBe("Builds");

    await tab("Ask");
    await tab("Who beats whom");
    const table = page.locator("#panel-Who-beats-whom");
    await table.getByText("More options").click();
    await press("+ Values to try");
    await table.getByLabel("Vary").selectOption("rules.numbers.guard");
    const values = table.getByRole("textbox", { name: "Values" });
    await eventually(() => values.inputValue()).toBe("0..8");
    await values.fill("3, 5");
    await ask("Who beats whom");
    expect(await csvOf(table)).toBe(await csv("matrix", "builds.yaml", "--vary", "rules.numbers.guard=3,5"));
    expect(await faults()).toEqual([]);
    await table
      .locator("figure", { hasText: /guard.*5/ })
      .getByRole("button", { name: "open Ann against Bo" })
      .click();
    await eventually(chosen).toBe("Ann vs Bo, from a roster");
    expect(await savedYaml()).toContain("guard: 5");

    await tab("Ask");
    await press("Make a roster of these combatants");
    await eventually(banner).toContain("This roster is a copy");
    await reach("done");
    await results.getByRole("button", { name: "open Ann against Bo" }).waitFor();
    folder.write("made.yaml", await download("Download the YAML"));
    expect(await download("Download the CSV")).toBe(await csv("matrix", "made.yaml"));
  });
});
