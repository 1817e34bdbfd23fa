import { readdirSync, readFileSync } from "node:fs";
import { parseScenario } from "../../src/index.js";

const folder = new URL("../reference/", import.meta.url);
const read = (file) => readFileSync(new URL(file, folder), "utf8");

/** Fights whose answers come from a separate solver, exact to nine places unless `estimated_from_trials` is given. */
export const REFERENCE_NAMES = readdirSync(folder)
  .filter((file) => file.endsWith(".yaml"))
  .map((file) => file.replace(".yaml", ""));

export const referenceFight = (name, overrides?) => parseScenario(read(`${name}.yaml`), overrides);
export const referenceAnswers = (name) => JSON.parse(read(`${name}.expected.json`));
