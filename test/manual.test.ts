import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { referencePage } from "../scripts/reference.js";

const PAGES = ["README.md", ...readdirSync("docs").map((file) => `docs/${file}`)].filter((page) =>
  page.endsWith(".md"),
);
const read = (page) => readFileSync(page, "utf8").replaceAll("\r\n", "\n");
const prose = (page) => read(page).replace(/^ *```[\s\S]*?^ *```/gm, "");

const anchorsOf = (page) =>
  Array.from(prose(page).matchAll(/^#+ (.+)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (page) =>
  Array.from(
    prose(page)
      .replace(/`[^`]*`/g, "")
      .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ([, file, anchor]) => ({
      page,
      file: file ? join(dirname(page), file) : page,
      anchor,
    }),
  );

it("the reference page is current: `npm run reference` writes it", async () => {
  expect(read("docs/reference.md")).toBe(await referencePage());
});

it("every link leads to a file, and to a heading in it", () => {
  const isBroken = ({ file, anchor }) => !existsSync(file) || (anchor !== "" && !anchorsOf(file).includes(anchor));
  expect(PAGES.flatMap(linksOf).filter(isBroken)).toEqual([]);
});

it("the README leads to every page", () => {
  const linked = linksOf("README.md").map(({ file }) => file);
  expect(PAGES.slice(1).filter((page) => !linked.includes(join(page)))).toEqual([]);
});

it("no command lets npx fetch a package", () => {
  expect(PAGES.filter((page) => read(page).includes("npx fairfight"))).toEqual([]);
});
