import type { Profile } from "../compile/profile.js";
import type { Rulebook } from "../compile/rulebook.js";
import type { Stage } from "../compile/stage.js";
import type { Policy } from "../state.js";

/** A scenario with all worked out that can be. */
export interface Compiled {
  readonly book: Rulebook;
  readonly profiles: readonly Profile[];
  readonly policies: readonly Policy[];
  readonly stages: readonly Stage[];
  /** All that formulas read, and the names of all the actions that a policy or a step can take. */
  readonly names: ReadonlySet<string>;
  readonly actions: ReadonlySet<string>;
  /** Those of them that steps use. */
  readonly uses: readonly string[];
  readonly heals: boolean;
}
