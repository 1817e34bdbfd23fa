export { fileSource } from "./files.js";
export { type Loaded, loadScenario, loadScenarios } from "./load.js";
export { createPool, type Pool, type PoolOptions, WorkerError } from "./pool.js";
