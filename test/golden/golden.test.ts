/** Recorded fights. A change that should alter nothing leaves them as they are; `npm run golden` rewrites them. */
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fileSource } from "../../src/node/files.js";
import { fileKind, readScenario } from "../../src/scenario/read.js";
import { replay } from "../../src/simulate/replay.js";

const TRIALS = [1, 2, 3];

const files = ["scenarios", "test/reference"]
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`.replaceAll("\\", "/")),
  )
  .filter((file) => file.endsWith(".yaml") && fileKind(readFileSync(file, "utf8")) === "scenario");

function transcript(scenario, trial) {
  const { steps, ending, winner, rounds } = replay(scenario, trial);
  const lines = steps.flatMap(({ round, events }) =>
    events.map(({ text, detail }) => `${String(round).padStart(3)} ${detail ? "  " : ""}${text}`),
  );
  return [`Trial ${trial}: ${ending}${winner ? ` for ${winner}` : ""} in round ${rounds}`, ...lines, ""].join("\n");
}

test.each(files)("%s plays as recorded", async (file) => {
  const scenario = await readScenario(file, fileSource);
  const text = TRIALS.map((trial) => transcript(scenario, trial)).join("\n");
  await expect(text).toMatchFileSnapshot(file.replace(/^test\//, "").replace(/yaml$/, "txt"));
});
