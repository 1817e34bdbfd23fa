import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { writePage } from "../../src/node/pages.js";
import { workspace } from "../support/cli.js";

const page = (text: string) => `<!doctype html><meta name="generator" content="fairfight">${text}`;

/** Each call stands for a separate run: nothing is remembered but what is on disk. */
function folder(files: Record<string, string> = {}) {
  const space = workspace(files);
  const write = (command: string, ...names: string[]) =>
    writePage(space.path("out"), command, names.map(space.path), page(names.join()));
  return { ...space, write };
}

test("a page is named after its files and its command", () => {
  const { write } = folder();
  expect(write("run", "fights/spear-vs-dagger.yaml")).toBe("spear-vs-dagger.html");
  expect(write("sweep", "Копейщик v1.2.YML")).toBe("Копейщик v1.2.sweep.html");
  expect(write("compare", "a.yaml", "b.yaml")).toBe("a+b.compare.html");
  expect(write("check", "fights/")).toBe("fights.check.html");
  expect(write("check", "a.yaml", "b.yaml", "c.yaml")).toBe("check.html");
  expect(write("workbench")).toBe("workbench.html");
});

test("two files of one name each keep their own page, run after run", () => {
  const { write, read } = folder();
  const names = ["a/duel.yaml", "b/duel.yaml", "b/duel.yaml", "a/duel.yaml", "a/duel.yml", "duel-2.yaml"];
  expect(names.map((name) => write("run", name))).toEqual(
    ["duel", "duel-2", "duel-2", "duel", "duel-3", "duel-2-2"].map((stem) => `${stem}.html`),
  );
  expect([read("out/duel.html"), read("out/duel-2.html")]).toEqual([page("a/duel.yaml"), page("b/duel.yaml")]);
});

test("names that a case-blind file system would confuse are kept apart", () => {
  const { write } = folder();
  expect([write("run", "Duel.yaml"), write("run", "duel.yaml")]).toEqual(["Duel.html", "duel-2.html"]);
  expect([write("run", "\u00e9.yaml"), write("run", "e\u0301.yaml")]).toEqual(["\u00e9.html", "e\u0301-2.html"]);
});

test("no scenario takes the index page, or the page of another command", () => {
  const { write } = folder();
  expect([write("run", "Index.yaml"), write("run"), write("run")]).toEqual([
    "Index-2.html",
    "index.html",
    "index.html",
  ]);
  expect([write("sweep", "a.yaml"), write("run", "a.sweep.yaml")]).toEqual(["a.sweep.html", "a.sweep-2.html"]);
});

test("a name is free again once its page is deleted", () => {
  const { write, path } = folder();
  write("run", "old/duel.yaml");
  rmSync(path("out/duel.html"));
  expect(write("run", "new/duel.yaml")).toBe("duel.html");
});

test("a report that came with a checkout is replaced, and the user's own files are not", () => {
  const { write, read, path } = folder({ "out/duel.html": page("old"), "out/index.html": "My home page" });
  mkdirSync(path("out/folder.html"));
  expect([write("run", "duel.yaml"), write("run"), write("run", "folder.yaml")]).toEqual([
    "duel.html",
    "index-2.html",
    "folder-2.html",
  ]);
  expect(read("out/index.html")).toBe("My home page");
});

test("no file name or link leads out of the folder", () => {
  const { write, list, read, path } = folder({ "elsewhere.html": page("kept"), "out/.keep": "" });
  symlinkSync(path("elsewhere.html"), path("out/link.html"));
  const names = ["link.yaml", "..\\..\\up.yaml", "...yaml", ".yaml", "c:con?\n.yaml", `${"𝔵".repeat(300)}.yaml`];
  const written = names.map((name) => write("run", name));
  expect(list("out")).toEqual([...written, "link.html"].toSorted());
  expect(written.join("")).not.toMatch(/[\\/:?\n]/);
  expect([list(), read("elsewhere.html")]).toEqual([["elsewhere.html", "out"], page("kept")]);
});
