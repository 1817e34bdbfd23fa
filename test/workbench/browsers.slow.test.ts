import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../bench/chromium.js";
import { commandLine, inChromium, newContext, newTab, PATIENCE, withBrowser } from "./browser.js";
import { DUEL, MELEE } from "./fights.js";
import { expectPolicyHolds } from "./policy.js";

const FIREFOX = findProgram(["firefox-esr", "firefox"]);

inChromium("the page's Content-Security-Policy", () => {
  test("it allows generated code, and forbids the network", async () => {
    const { page, open } = await newTab(await newContext());
    await open(await commandLine({ "duel.yaml": DUEL }).write("duel.yaml"));
    await expectPolicyHolds((expression) => page.evaluate(expression));
  });
}, ["desktop"]);

withBrowser(FIREFOX, "neither firefox-esr nor firefox is on PATH", "the workbench in Firefox", () => {
  test("it opens from a file, gives the command line's figures, and keeps to its policy", async () => {
    const { write, ratesOf } = commandLine({ "duel.yaml": DUEL });
    // Playwright drives only its own build of Firefox.
    const { launch } = await import("puppeteer-core");
    const browser = await launch({ browser: "firefox", executablePath: FIREFOX, timeout: PATIENCE });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE);
    const rates = async () => {
      await page.waitForSelector('[data-state="done"] #panel-Results [data-state="final"] svg');
      return page.$$eval(".side .rate b", (all) => all.map(({ textContent }) => textContent));
    };
    await page.goto(pathToFileURL(await write("duel.yaml")).href);
    expect(await rates()).toEqual(await ratesOf("duel.yaml"));
    await page.focus(`[id="control:${MELEE}"]`);
    await page.keyboard.press("ArrowUp");
    const raised = await ratesOf("duel.yaml", "--set", `${MELEE}=25`);
    expect(await rates()).toEqual(raised);
    await page.reload();
    expect(await rates()).toEqual(raised);
    await expectPolicyHolds((expression) => page.evaluate(expression));
  });
});
