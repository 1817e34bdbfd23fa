import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { fileSource } from "../../src/node/files.js";
import { readScenario } from "../../src/scenario/read.js";

const folder = fileURLToPath(new URL("../reference/", import.meta.url));
const ANSWERS = ".expected.json";

/** Fights whose answers come from a separate solver, exact to nine places unless `estimated_from_trials` is given. */
export const REFERENCE_NAMES = readdirSync(folder, { recursive: true })
  .map((file) => String(file).replaceAll("\\", "/"))
  .filter((file) => file.endsWith(ANSWERS))
  .map((file) => file.replace(ANSWERS, ""));

export const referenceFight = (name, overrides?) => readScenario(`${folder}${name}.yaml`, fileSource, overrides);
export const referenceAnswers = (name) => JSON.parse(readFileSync(folder + name + ANSWERS, "utf8"));
