// Runs each command of the study, and puts what it prints into the text block that follows it.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { loadScenario } from "../dist/node/index.js";
import type { Block, Chart, Report } from "../dist/report/document.js";
import { standaloneSvg } from "../dist/report/render/standalone.js";
import { sensitivityReport } from "../dist/report/views/sensitivity.js";
import { sweepReport } from "../dist/report/views/sweep.js";

const PAGE = "docs/study.md";
/** A command, the paragraph of its output before which the study cuts it, that output, and perhaps a chart. */
const STEP = /```sh\n([^`]+)```\n\n```text until="(.+)"\n[^`]*```(\n\n!\[.*\]\((.+)\))?/g;
const VIEWS = { sweep: sweepReport, sensitivity: sensitivityReport };

const scenario = await loadScenario("scenarios/spear-vs-dagger.yaml");

function printed(command: string, flags = ""): string {
  const line = `${command.trim().replace("npx fairfight", "node dist/cli/main.js")} --no-report ${flags}`;
  return execSync(line, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"], maxBuffer: 1e8 });
}

function excerpt(command: string, until: string): string {
  const [, ...paragraphs] = printed(command).split("\n\n");
  const end = paragraphs.findIndex((paragraph) => paragraph.startsWith(until));
  if (end < 0) throw new Error(`No paragraph starts with "${until}" in the output of ${command}`);
  return paragraphs.slice(0, end).join("\n\n");
}

function chartsIn(blocks: readonly Block[]): Chart[] {
  return blocks.flatMap((block) => {
    if (block.kind === "chart") return [block];
    return block.kind === "page" ? chartsIn(block.build()) : "blocks" in block ? chartsIn(block.blocks) : [];
  });
}

function reportOf(command: string): Report {
  const view = VIEWS[command.split(" ")[2] as keyof typeof VIEWS];
  return view(scenario, JSON.parse(printed(command, "--format json")));
}

let page = readFileSync(PAGE, "utf8");
for (const [step, command, until, image = "", file] of [...page.matchAll(STEP)]) {
  console.error(command.trim());
  const output = `\`\`\`text until="${until}"\n${excerpt(command, until)}\n\`\`\``;
  page = page.replace(step, () => `\`\`\`sh\n${command}\`\`\`\n\n${output}${image}`);
  if (file) writeFileSync(`docs/${file}`, await standaloneSvg(chartsIn(reportOf(command).blocks).slice(0, 1)));
}
writeFileSync(PAGE, page);
