import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { referencePage } from "../scripts/reference.js";

const read = (page) => readFileSync(page, "utf8").replaceAll("\r\n", "\n");

it("the reference page is current: `npm run reference` writes it", async () => {
  expect(read("docs/reference.md")).toBe(await referencePage());
});
