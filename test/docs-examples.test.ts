import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { memorySource } from "../src/scenario/memory-source.js";
import { fileKind, readScenario } from "../src/scenario/read.js";
import { pairing, readRoster } from "../src/scenario/roster.js";
import type { Scenario } from "../src/scenario/scenario.js";
import { run } from "../src/simulate/run.js";

/*
 * The word after ```yaml says what a block is:
 *   (none)            a whole scenario or roster
 *   rules=SYSTEM      the content of `rules:`
 *   recipe=SYSTEM     the same, of which every trait and action must come into play
 *   keys=SYSTEM       top-level keys of a scenario
 *   combatant=SYSTEM  one combatant, or a list of them
 *   policy=SYSTEM     a priority list
 *   file=NAME.yaml    a file that other blocks on its page may name
 *   workflow          a GitHub Actions workflow
 */
interface Block {
  readonly line: number;
  readonly kind: string;
  readonly argument: string;
  readonly text: string;
}

/** The fight around a fragment. Fragments may name its sides and combatants. */
const STAGES: Record<string, Record<string, Record<string, unknown>[]>> = {
  ide4: {
    spear: [{ name: "Spearman", weapons: ["spear", "dagger", "bow", "sword"], shield: true }],
    dagger: [{ name: "Knife fighter", weapons: ["dagger"] }],
  },
  becmi: {
    party: [{ name: "Fighter", class: "fighter", level: 9, weapons: ["sword", "spear", "long_bow"] }],
    goblins: [{ name: "Goblin", from: "goblin", count: 3 }],
  },
};

function blocksOf(page: string): Block[] {
  const markdown = readFileSync(page, "utf8").replaceAll("\r\n", "\n");
  return Array.from(
    markdown.matchAll(/^( *)```ya?ml\b *(.*)\n([\s\S]*?)^\1```/gm),
    ({ 1: indent, 2: info, 3: body, index }) => {
      const [kind, argument] = info.trim().split("=");
      const line = markdown.slice(0, index).split("\n").length;
      return { line, kind, argument, text: body.replace(new RegExp(`^${indent}`, "gm"), "") };
    },
  );
}

const indented = (text: string, spaces: number) => text.replace(/^(?=.)/gm, " ".repeat(spaces));

/** The fragment is pasted in as text, as a reader of the page would. */
function scenarioAround({ kind, argument: system, text }: Block): string {
  const [[home, [hero]], [away, foes]] = Object.entries(STAGES[system]);
  const content = parse(text);
  const top = (lines: string) => ("system" in content ? lines : `system: ${system}\n${lines}`);
  const sides = `sides: ${JSON.stringify(STAGES[system])}\n`;
  const against = (side: string) =>
    top(
      `sides:\n  ${home}:\n${indented(side, 4)}  ${away}: ${JSON.stringify(foes.map((foe) => ({ ...foe, name: "Rival" })))}\n`,
    );
  const sheet = Object.entries(hero)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join("");
  switch (kind) {
    case "rules":
      return top(`${sides}rules:\n${indented(text, 2)}`);
    case "keys":
      return top("sides" in content ? text : sides + text);
    case "combatant":
      return against(text);
    case "policy":
      return against("policy" in content ? sheet + text : `${sheet}policy:\n${indented(text, 2)}`);
    default:
      throw new Error(`"${kind}" is not a kind of YAML block`);
  }
}

const SHIPPED = readdirSync("scenarios", { recursive: true })
  .map((file) => String(file).replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".yaml"))
  .flatMap((file) =>
    [file, `scenarios/${file}`].map((name) => [name, readFileSync(`scenarios/${file}`, "utf8")] as const),
  );

async function play(file: string, files: Map<string, string>) {
  const source = memorySource(files);
  const isRoster = fileKind(await source.read(file)) === "roster";
  const scenario: Scenario = isRoster
    ? pairing(await readRoster(file, source), 0, 1)
    : await readScenario(file, source);
  const { metrics } = await run({ ...scenario, trials: 20 });
  const outcomes = [...scenario.sides.map(({ name }) => `win_rate.${name}`), "draw_rate", "timeout_rate"];
  expect(outcomes.reduce((sum, name) => sum + (metrics[name].value ?? 0), 0)).toBeCloseTo(1);
}

/** A rule file or library that no block names must still suit a game. */
async function playWith({ argument: file, text }: Block, files: Map<string, string>) {
  const key = /^(combatants|policies):/m.test(text) ? "library" : "rules";
  const attempts = Object.keys(STAGES).map((system) => {
    const scenario = scenarioAround({ line: 0, kind: "keys", argument: system, text: `${key}: ${file}\n` });
    return play("block.yaml", new Map([...files, ["block.yaml", scenario]]));
  });
  await Promise.any(attempts);
}

/** Even fights, long enough for any rule to have its moment. */
const RECIPE_SHEETS = {
  ide4: { weapons: ["spear"], skills: { melee: 20 }, policy: ["attack"] },
  becmi: { class: "fighter", level: 2, armour: "chain", shield: true, weapons: ["sword"], policy: ["attack"] },
};

async function tryRecipe({ argument: system, text }: Block) {
  const { traits = {}, actions = {}, weapons = {} } = parse(text);
  const carried = Object.values<{ traits: string[] }>(weapons).flatMap((weapon) => weapon.traits);
  const sheet = RECIPE_SHEETS[system];
  const hero = {
    ...sheet,
    traits: Object.keys(traits).filter((name) => !traits[name].everyone && !carried.includes(name)),
    policy: [...Object.keys(actions), ...sheet.policy],
  };
  const sides = { a: [{ name: "A", ...hero }], b: [{ name: "B", ...sheet, count: 2, hp: 5 }] };
  const head = `system: ${system}\ntrials: 300\nsides: ${JSON.stringify(sides)}\n`;
  const source = memorySource({ "recipe.yaml": `${head}rules:\n${indented(text, 2)}` });
  const { metrics } = await run(await readScenario("recipe.yaml", source));
  const counts = [
    ...Object.keys(traits).map((name) => `rule.${name}`),
    ...Object.keys(actions).map((name) => `action_share.A.${name}`),
  ];
  expect(counts).not.toEqual([]);
  for (const name of counts) expect(metrics[name].value, name).toBeGreaterThan(0);
}

it("the page on written rules has ten recipes", () => {
  expect(blocksOf("docs/writing-rules.md").filter(({ kind }) => kind === "recipe")).toHaveLength(10);
});

const PAGES = [...readdirSync("."), ...readdirSync("docs").map((file) => `docs/${file}`)].filter((page) =>
  page.endsWith(".md"),
);

describe.each(PAGES.filter((page) => blocksOf(page).length > 0))("%s", (page) => {
  const blocks = blocksOf(page);
  const named = blocks.filter(({ kind }) => kind === "file");
  const files = new Map([...SHIPPED, ...named.map(({ argument, text }) => [argument, text] as const)]);

  it.each(blocks.map((block) => [block.line, block] as const))("the YAML at line %d works", async (_, block) => {
    const { kind, argument, text } = block;
    if (kind === "workflow") {
      expect(Object.keys(parse(text).jobs)).not.toEqual([]);
    } else if (kind === "recipe") {
      await tryRecipe(block);
    } else if (kind !== "file") {
      await play("block.yaml", new Map([...files, ["block.yaml", kind === "" ? text : scenarioAround(block)]]));
    } else if (fileKind(text) !== "other") {
      await play(argument, files);
    } else if (!blocks.some((other) => other !== block && other.text.includes(basename(argument)))) {
      await playWith(block, files);
    }
  });
});
