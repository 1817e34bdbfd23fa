export { type CheckFilesOptions, checkFiles } from "./check-files.js";
export { fileSource } from "./files.js";
export { type ShippedGame, shippedGames } from "./games.js";
export {
  type Loaded,
  type LoadedSubject,
  type LoadOptions,
  loadScenario,
  loadScenarios,
  loadSubjects,
} from "./load.js";
export { writePage } from "./pages.js";
export { createPool, type Pool, type PoolOptions, WorkerError } from "./pool.js";
export { type Merged, readShards, writeShard } from "./shard-folder.js";
export { writeStarter } from "./starter.js";
export { validateFiles } from "./validate.js";
