import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { expect, test } from "vitest";
import { BARROW, SPARRING } from "../experiments/written-fights.js";
import { workspace } from "../support/cli.js";
import { inChromium, newContext } from "../workbench/browser.js";

const LINES = {
  run: "",
  replay: "",
  explain: "",
  compare: "--set max_rounds=50",
  check: "--baseline agreed.json --update --junit out.xml",
  sweep: "--vary max_rounds=50,60",
  tune: "--vary max_rounds=50,60 --target timeout_rate<=0.5",
  sensitivity: "--sheet",
  tactics: "--side SIDE --effort 0.01",
};

/** A search for three combatants' lists would take a minute. */
const DEN = `
system: becmi
fights: [{ name: mouth }, { name: den }]
sides:
  party: [{ name: Fighter, class: fighter, level: 4, armour: plate, weapons: [sword] }]
  den: [{ name: Ogre, stat_line: "AC 7; HD 1*; MV 90' (30'); #AT 1; D 1-6; ML 10", fight: den }, { from: kobold, fight: mouth }]
`;

const wordsOf = (command: string, line: string, side: string) => [
  command,
  "x.yaml",
  ...line.replace("SIDE", side).split(" ").filter(Boolean),
];

test.each([...Object.entries(LINES), ["validate", ""], ["run", "--shard 1/2"]])(
  "%s %s warns once of what is not played",
  async (command, line) => {
    const { run, read, list } = workspace({ "x.yaml": command === "tactics" ? DEN : BARROW });
    const { code, stderr } = await run(...wordsOf(command, line, "party"), "--trials", "40");
    expect([code, stderr.match(/^warning: .*Not played for Ogre/gm)?.length]).toEqual([0, 1]);
    if (command === "check") expect(read("out.xml")).toContain("<system-err>warning: Not played for Ogre");
    if (command === "validate" || line.includes("shard")) return;
    expect(read(`reports/${list("reports")[0]}`)).toMatch(
      /<\/header>\s*<p class="notice warning">[^<]*Not played for Ogre/,
    );
  },
);

test.each([
  ...Object.entries(LINES),
  ["run", "--exact"],
  ["run", "--shard 1/2"],
  ["compare", "--adapt --set max_rounds=50"],
])("%s %s ends with exit code 2 on a rule that cannot be played, from threads too", async (command, line) => {
  const { run } = workspace({
    "x.yaml": SPARRING.replace("divisor: 2", "divisor: 0").replace("trials: 400", "trials: 50000"),
  });
  const { code, stdout, stderr } = await run(...wordsOf(command, line, "red"), "--workers", "2");
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^error: .*(trial \d+|some trials): the action swing .*\n$/);
});

test("a roster's message names the pair and the variant", async () => {
  const roster = `${SPARRING.split("sides:")[0]}roster: [{ name: A }, { name: B, might: 2 }]`;
  const { stderr } = await workspace({ "x.yaml": roster }).run(
    "matrix",
    "x.yaml",
    "--vary",
    "rules.numbers.divisor=0,1",
  );
  expect(stderr).toMatch(/^error: In [AB] vs [AB]( \(mirror\))?, with rules.numbers.divisor=0: trial/);
});

inChromium("a saved page", () => {
  test.each([
    ["run", BARROW],
    ["run", SPARRING],
    ["replay", BARROW],
  ])("of %s has no fault that axe-core finds", async (command, text) => {
    const { run, path, list } = workspace({ "x.yaml": text });
    await run(command, "x.yaml");
    const page = await (await newContext({ bypassCSP: true })).newPage();
    await page.goto(pathToFileURL(path(`reports/${list("reports")[0]}`)).href);
    await page.locator("details").evaluateAll((folds) => folds.map((fold) => fold.setAttribute("open", "")));
    await page.evaluate(axe.source);
    expect(await page.evaluate("axe.run().then(({ violations }) => violations.map(({ id }) => id))")).toEqual([]);
  });
});
