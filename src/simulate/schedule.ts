import { countMembers } from "../kernel/contract.js";
import { EMPTY_TALLY, mergeTallies, type Tally } from "../metrics/tally.js";
import { inlineRunner } from "./inline-runner.js";
import type { Job, PlayOptions } from "./runner.js";

export interface ScheduleOptions extends PlayOptions {
  /** Called with all that a job has tallied so far, each time that this grows. */
  readonly onTally?: (job: number, tally: Tally) => void;
}

/** Long enough to dwarf the cost of a message, short enough for a progress bar and a prompt stop. */
const CHUNK_MS = 200;
/** Before anything has been timed, a chunk is this many members times rounds at the very most. */
const FIRST_CHUNK_WORK = 200_000;
const FASTEST_GROWTH = 4;
/** A tally grows with the listed entries, so past this many a chunk must be longer to dwarf it. */
const ENTRIES_IN_A_CHUNK = 40;

function stretchOf({ scenario: { sides } }: Job): number {
  return Math.max(1, (sides[0].combatants.length + sides[1].combatants.length) / ENTRIES_IN_A_CHUNK);
}

/** Hands out jobs in chunks that are sized by how long the last took. Where they are cut changes no result. */
class Chunks {
  private readonly jobs: readonly Job[];
  private readonly lanes: number;
  private job = 0;
  private taken = 0;
  private left: number;
  /** In trials times members, so that what was learnt on one job carries over to a larger fight. */
  private size: number;
  private readonly firstSize: number;

  constructor(jobs: readonly Job[], lanes: number, planned: number) {
    this.jobs = jobs;
    this.lanes = lanes;
    this.left = planned;
    this.firstSize = FIRST_CHUNK_WORK / Math.max(jobs[0]?.scenario.maxRounds ?? 1, 100);
    this.size = this.firstSize;
  }

  take(): { index: number; chunk: Job } | undefined {
    while (this.job < this.jobs.length && this.taken >= this.jobs[this.job].count) {
      this.job++;
      this.taken = 0;
    }
    const job = this.jobs.at(this.job);
    if (!job) return undefined;
    const members = countMembers(job.scenario) / stretchOf(job);
    const usual = this.size / members;
    // Smaller chunks towards the end, so that no thread is left to finish alone. A tiny run stays whole, on one thread.
    const least = Math.max(usual / FASTEST_GROWTH, this.firstSize / members);
    const wanted = Math.min(usual, Math.max(least, this.left / this.lanes));
    const count = Math.min(Math.ceil(wanted), job.count - this.taken);
    const chunk = { ...job, first: job.first + this.taken, count };
    this.taken += count;
    this.left -= count;
    return { index: this.job, chunk };
  }

  timed(chunk: Job, taken: number, wanted = CHUNK_MS): void {
    const milliseconds = taken / stretchOf(chunk);
    const work = (chunk.count * countMembers(chunk.scenario)) / stretchOf(chunk);
    const fitting = (work * wanted) / Math.max(milliseconds, 1);
    this.size = milliseconds > wanted ? fitting : Math.max(this.size, Math.min(fitting, work * FASTEST_GROWTH));
  }
}

/** Plays every job and gives its tally, keeping all of the runner's threads busy. */
export async function playJobs(jobs: readonly Job[], options: ScheduleOptions = {}): Promise<Tally[]> {
  const { runner = inlineRunner, signal, onProgress, onTally } = options;
  const planned = jobs.reduce((trials, { count }) => trials + count, 0);
  const tallies = jobs.map(() => EMPTY_TALLY);
  // A second chunk waits for each thread, so that none is idle while this one merges.
  const lanes = runner === inlineRunner ? 1 : runner.size * 2;
  const chunks = new Chunks(jobs, lanes, planned);
  let played = 0;
  let failed = false;

  async function lane(): Promise<void> {
    for (let next = chunks.take(); next; next = chunks.take()) {
      const { index, chunk } = next;
      signal?.throwIfAborted();
      const started = performance.now();
      const tally = await runner.play(chunk, signal);
      signal?.throwIfAborted();
      if (failed) return;
      chunks.timed(chunk, ((performance.now() - started) * runner.size) / lanes, runner.chunkMs);
      tallies[index] = mergeTallies(tallies[index], tally);
      played += chunk.count;
      onTally?.(index, tallies[index]);
      onProgress?.(played, planned);
    }
  }

  try {
    await Promise.all(Array.from({ length: lanes }, lane));
  } catch (error) {
    failed = true;
    throw error;
  }
  return tallies;
}
