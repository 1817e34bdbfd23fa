import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Offered } from "../../src/report/workbench-page.js";
import { writeIn } from "../../src/workbench/edits/write-in.js";
import { subjectIn } from "../../src/workbench/engine/reading.js";
import { inProject, workspace } from "../support/cli.js";
import { DUEL } from "./fights.js";

function offeredIn(html: string): Offered[] {
  return JSON.parse(/type="application\/json">(.*?)<\/script>/s.exec(html)?.[1] ?? "");
}

test("the page holds the files that a scenario names, and none of this machine's folders", async () => {
  const folder = workspace({ "a/house.yaml": "stamina: { rest: 3 }", "b/house.yaml": "stamina: { base: 4 }" });
  const schemaLine = `# yaml-language-server: $schema=${inProject("schema/scenario.schema.json")}`;
  folder.write("duel.yaml", `${schemaLine}\n${DUEL}rules: ${folder.path("a/house.yaml")}\n`);
  const { code, stderr } = await folder.run(
    "workbench",
    folder.path("duel.yaml"),
    "--rules",
    folder.path("b/house.yaml"),
  );
  expect([code, stderr]).toEqual([0, "Wrote reports/duel.workbench.html\n"]);
  const html = folder.read("reports/duel.workbench.html");
  for (const path of [folder.dir, inProject("")]) expect(html.includes(path)).toBe(false);
  expect(Buffer.byteLength(html)).toBeLessThan(3.5e6);
  const { files } = await writeIn(offeredIn(html)[0].draft);
  expect((await subjectIn(files)).rules).toMatchObject({ stamina: { rest: 3, base: 4 } });
});

test("bad input writes no page", async () => {
  const folder = workspace({ "duel.yaml": DUEL });
  const { code, stderr } = await folder.run("workbench", "duel.yaml", "--set", "distnce=long");
  expect(code).toBe(2);
  expect(stderr).toContain('Did you mean "distance"?');
  expect(folder.exists("reports")).toBe(false);
});

test("the page and the package carry the notices of the bundled packages", async () => {
  const folder = workspace();
  await folder.run("workbench");
  const texts = [folder.read("reports/workbench.html"), readFileSync(inProject("dist/workbench/LICENSES.txt"), "utf8")];
  for (const name of ["yaml", "zod", "vega-lite", "d3-array", "@codemirror/view"]) {
    const [licence, manifest] = ["LICENSE", "package.json"].map((file) =>
      readFileSync(inProject(`node_modules/${name}/${file}`), "utf8"),
    );
    const wanted = [`${name} ${JSON.parse(manifest).version}`, licence.trim()];
    expect(texts.flatMap((text) => wanted.filter((words) => !text.includes(words)))).toEqual([]);
  }
});
