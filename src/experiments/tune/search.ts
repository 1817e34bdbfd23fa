import type { Setting } from "../../scenario/scenario.js";
import type { Subject } from "../../scenario/subject.js";
import type { Sample } from "../samples.js";
import type { VariantPlayer } from "../variants.js";
import type { Goal } from "./targets.js";

/** What either of the two searches of `tune` is given. */
export interface Task {
  readonly subject: Subject;
  readonly goals: readonly Goal[];
  readonly player: VariantPlayer;
  /** The first so many trials are kept for measuring what it finds. */
  readonly trials: number;
  /** The trials that it sizes its own looks by. */
  readonly scale: number;
  /** A search that picks its own levers then aims twice as far inside the goals. */
  readonly isCautious?: boolean;
}

/** Settings that a search proposes. */
export interface Found {
  readonly settings: readonly Setting[];
  readonly subject: Subject;
  /** How far they are from today's. */
  readonly steps: number;
  /** What the search last played under them. */
  readonly sample?: Sample;
}
