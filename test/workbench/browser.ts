import { readdirSync, readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import type { Browser, BrowserContext, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { CHROMIUM, launchChromium, NO_CHROMIUM } from "../../bench/chromium.js";
import { formatValue } from "../../src/report/figures.js";
import { workspace } from "../support/cli.js";
import { DUEL } from "./fights.js";

/** Only a guard against a hang. */
export const PATIENCE = 60_000;

const SCREENS = {
  desktop: { viewport: { width: 1360, height: 880 } },
  phone: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
};

let browser: Browser;
let screen: object;

/** Without their browser, tests are skipped aloud, or fail if REQUIRE_BROWSERS is set. */
export function withBrowser(program: string | undefined, missing: string, title: string, tests: () => void) {
  const skip = !program && !process.env.REQUIRE_BROWSERS;
  if (skip) process.stderr.write(`SKIPPED, because ${missing}: the browser tests of ${title}.\n`);
  describe.skipIf(skip)(title, { timeout: 5 * PATIENCE }, tests);
}

/** Runs tests in Chromium, by default once at each width. */
export function inChromium(title: string, tests: () => void, widths = Object.keys(SCREENS)) {
  withBrowser(CHROMIUM, NO_CHROMIUM, title, () => {
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());
    describe.each(widths)("on a %s", (width) => {
      beforeAll(() => {
        screen = SCREENS[width];
      });
      tests();
    });
  });
}

/** Retries an assertion until the page gets there. */
export function eventually<T>(read: () => Promise<T>) {
  return expect.poll(read, { timeout: PATIENCE });
}

export async function newContext(options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...screen, ...options });
  context.setDefaultTimeout(PATIENCE);
  onTestFinished(() => context.close());
  return context;
}

/** A browser with no network. The test fails on any console error, dialog or request for something not a file. */
export async function newVisitor(options = {}) {
  const context = await newContext({ offline: true, ...options });
  const faults: string[] = [];
  context.on("console", (message) => /error|warning/.test(message.type()) && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  context.on("request", (request) => /^(file|blob):/.test(request.url()) || faults.push(`request: ${request.url()}`));
  onTestFinished(() => expect(faults).toEqual([]));
  return newTab(context);
}

export async function newTab(context: BrowserContext) {
  return driver(await context.newPage());
}

function driver(page: Page) {
  /** A quick run may be done before it is seen playing. */
  const reach = (state: string) =>
    page.waitForSelector(`body[data-state="${state}"]${state === "playing" ? ', body[data-state="done"]' : ""}`);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const tab = (name: string) => page.getByRole("tab", { name }).click();
  const editor = page.getByRole("textbox", { name: "Scenario in YAML" });
  const picker = page.getByLabel("Scenario to open");

  async function download(name: string, within = page.locator("header")) {
    const [file] = await Promise.all([page.waitForEvent("download"), within.getByRole("button", { name }).click()]);
    return readFileSync(await file.path(), "utf8");
  }

  /** A tab's content, once it is final. */
  async function panel(name: string) {
    const content = page.locator(`#panel-${name.replaceAll(" ", "-")}`);
    await content.locator('.screen[data-state="final"]').waitFor();
    return content;
  }

  return {
    page,
    reach,
    press,
    tab,
    editor,
    picker,
    download,
    async open(file: string, state = "done") {
      await page.goto(file.startsWith("file:") ? file : pathToFileURL(file).href);
      await reach(state);
    },
    control: (path: string) => page.locator(`[id=${JSON.stringify(`control:${path}`)}]`),
    unfold: (title: string) => page.locator("summary").getByText(title, { exact: true }).first().click(),
    /** The win rates on the scoreboard, once all trials are in. */
    async rates() {
      await reach("done");
      return page.locator(".side .rate b").allTextContents();
    },
    panel,
    /** Asks one of the questions under Ask. */
    async ask(name: string) {
      await tab(name);
      await page.getByRole("tabpanel", { name }).getByRole("button", { name: "Find out" }).click();
      return panel(name);
    },
    csvOf: (within: Locator) => download("Download the CSV", within),
    async changes() {
      await reach("done");
      return page.locator(".changes li > span").allTextContents();
    },
    banner: () => page.locator(".banner").textContent(),
    chosen: () => picker.locator("option:checked").textContent(),
    /** What the editor holds. It draws only the lines near those in sight, so this is for short texts. */
    async text() {
      await tab("YAML");
      return (await page.locator(".cm-line").allTextContents()).join("\n");
    },
    async type(text: string) {
      await tab("YAML");
      await editor.focus();
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.insertText(text);
    },
    async rename(what: string, name: string) {
      await press(`Rename ${what}`);
      await page.getByRole("dialog").getByLabel("Name").fill(name);
      await page.keyboard.press("Enter");
    },
    async choose(...files: string[]) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press("Open")]);
      await chooser.setFiles(files);
    },
    async link() {
      await press("Copy link");
      return page.getByLabel("Link", { exact: true }).inputValue();
    },
    /** What axe-core finds, and whether the page is wider than the screen. */
    async faults() {
      await page.evaluate(axe.source);
      return page.evaluate(async () => {
        const { violations } = await (window as unknown as { axe: typeof axe }).axe.run();
        const { scrollWidth, clientWidth } = document.documentElement;
        const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
        return scrollWidth > clientWidth ? [...found, "the page scrolls sideways"] : found;
      });
    },
  };
}

/** A folder with these files, and the ways to ask the command line about them. */
export function commandLine(files: Record<string, string>) {
  const folder = workspace(files);
  return {
    folder,
    /** Writes a workbench, and gives its path. */
    async write(...args: string[]) {
      const { code, stderr } = await folder.run("workbench", ...args);
      expect(code, stderr).toBe(0);
      return folder.path(/^Wrote (.*)$/m.exec(stderr)?.[1] ?? "");
    },
    csv: async (...args: string[]) => (await folder.run(...args, "--format", "csv", "--no-report")).stdout,
    /** The win rates of `run`, as the scoreboard shows them. */
    async ratesOf(...args: string[]) {
      const { sides, metrics } = await folder.json("run", ...args);
      return sides.map((side: string) => formatValue(metrics[`win_rate.${side}`], "share"));
    },
  };
}

/** Writing a page takes seconds, and most tests open the same one. Holds all that the command wrote, and the page's name. */
const written = new Map<string, { reports: [string, Buffer][]; name: string }>();

async function writeOnce({ folder, write }: ReturnType<typeof commandLine>, key: string, args: string[]) {
  const known = written.get(key);
  for (const [name, content] of known?.reports ?? []) folder.write(name, content);
  if (known) return folder.path(known.name);
  const file = await write(...args);
  const reports = readdirSync(folder.path("reports"), { recursive: true, encoding: "utf8" })
    .map((name) => `reports/${name}`)
    .filter((name) => statSync(folder.path(name)).isFile())
    .map((name): [string, Buffer] => [name, readFileSync(folder.path(name))]);
  written.set(key, { reports, name: relative(folder.dir, file) });
  return file;
}

/** Writes the workbench of the first of these files, and opens it. */
export async function openWorkbench(files: Record<string, string> = { "duel.yaml": DUEL }, ...flags: string[]) {
  const command = commandLine(files);
  const file = await writeOnce(command, JSON.stringify([files, flags]), [Object.keys(files)[0], ...flags]);
  const visitor = await newVisitor();
  await visitor.open(file);
  /** The page's figures are those that the command line gives for the YAML that the page saves. Gives that YAML. */
  async function savedYaml() {
    const text = await visitor.download("Download the YAML");
    command.folder.write("saved.yaml", text);
    expect(await visitor.download("Download the CSV")).toBe(await command.csv("run", "saved.yaml"));
    return text;
  }
  return { ...visitor, ...command, file, savedYaml };
}
