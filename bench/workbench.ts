import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { median } from "simple-statistics";
import { launchChromium } from "./chromium.js";
import type { Row } from "./row.js";
import { PAIRS } from "./timing.js";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const FIGHT = fileURLToPath(new URL("../scenarios/spear-vs-dagger.yaml", import.meta.url));
const LIMIT = { atMost: 300 };

/** Runs in the page: the time from the next key to the first frame that shows figures for what it did. */
function watchNextKey(): { time: Promise<number> } {
  const time = new Promise<number>((resolve) => {
    const watch = ({ timeStamp }: Event): void => {
      new MutationObserver((_, observer) => {
        if (document.body.dataset.state !== "playing" && document.body.dataset.state !== "done") return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - timeStamp));
      }).observe(document.body, { attributeFilter: ["data-state"] });
    };
    addEventListener("keydown", watch, { once: true, capture: true });
  });
  return { time };
}

async function timeKey(page: Page, key: string): Promise<number> {
  const watch = await page.evaluateHandle(watchNextKey);
  await page.keyboard.press(key);
  return watch.evaluate(({ time }) => time);
}

async function timeEdits(measure: string, edit: (index: number) => Promise<number>): Promise<Row> {
  const times: number[] = [];
  for (let index = 0; index < PAIRS; index++) times.push(await edit(index));
  const detail = `median of ${times.map(Math.round).join(", ")} ms`;
  return {
    measure: `Workbench: first figures after ${measure}`,
    value: median(times),
    unit: "ms",
    limit: LIMIT,
    detail,
  };
}

async function timePage(page: Page): Promise<Row[]> {
  const settled = (): Promise<unknown> =>
    page.waitForSelector('[data-state="done"] #panel-Results [data-state="final"]');
  await page.getByRole("spinbutton", { name: "melee" }).first().focus();
  const control = await timeEdits("a control moves", () => settled().then(() => timeKey(page, "ArrowUp")));
  const midRun = await timeEdits("a control moves in mid-run", () => timeKey(page, "ArrowDown"));

  const undo = await timeEdits("Undo", () => settled().then(() => timeKey(page, "ControlOrMeta+z")));

  await page.getByRole("tab", { name: "YAML" }).click();
  await page
    .locator(".cm-line", { hasText: /armour: \d$/ })
    .first()
    .click();
  await page.keyboard.press("End");
  const typing = await timeEdits("a key in the editor", async (index) => {
    await settled();
    await page.keyboard.press("Shift+ArrowLeft");
    return timeKey(page, String(2 + (index % 2)));
  });
  return [control, midRun, undo, typing];
}

/** Edits spear-vs-dagger in Chromium, as a designer would. */
export async function benchWorkbench(): Promise<Row[]> {
  const browser = await launchChromium();
  const out = mkdtempSync(join(tmpdir(), "fairfight-"));
  try {
    execFileSync(process.execPath, [MAIN, "workbench", FIGHT, "--out", out], { stdio: "pipe" });
    const file = join(out, "spear-vs-dagger.workbench.html");
    const page = await browser.newPage({ offline: true });
    page.setDefaultTimeout(0);
    await page.goto(pathToFileURL(file).href);
    const size: Row = {
      measure: "Workbench: the page",
      value: statSync(file).size / 1e6,
      unit: "MB",
      limit: { atMost: 3.5 },
    };
    return [...(await timePage(page)), size];
  } finally {
    await browser.close();
    rmSync(out, { recursive: true, force: true });
  }
}
