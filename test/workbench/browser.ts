import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { CHROMIUM, launchChromium, NO_CHROMIUM } from "../../bench/chromium.js";
import { workspace } from "../support/cli.js";

export const DUEL = `# A duel, with comments to keep.
name: Duel
system: ide4
distance: long
trials: 1500
sides:
  spear:
    - name: Spearman
      skills: { melee: 20 } # his trade
      armour: 1
      weapons: [spear]
  dagger:
    - name: Knife fighter
      skills: { melee: 20 }
      weapons: [dagger]
`;

export const MELEE = "sides.spear.Spearman.skills.melee";

/** Only a guard against a hang. */
const PATIENCE = 120_000;

let browser: Browser;

/** Tests that need Chromium. Without it they are skipped aloud, or fail if REQUIRE_CHROMIUM is set. */
export function inChromium(title: string, tests: () => void) {
  const skip = !CHROMIUM && !process.env.REQUIRE_CHROMIUM;
  if (skip) process.stderr.write(`SKIPPED, because ${NO_CHROMIUM}: the browser tests of ${title}.\n`);
  describe.skipIf(skip)(title, { timeout: 5 * PATIENCE }, () => {
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());
    tests();
  });
}

/** Retries an assertion until the page gets there. */
export function eventually<T>(read: () => Promise<T>) {
  return expect.poll(read, { timeout: PATIENCE });
}

/** A browser with no network. The test fails on any console error, dialog or request for something not a file. */
export async function newVisitor(options = {}) {
  const context = await browser.newContext({ offline: true, reducedMotion: "reduce", ...options });
  const faults: string[] = [];
  context.setDefaultTimeout(PATIENCE);
  context.on("console", (message) => /error|warning/.test(message.type()) && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  context.on("request", (request) => /^(file|blob):/.test(request.url()) || faults.push(`request: ${request.url()}`));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return driver(await context.newPage());
}

function driver(page: Page) {
  const reach = (state: string) => page.waitForSelector(`body[data-state="${state}"]`);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const tab = (name: string) => page.getByRole("tab", { name }).click();
  return {
    page,
    reach,
    press,
    tab,
    async open(file: string) {
      await page.goto(file.startsWith("file:") ? file : pathToFileURL(file).href);
      await reach("done");
    },
    control: (path: string) => page.locator(`[id=${JSON.stringify(`control:${path}`)}]`),
    /** The win rates on the scoreboard, once all trials are in. */
    async rates() {
      await reach("done");
      return page.locator(".side .rate b").allTextContents();
    },
    /** A tab's content, once it is final. */
    async panel(name: string) {
      await page.waitForSelector(`#panel-${name} .screen[data-state="final"]`);
      return page.locator(`#panel-${name}`);
    },
    changes: () => page.locator(".changes li > span").allTextContents(),
    async type(text: string) {
      await tab("YAML");
      await page.getByRole("textbox", { name: "Scenario in YAML" }).focus();
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.insertText(text);
    },
    async download(name: string, within = page.locator("header")) {
      const [file] = await Promise.all([page.waitForEvent("download"), within.getByRole("button", { name }).click()]);
      return readFileSync(await file.path(), "utf8");
    },
  };
}

/** Writes the workbench of the first of these files, and opens it. */
export async function openWorkbench(files: Record<string, string> = { "duel.yaml": DUEL }, ...flags: string[]) {
  const folder = workspace(files);
  const write = async (name: string, ...more: string[]) => {
    const { code, stderr } = await folder.run("workbench", name, ...more);
    expect(code, stderr).toBe(0);
    return folder.path(stderr.trim().replace("Wrote ", ""));
  };
  const file = await write(Object.keys(files)[0], ...flags);
  const visitor = await newVisitor();
  await visitor.open(file);
  /** What the command line prints as CSV. */
  const csv = async (...args: string[]) => (await folder.run(...args, "--format", "csv", "--no-report")).stdout;
  return { ...visitor, folder, file, write, csv };
}
