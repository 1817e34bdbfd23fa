import { InputError, type Problem } from "../diagnostics/problem.js";
import type { Tally } from "../metrics/tally.js";
import { type Parcel, unpack } from "../simulate/parcel.js";
import { playJob } from "../simulate/trials.js";

/** An error loses its class between threads, so bad input, such as a rule that never ends, comes back as data. */
export type Answer = Tally | { readonly problems: readonly Problem[] };

export default function play(parcel: Parcel): Answer {
  try {
    return playJob(unpack(parcel));
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    throw error;
  }
}
