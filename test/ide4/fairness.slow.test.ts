import { describe, expect, it } from "vitest";
import { play, read, TRAINED } from "./sampled.js";

const BAND = [
  { weapons: ["sword"], shield: true, leader: true, policy: "defensive" },
  { weapons: ["dagger"], target: "weakest", morale: { triggers: ["leader_lost"] } },
  { weapons: ["bow", "knife"], target: "random", policy: "skirmisher" },
  { weapons: ["spear"], target: "strongest", policy: [{ do: "help", chance: 0.3 }, "attack", "withdraw"] },
  { weapons: ["axe"], policy: "aggressive" },
];

const band = (side: string, size: number) =>
  BAND.slice(0, size).map((sheet, index) => ({ ...TRAINED, ...sheet, hp: 10, name: `${side}${index}` }));

describe("the order of a listing decides nothing", () => {
  it.each([
    [1, 10_000],
    [2, 5_000],
    [5, 2_500],
  ])("a mirror match of %i a side is even", async (size, trials) => {
    const { value } = play(await read({ sides: { a: band("A", size), b: band("B", size) } }), trials);
    expect(value("timeout_rate")).toBeLessThan(0.01);
    expect(Math.abs(value("win_rate.a") - value("win_rate.b"))).toBeLessThan(4 / Math.sqrt(trials));
  });

  it("reversing the sides and their combatants moves no metric beyond noise", async () => {
    const [a, b] = [band("A", 4), [...band("B", 2), { ...TRAINED, name: "Mob", count: 3, grouped: true }]];
    const listed = play(await read({ ambush: "b", sides: { a, b } }), 3_000).metrics;
    const reversed = play(await read({ ambush: "b", sides: { b: b.toReversed(), a: a.toReversed() } }), 3_000).metrics;
    expect(Object.keys(reversed).sort()).toEqual(Object.keys(listed).sort());
    // Two 95% intervals, each widened by three quarters, fail to meet only past 4.8 standard errors.
    const apart = Object.keys(listed).filter((name) => {
      const [first, second] = [listed[name], reversed[name]];
      const widths = Number(first.high) - Number(first.low) + Number(second.high) - Number(second.low);
      return (
        !/^rounds\.(median|p\d0)/.test(name) &&
        Math.abs(Number(first.value) - Number(second.value)) > 0.875 * widths + 1e-3
      );
    });
    expect(apart).toEqual([]);
  });
});

it("a thousand combatants play to an end", async () => {
  const army = (side: string) =>
    Array.from({ length: 500 }, (_, index) => ({
      ...TRAINED,
      name: `${side}${index}`,
      armour: index % 3,
      weapons: ["sword"],
    }));
  expect(play(await read({ sides: { a: army("A"), b: army("B") } }), 2).value("timeout_rate")).toBe(0);
});
