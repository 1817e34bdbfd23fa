import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { solve } from "../../src/simulate/exact.js";
import { run } from "../../src/simulate/run.js";
import { scenarioOf } from "./table.js";

const TRIALS = 2000;
/** Four standard errors of a difference of two shares, at their widest. */
const NOISE = 4 * Math.sqrt(0.5 / TRIALS);

const fighter = (sheet = {}) => ({ class: "fighter", armour: "chain", weapons: ["sword"], ...sheet });
const named = (sheets, prefix, keys = {}) =>
  sheets.map((sheet, index) => ({ name: prefix + index, ...sheet, ...keys }));

async function score(play, us, them, keys, ours = {}) {
  const { metrics } = await play(await scenarioOf(named(us, "A", ours), named(them, "B"), { trials: TRIALS, ...keys }));
  expect(metrics.timeout_rate.value).toBeLessThan(1e-3);
  return metrics["win_rate.us"].value + metrics.draw_rate.value / 2;
}

describe("going first or surprising is never a penalty", () => {
  const duellist = (speed, weapons) => [fighter({ hp: 3, ac: 9, speed, weapons, ammunition: 1 })];
  const ARMS = [["sword"], ["spear", "sword"], ["sword", "hand_axe"], ["sword", "sling"], ["short_bow", "sword"]];
  const DISTANCES = [5, 20, 35, 36, 46, 60, 95, 96, 125, 160, 200, 260];

  it.each([10, 20, 30, 40, 60].flatMap((speed) => ARMS.map((weapons) => [speed, weapons])))(
    "exactly, between twins of speed %d with %j",
    async (speed, weapons) => {
      const twin = duellist(speed, weapons);
      for (const distance of DISTANCES) {
        const ways = [
          score(solve, twin, twin, { distance }, { initiative: "first" }),
          score(solve, twin, twin, { distance, surprise: "them" }),
        ];
        for (const share of await Promise.all(ways)) expect(share, `${distance} feet`).toBeGreaterThan(0.5 - 1e-6);
      }
    },
  );

  const BANDS = {
    swords: [fighter({ count: 4 })],
    runners: [fighter({ count: 4, speed: 60 })],
    spears: [fighter({ count: 4, weapons: ["spear", "sword"] })],
    party: [
      fighter({ count: 2 }),
      fighter({ class: "thief", armour: "leather", weapons: ["short_bow", "sword"], behind: 10 }),
      { class: "magic_user", weapons: ["dagger"], spells: ["magic_missile"], behind: 10 },
    ],
  };

  it.each([
    ["swords", "swords"],
    ["party", "party"],
    ["swords", "runners"],
    ["runners", "swords"],
    ["swords", "spears"],
    ["swords", "party"],
  ])("for %s against %s", async (us, them) => {
    for (const distance of [30, 60, 100, 160, 200]) {
      const share = (keys, ours) => score(run, BANDS[us], BANDS[them], { distance, ...keys }, ours);
      const least = (await share({})) - NOISE;
      expect(await share({}, { initiative: "first" }), `first at ${distance} feet`).toBeGreaterThan(least);
      expect(await share({ surprise: "them" }), `surprising at ${distance} feet`).toBeGreaterThan(least);
    }
  });

  it("and four in chain mail who go first at 60 feet beat their twins", async () => {
    expect(await score(run, BANDS.swords, BANDS.swords, { distance: 60 }, { initiative: "first" })).toBeGreaterThan(
      0.55,
    );
  });
});

it("under the default presets more hp, better armour or a better attack never does worse", async () => {
  const one = fc.constantFrom;
  const build = fc.oneof(
    fc.record({
      class: one("fighter", "cleric", "thief", "dwarf"),
      weapons: one(["sword"], ["spear", "mace"], ["short_bow", "sword"], ["mace", "oil"], ["pike"]),
    }),
    one(
      { class: "cleric", level: 4, weapons: ["mace"], spells: ["cure_light_wounds", "bless"] },
      { class: "magic_user", level: 3, weapons: ["dagger"], spells: ["magic_missile", "shield", "web"] },
      { from: "hellhound" },
    ),
  );
  const sheet = fc
    .tuple(
      build,
      fc.record({
        hp: fc.integer({ min: 4, max: 16 }),
        ac: one(2, 5, 8),
        thac0: one(15, 19),
        count: one(1, 3),
        morale: one(undefined, 8),
      }),
    )
    .map(([kind, numbers]) => ({ ...kind, ...numbers }));
  const enemy = fc.oneof(sheet, fc.record({ from: one("orc", "zombie", "wolf", "ghoul"), count: one(1, 2, 4) }));
  const field = fc.record({ distance: one(5, 40, 120), frontage: one(undefined, 2), surprise: one("none", "roll") });
  const check = async (us, them, keys) => {
    const least = (await score(run, [us], [them], keys)) - NOISE;
    for (const better of [{ hp: us.hp + 1 }, { hp: us.hp + 4 }, { ac: us.ac - 1 }, { thac0: us.thac0 - 1 }]) {
      expect(await score(run, [us], [them], keys, better), JSON.stringify(better)).toBeGreaterThan(least);
    }
  };
  await fc.assert(fc.asyncProperty(sheet, enemy, field, check), { seed: 1, numRuns: 40, endOnFailure: true });
}, 300_000);
