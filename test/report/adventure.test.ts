import { describe, expect, test } from "vitest";
import { inWords, renderReport } from "../../src/index.js";
import { indexReport } from "../../src/report/views/index-page.js";
import { ask, BARROW, CELLAR, fight } from "../experiments/written-fights.js";

describe("the report of several fights", () => {
  test("opens with who gets through, where most stop and what they have at each door", async () => {
    const { report, text } = await ask("run", fight(CELLAR), { exact: true });
    // Of the 96% who reach the troll, 64 have 2 hp and 32 have 1.
    expect(report.verdict).toBe(
      "80.00% of parties get through both fights. Room 2 stops the most: 16.00% of those that set out. " +
        "On average they come to the stairs with 2 hp in all and Room 2 with 2.",
    );
    expect(text).toContain("Fight Reach it Stopped there Hp stairs all 4.00% 2 Room 2 96.00% 16.00% 1.67");
    expect(text).toContain("2. Room 2 Against Troll. Of the parties that reach it, 83.33% get through.");
    expect(text).toContain("At the door Falls here Hp Hero 16.67% 1.67");
  });

  test("adds up the members of an entry, and leaves one whose count is rolled out of the totals", async () => {
    const totals = async (count: string) =>
      (
        await ask(
          "run",
          fight(
            BARROW,
            "trials=5",
            "sides.party.Guard.hp=10",
            "sides.party.Fighter.hp=13",
            "sides.party.Healer.hp=7",
            `sides.party.Guard.count=${count}`,
          ),
        )
      ).report.verdict;
    expect(await totals("2")).toContain("the gate with 37 hp in all");
    expect(await totals("1d3")).toMatch(/the gate with 17 hp in all.*, not counting Guard\./);
  });

  test("shows spells, ammunition and rolled counts, in the terminal, on the page and in the index", async () => {
    const scenario = await fight(BARROW);
    const { report, result, text } = await ask("run", scenario);
    expect(text).toMatch(/Stopped there Hp Ammunition Spells gate all \S+ \S+ 40 1 /);
    expect(text).toContain("Against Orc ×1d3+1.");
    expect(text).not.toContain("on going in");
    const page = await renderReport(report, "html");
    expect(page.match(/<h2>.*?<\/h2>/)[0]).toBe("<h2>Fight by fight</h2>");
    for (const title of ["get past each fight", "Hp at each door", "Spells at each door", "3. hall"])
      expect(page).toContain(title);
    const index = await renderReport(indexReport([{ scenario, result }]), "html");
    for (const words of [report.verdict, "party: gets through", "Not played for Ogre"]) expect(index).toContain(words);
  });

  test("says so when nobody comes as far as a fight", async () => {
    const { report, text } = await ask("run", fight(CELLAR, "sides.cellar.Rat.reach=10"));
    expect(report.verdict).toBe(
      "Of 4,000 parties, none got through both fights. The stairs stops the most: all of those that set out.",
    );
    expect(text).toContain("Against Troll. No party came this far.");
  });
});

test("a replay has a heading for each fight, and lists only those who came", async () => {
  const safe = await ask("replay", fight(CELLAR, "sides.party.Hero.hp=9"));
  expect(safe.report.verdict).toBe("The party side got through, in 3 rounds of fighting.");
  expect(safe.text).toMatch(/== Fight 1: stairs == .*Round 1 .*Round 2 .*== Fight 2: Room 2 == .*Round 1 /);
  expect(await renderReport(safe.report, "markdown")).toContain("### Fight 2: Room 2");
  expect(await renderReport(safe.report, "html")).toContain("<h2>Fight 2: Room 2</h2>");
  expect(safe.report.csv.rows.at(-1).at(safe.report.csv.columns.indexOf("fight"))).toBe("Room 2");
  const lost = await ask("replay", fight(CELLAR, "sides.cellar.Rat.reach=10"));
  expect(lost.report.verdict).toBe("The party side was beaten at the stairs, after 1 round of fighting in all.");
  expect(lost.text).not.toContain("Troll");
});

test.each([
  ["win_rate.party", "the share of parties that get through"],
  ["reached_rate.crypt", "the share of parties that reach the crypt"],
  ["cleared_rate.crypt", "the share of parties that get past the crypt"],
  ["fell_rate.hall.Fighter", "the Fighter's risk of going down at the hall"],
  ["spells_before.hall.Healer", "the Healer's spells on reaching the hall"],
  ["fights.gate.distance", "the distance at the gate"],
  ["fights.gate.max_rounds", "the limit on rounds at the gate"],
  ["fights.hall.rest", "the rest before the hall"],
  ["sides.dungeon.Wolf.arrives", "the Wolf's round of arrival"],
  ["rules.default_target.second_side", "the default target of dungeon"],
])("%s is %s", async (name, words) => {
  expect(inWords(await fight(BARROW), name)).toBe(words);
});
