// Runs each command of the manual that has a text block after it, and puts what it prints there.
// The build to explain and the fix to guard come from the study's steps before, so it follows any change of rules.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type ExplainResult, loadExperiment, type MatrixResult, readRoster } from "../dist/index.js";
import { fileSource } from "../dist/node/index.js";
import { standaloneSvg } from "../dist/report/render/standalone.js";
import { shellQuote } from "../dist/report/source.js";

const STUDY = "docs/study.md";
const PAGES = ["README.md", "docs/writing-rules.md", "docs/own-game.md", STUDY];
const ROSTER = "scenarios/duellists.roster.yaml";
const PROGRAM = "npx --no fairfight";
/** A command, which part of its output is shown, that output, and perhaps a chart. */
const STEP = /```sh\n([^`]+)\n```\n\n```text ((?:paragraphs|lines)=.+)\n[^`]*```(\n\n!\[.*\]\((.+)\))?/g;
const FILE = /```yaml file=(.+)\n([^`]+)```/g;

const folder = mkdtempSync(join(tmpdir(), "fairfight-study-"));
cpSync("scenarios", join(folder, "scenarios"), { recursive: true });

function printed(command: string, flags = ""): string {
  const line = `${command.replace(PROGRAM, `node ${shellQuote(resolve("dist/cli/main.js"))}`)} --no-report ${flags}`;
  const { status, stdout, stderr } = spawnSync(line, { shell: true, cwd: folder, encoding: "utf8", maxBuffer: 1e8 });
  if (status !== 0 && status !== 1) throw new Error(`${command} failed:\n${stderr}`);
  process.stderr.write(stderr);
  return stdout;
}

/** `paragraphs=2` is the two after the heading, and `lines="a|b" most=3` the first three that match. */
function excerpt(output: string, part: string): string {
  const [, pattern, count] = /^(?:paragraphs|lines="(.+)" most)=(\d+)$/.exec(part) ?? [];
  const pieces = pattern ? output.split("\n").filter((line) => line.match(pattern)) : output.split("\n\n").slice(1);
  if (!(pieces.length >= Number(count))) throw new Error(`There is no ${part} in:\n${output}`);
  return pieces
    .slice(0, Number(count))
    .join(pattern ? "\n" : "\n\n")
    .trimEnd();
}

async function waterfall(command: string): Promise<string> {
  const result = JSON.parse(printed(command, "--format json")) as ExplainResult;
  const { blocks } = (await loadExperiment("explain")).report(await readRoster(ROSTER, fileSource), result, {});
  return standaloneSvg(blocks.filter((block) => block.kind === "chart"));
}

function outlier(): string {
  const { ranking } = JSON.parse(printed(`${PROGRAM} matrix ${ROSTER}`, "--format json")) as MatrixResult;
  return ranking.toSorted((a, b) => Math.abs(b.score.value - 0.5) - Math.abs(a.score.value - 0.5))[0].name;
}

async function rewrite(path: string): Promise<void> {
  let page = readFileSync(path, "utf8");
  let fix = "";
  for (const [, name, text] of page.matchAll(FILE)) writeFileSync(join(folder, name), text);
  for (const [step, written, part, image = "", file] of [...page.matchAll(STEP)]) {
    const command =
      path === STUDY
        ? written.replace(/--build .*/, () => `--build ${shellQuote(outlier())}`).replace(/--set .*/s, () => fix)
        : written;
    console.error(command);
    const output = printed(command);
    fix ||= /^--set .*/m.exec(output)?.[0].replaceAll(" --set", " \\\n  --set") ?? "";
    page = page.replace(
      step,
      () => `\`\`\`sh\n${command}\n\`\`\`\n\n\`\`\`text ${part}\n${excerpt(output, part)}\n\`\`\`${image}`,
    );
    if (file) writeFileSync(`docs/${file}`, await waterfall(command));
  }
  writeFileSync(path, page);
}

const named = process.argv.slice(2);
for (const path of named.length > 0 ? named : PAGES) await rewrite(path);
rmSync(folder, { recursive: true });
