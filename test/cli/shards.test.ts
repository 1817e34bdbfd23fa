import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseShard, shardText } from "../../src/node/shard-file.js";
import { readShards } from "../../src/node/shard-folder.js";
import { completeSet, joinTallies, playShard, shareOf } from "../../src/node/shards.js";
import { parseScenario } from "../../src/scenario/read.js";
import type { Job } from "../../src/simulate/runner.js";
import { inProject, workspace } from "../support/cli.js";
import { DUEL } from "./fights.js";

test("the shares of a job hold each of its trials once", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e12 }), fc.integer({ min: 1, max: 200 }), (count, total) => {
      let next = 5;
      for (let index = 1; index <= total; index++) {
        const part = shareOf({ first: 5, count } as Job, { index, total });
        expect(part.first).toBe(next);
        expect(Math.abs(part.count - count / total)).toBeLessThan(1);
        next += part.count;
      }
      expect(next).toBe(5 + count);
    }),
    { seed: 1 },
  );
});

describe("merge refuses", () => {
  async function shard(name: string, index: number, total: number, { seed = 1, text = DUEL } = {}) {
    const scenario = await parseScenario(text, { seed });
    const invocation = { command: "run", operands: ["duel.yaml"], flags: ["--seed", String(seed)] };
    const jobs = [{ scenario, first: 1, count: 30, curves: true }];
    const played = await playShard({ share: { index, total }, invocation, files: [], plan: scenario }, jobs, {});
    return { ...parseShard(name, played.text), name, text: played.text, jobs };
  }

  test("a missing or a repeated shard, by name", async () => {
    const [a, c, copy] = await Promise.all([shard("a", 1, 4), shard("c", 3, 4), shard("copy", 3, 4)]);
    expect(() => completeSet([a, c, copy])).toThrow("shard 3/4 is repeated: c, copy.\nshards 2/4, 4/4 are missing.");
  });

  test("a foreign shard, by name and with the reason", async () => {
    const own = await Promise.all([shard("a", 1, 3), shard("b", 2, 3)]);
    const third = await shard("x", 3, 3);
    const strangers = new Map([
      [await shard("x", 3, 3, { seed: 2 }), /--seed 2", not from .*--seed 1/],
      [await shard("x", 3, 4), /one of 4, not of 3/],
      [await shard("x", 3, 3, { text: DUEL.replace("ac: 6", "ac: 5") }), /scenario or its rules had changed/],
      [{ ...third, fairfight: "0.0.1" }, /fairfight 0.0.1 played it/],
    ]);
    for (const [stranger, reason] of strangers) {
      expect(() => completeSet([stranger, ...own])).toThrow(/^x does not belong with a: .*\nshard 3\/3 is missing/);
      expect(() => completeSet([stranger, ...own])).toThrow(reason);
    }
    expect(completeSet([third, ...own]).map(({ name }) => name)).toEqual(["a", "b", "x"]);
  });

  test("a file that is cut short, edited, too new or no shard", async () => {
    const { text, jobs, ...whole } = await shard("a", 1, 2);
    const read = (changed: string) => () => parseShard("a", changed);
    expect(read(text.slice(0, -9))).toThrow(/^a .*cut short/);
    expect(read(text.replace('"seed":1', '"seed":2'))).toThrow(/^a is damaged/);
    expect(read(shardText({ ...whole, tallies: [{ ...whole.tallies[0], trials: 9 }] }))).toThrow(/^a is damaged/);
    expect(read(text.replace('"format":1', '"format":2'))).toThrow("a is a shard of format 2");
    for (const other of ["null", "[]", '{ "format": 1 }']) expect(read(other)).toThrow("a is not a shard file");
    expect(() => joinTallies([whole], [{ ...jobs[0], count: 60 }])).toThrow("a does not hold the trials of shard 1/2");
    expect(read(JSON.stringify(JSON.parse(text), null, 2).replaceAll("\n", "\r\n"))().share).toEqual(whole.share);
  });
});

describe("shards of the first release", () => {
  const file = inProject("test/cli/format-1/presets.shard");

  // These files stand for shards that users have kept, and are never written again.
  // The expected file is what that release's own merge printed.
  test("give the metrics that it counted and no other, and its counts against the lists that it played", async () => {
    const expected = JSON.parse(readFileSync(inProject("test/cli/format-1/presets.expected"), "utf8"));
    const results = (await readShards([file])).finish().map(({ result }) => result);
    expect(results.map(({ metrics, combatants }) => ({ metrics, combatants }))).toEqual(expected);
    expect(results.flatMap(({ rules_used }) => rules_used).join()).not.toContain("default_target");
  });

  test("of a sweep hold none of the newer metrics at any point", async () => {
    const [{ result }] = (await readShards([inProject("test/cli/format-1/sweep")])).finish();
    expect(result.points.flatMap(({ metrics }) => Object.keys(metrics)).join()).not.toContain("surrendered_rate");
  });
});

test("shards of an unknown release are refused, since what it counted is not known", async () => {
  const shard = parseShard("a", readFileSync(inProject("test/cli/format-1/presets.shard"), "utf8"));
  const { path } = workspace({ "a.json": shardText({ ...shard, fairfight: "9.0.0" }) });
  await expect(readShards([path("a.json")])).rejects.toThrow(/fairfight 9.0.0 played .* with that release/);
});
