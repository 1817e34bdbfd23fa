import { applyEdit } from "../edits/apply.js";
import { writeIn } from "../edits/write-in.js";
import { answer } from "./answers.js";
import { playChunk } from "./chunks.js";
import { complete } from "./completion.js";
import { listControls } from "./controls.js";
import { placeFailure } from "./failures.js";
import { listOffers, pastedSheets } from "./libraries.js";
import { pairPinned } from "./pinned.js";
import { questionOf } from "./questions.js";
import { kindOfFile, readFiles } from "./reading.js";
import { replaySteps } from "./replay-steps.js";
import { duelFiles, rosterFiles } from "./rosters.js";
import { rosterScore, score } from "./score.js";
import { checkValues, suggestValues } from "./sweeping.js";
import { draw, reportFile } from "./views.js";
import { yamlFile } from "./yaml-file.js";

/** All that takes time is done by a worker, so that no fight is large enough to freeze the page. */
export const tasks = {
  kindOfFile,
  writeIn,
  readFiles,
  applyEdit,
  listControls,
  listOffers,
  pastedSheets,
  complete,
  placeFailure,
  pairPinned,
  playChunk,
  score,
  rosterScore,
  draw,
  replaySteps,
  suggestValues,
  checkValues,
  questionOf,
  answer,
  duelFiles,
  rosterFiles,
  yamlFile,
  reportFile,
};

export type Tasks = typeof tasks;
