import { z } from "zod";
import { Ending } from "../kernel/fight.js";
import type { Tally } from "./tally.js";

const count = z.number().int().min(0);
const sum = z.string().regex(/^\d{1,60}$/);
const sums = z.record(z.string(), z.array(sum).length(4));
const curve = z.object({ width: count.min(1), rows: z.array(z.object({ sum, bins: z.array(count) })) });

/** For a tally that comes back from a file. */
export const tallySchema: z.ZodType<Tally> = z
  .object({
    trials: count,
    counters: sums,
    endings: z.array(z.tuple([count, count.max(Ending.Timeout), count, count])),
    curves: z.record(z.string(), curve),
    fired: z.array(count),
    base: z.lazy(() => tallySchema).optional(),
    pairs: sums.optional(),
  })
  .refine(
    ({ trials, endings }) => endings.reduce((total, cell) => total + cell[2], 0) === trials,
    "its endings do not add up to its trials",
  );
