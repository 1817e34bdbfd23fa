// Runs each command of the study, and puts what it prints into the text block that follows it.
// The build to explain and the fix to guard come from the steps before, so the page follows any change of rules.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type ExplainResult, loadExperiment, type MatrixResult, readRoster } from "../dist/index.js";
import { fileSource } from "../dist/node/index.js";
import { standaloneSvg } from "../dist/report/render/standalone.js";
import { shellQuote } from "../dist/report/source.js";

const PAGE = "docs/study.md";
const ROSTER = "scenarios/duellists.roster.yaml";
/** A command, the paragraph of its output before which the study cuts it, that output, and perhaps a chart. */
const STEP = /```sh\n([^`]+)\n```\n\n```text until="(.+)"\n[^`]*```(\n\n!\[.*\]\((.+)\))?/g;

const folder = mkdtempSync(join(tmpdir(), "fairfight-study-"));
cpSync(ROSTER, join(folder, ROSTER));

function printed(command: string, flags = ""): string {
  const line = `${command.replace("npx fairfight", `node ${shellQuote(resolve("dist/cli/main.js"))}`)} --no-report ${flags}`;
  const { status, stdout, stderr } = spawnSync(line, { shell: true, cwd: folder, encoding: "utf8", maxBuffer: 1e8 });
  if (status !== 0 && status !== 1) throw new Error(`${command} failed:\n${stderr}`);
  return stdout;
}

function excerpt(output: string, until: string): string {
  const [, ...paragraphs] = output.split("\n\n");
  const end = paragraphs.findIndex((paragraph) => paragraph.startsWith(until));
  if (end < 0) throw new Error(`No paragraph starts with "${until}" in:\n${output}`);
  return paragraphs.slice(0, end).join("\n\n");
}

async function waterfall(command: string): Promise<string> {
  const result = JSON.parse(printed(command, "--format json")) as ExplainResult;
  const { blocks } = (await loadExperiment("explain")).report(await readRoster(ROSTER, fileSource), result, {});
  return standaloneSvg(blocks.filter((block) => block.kind === "chart"));
}

const { ranking } = JSON.parse(printed(`npx fairfight matrix ${ROSTER}`, "--format json")) as MatrixResult;
const [outlier] = ranking.toSorted((a, b) => Math.abs(b.score.value - 0.5) - Math.abs(a.score.value - 0.5));
let fix = "";
let page = readFileSync(PAGE, "utf8");
for (const [step, written, until, image = "", file] of [...page.matchAll(STEP)]) {
  const command = written
    .replace(/--build .*/, () => `--build ${shellQuote(outlier.name)}`)
    .replace(/--set .*/s, () => fix);
  console.error(command);
  const output = printed(command);
  fix ||= /^--set .*/m.exec(output)?.[0].replaceAll(" --set", " \\\n  --set") ?? "";
  page = page.replace(
    step,
    () => `\`\`\`sh\n${command}\n\`\`\`\n\n\`\`\`text until="${until}"\n${excerpt(output, until)}\n\`\`\`${image}`,
  );
  if (file) writeFileSync(`docs/${file}`, await waterfall(command));
}
writeFileSync(PAGE, page);
rmSync(folder, { recursive: true });
