import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { parseArguments } from "../../src/cli/arguments.js";
import { defineCommand } from "../../src/cli/command.js";
import { incidental } from "../../src/cli/shared-flags.js";
import { parseShare } from "../../src/node/shard-file.js";
import { option } from "../../src/records/options.js";
import { commandLine } from "../../src/report/source.js";

const command = defineCommand({
  summary: "",
  operands: "A [B]",
  flags: {
    vary: option.repeated("", ""),
    exact: option.toggle("", ""),
    precision: option.number("", "", 0.001, 0.5),
    side: option.text("", ""),
    shard: incidental(option.text("", "")),
  },
  examples: [],
  run: async () => {},
});

const parse = (...args: string[]) => parseArguments("try", command, ["try", ...args]);

describe("values", () => {
  test("a repeated flag or a toggle never swallows a file name", () => {
    const { values, invocation } = parse("--set", "a=1", "x.yaml", "--vary", "b=1..2", "--set=c=2", "--exact", "true");
    expect(invocation.operands).toEqual(["x.yaml", "true"]);
    expect(values).toMatchObject({ set: ["a=1", "c=2"], vary: ["b=1..2"], exact: true });
  });

  test("defaults", () => {
    expect(parse("x").values).toMatchObject({ format: "text", out: "reports", "no-report": false, seed: undefined });
  });

  test("names that look like numbers or keywords stay as typed", () => {
    const { values, invocation } = parse("007", "1e3", "--side", "0x10", "--out", "false", "--set", "a='b'");
    expect(invocation.operands).toEqual(["007", "1e3"]);
    expect(values).toMatchObject({ side: "0x10", out: "false", set: ["a='b'"] });
  });

  test.each(["100000", "1e5", "100_000", "100,000", "100 000", " 100000 "])("--trials %j", (typed) => {
    expect(parse("x", "--trials", typed).values.trials).toBe(100_000);
  });

  test("flags and keywords in any case, and a share in percent", () => {
    const { values } = parse("x", "--FORMAT", " Json", "--No_Report", "—seed", "0", "--precision", "0.7%");
    expect(values).toMatchObject({ format: "json", "no-report": true, seed: 0, precision: 0.007 });
  });

  test("after --, everything is a file", () => {
    expect(parse("--", "--exact", "-x").invocation.operands).toEqual(["--exact", "-x"]);
  });
});

describe("mistakes", () => {
  test.each([
    [["--trials", "abc"], /--trials needs a whole number from 1 to .*not "abc"/],
    [["--trials", "1.5"], /whole number/],
    [["--trials", "100.000"], /--trials 100.000 is ambiguous.*Write 100000/],
    [["--seed", "1.000.000"], /ambiguous/],
    [["--workers", "1.000"], /ambiguous/],
    [["--trials", "1,5"], /whole number/],
    [["--trials", "0"], /whole number/],
    [["--trials", "0x10"], /whole number/],
    [["--seed", "-1"], /--seed needs a whole number from 0/],
    [["--seed", "9007199254740993"], /whole number/],
    [["--workers", "0"], /--workers needs/],
    [["--precision", "0,002"], /decimal point/],
    [["--trials"], /--trials needs a value/],
    [["--out", "--exact"], /--out needs a value/],
    [["--seed", "1", "--seed", "2"], /--seed is given more than once/],
    [["--exact=no"], /--exact takes no value/],
    [["--format", "jsno"], /Did you mean "json"/],
    [["--trails", "5"], /^unknown flag --trails. Did you mean --trials\?$/],
    [["--zzzzzz"], /fairfight try --help/],
    [["--constructor"], /unknown flag --constructor/],
    [["--__proto__=1"], /unknown flag --_+proto_+/],
    [["--set.a=1"], /unknown flag --set.a/],
    [["--5"], /unknown flag/],
    [["-q"], /unknown flag -q/],
    [["y", "z"], /"z" is one argument too many. Usage: fairfight try A \[B\]/],
  ])("%j", (args, message) => {
    expect(() => parse("x", ...args)).toThrow(message);
  });

  test.each(["0/4", "5/4", "2"])("--shard %s", (typed) => {
    expect(() => parseShare(typed)).toThrow(/i\/n/);
  });

  test("all come at once", () => {
    expect(() => parse("--trials", "x", "--seed", "y")).toThrow(/--seed[^\n]*\n--trials[^\n]*\nA is missing/);
  });

  test("a required flag", () => {
    const strict = { ...command, flags: { side: { ...option.text("", "The side to improve"), required: true } } };
    expect(() => parseArguments("try", strict, ["try", "x"])).toThrow("--side is required. The side to improve.");
  });
});

describe("the command that repeats a run", () => {
  test("depends only on what bears on the figures", () => {
    const plain = parse("x", "--seed", "2", "--exact").invocation;
    const noisy = parse("--EXACT", "--workers=3", "x", "--out", "o", "--format", "csv", "--shard", "1/2", "--seed=2");
    expect(commandLine(noisy.invocation)).toBe(commandLine(plain));
    expect(commandLine(plain)).toBe("npx fairfight try x --exact --seed 2");
  });

  test("comes through a shell word for word", () => {
    const words = ["it's a $HOME `id` *.yaml", "--set", 'sides.a.Sir A. B.="x" & y;', "--set", "Копейщик=~"];
    const line = commandLine(parse(...words).invocation).replace("npx fairfight try", "printf '%s\\n'");
    expect(execFileSync("sh", ["-c", line], { encoding: "utf8" })).toBe(`${words.join("\n")}\n`);
  });
});
