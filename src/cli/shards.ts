// Loaded only when a shard is asked for.
import { writeShard } from "../node/index.js";

export { writeShard };
