import { fileKind } from "../../scenario/read.js";
import { playJob } from "../../simulate/trials.js";
import { applyEdit } from "../edits/apply.js";
import { writeIn } from "../edits/write-in.js";
import { listControls } from "./controls.js";
import { listTemplates } from "./libraries.js";
import { pairPinned } from "./pinned.js";
import { readFiles } from "./reading.js";
import { replaySteps } from "./replay-steps.js";
import { score } from "./score.js";
import { prepareSweep, suggestValues, sweepMetrics } from "./sweeping.js";
import { draw, reportFile } from "./views.js";
import { yamlFile } from "./yaml-file.js";

/** All that takes time is done by a worker, so that no fight is large enough to freeze the page. */
export const tasks = {
  fileKind,
  writeIn,
  readFiles,
  applyEdit,
  listControls,
  listTemplates,
  pairPinned,
  playJob,
  score,
  draw,
  replaySteps,
  suggestValues,
  prepareSweep,
  sweepMetrics,
  yamlFile,
  reportFile,
};

export type Tasks = typeof tasks;
