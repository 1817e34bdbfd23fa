import type { Draft } from "../report/workbench-page.js";
import type { Scenario } from "../scenario/scenario.js";
import { playJobs } from "../simulate/schedule.js";
import type { Crew } from "./crew.js";
import type { Played } from "./engine/views.js";
import { Latest, pause, Relay } from "./latest.js";
import type { Shelf } from "./shelf.js";
import { Inputs } from "./ui/inputs.js";
import { errorText } from "./ui/messages.js";
import { Outputs } from "./ui/outputs.js";

/** Keys that follow each other faster than this make one edit. */
const TYPING_MS = 50;
/** The worker that lists the controls also makes the first figures, which go first. */
const CONTROLS_MS = 250;

/** `stale`: edited, with no figures yet. `playing`: the figures are this scenario's, and still sharpening. */
type State = "stale" | "playing" | "done" | "broken";

interface Listener {
  edited(): void;
  /** An edit may have renamed the fight. */
  named(name: string): void;
}

/** Leads each edit through reading and playing to the figures. The page's `data-state` says how far it has come. */
export class Workbench {
  readonly inputs: Inputs;
  readonly outputs: Outputs;
  private readonly running = new Latest((error) => this.fail(error));
  private rulesUsed: readonly string[] = [];
  private scenario?: Scenario;
  private pinned?: Scenario;

  constructor(
    private readonly crew: Crew,
    private readonly shelf: Shelf,
    private readonly listener: Listener,
  ) {
    this.outputs = new Outputs(
      crew,
      () => this.fileStem,
      (isOn) => this.pin(isOn),
    );
    this.inputs = new Inputs({
      editFiles: (files) => this.edit({ ...this.draft, files }, TYPING_MS),
      editChanges: (changes) => this.edit({ ...this.draft, changes }, 0),
      sweep: (path) => this.outputs.sweepOf(path),
    });
  }

  get draft(): Draft {
    return this.shelf.current.draft;
  }

  get fileStem(): string {
    return this.draft.files[0].name.replace(/\.ya?ml$/i, "");
  }

  /** Starts afresh on the shelf's current scenario. */
  load(): void {
    this.rulesUsed = [];
    this.pinned = undefined;
    this.inputs.load(this.draft);
    this.outputs.clear();
    this.outputs.showPin(false);
    this.refresh(0);
  }

  private edit(draft: Draft, wait: number): void {
    this.shelf.edit(draft);
    this.refresh(wait);
  }

  private pin(isOn: boolean): void {
    const wasPaired = this.pinned !== undefined;
    this.pinned = isOn ? this.scenario : undefined;
    this.outputs.showPin(isOn);
    if (wasPaired) this.refresh(0, false);
  }

  private setState(state: State): void {
    document.body.dataset.state = state;
    if (state === "stale") this.outputs.scoreboard.playing();
    if (state === "broken") this.outputs.scoreboard.broken();
  }

  private fail(error: unknown): void {
    this.running.cancel();
    this.outputs.expire();
    this.inputs.showProblems([{ message: errorText(error) }]);
    this.setState("broken");
  }

  private refresh(wait: number, paired = true): void {
    this.setState("stale");
    this.outputs.expire();
    this.listener.edited();
    this.running.start(async (signal) => {
      await pause(wait, signal);
      await this.read(this.draft, paired ? this.pinned : undefined, signal);
    });
  }

  private async read(draft: Draft, pinned: Scenario | undefined, signal: AbortSignal): Promise<void> {
    const { written, scenario, problems } = await this.crew.clerk.call("readDraft", draft, signal);
    this.scenario = scenario;
    this.inputs.showProblems(problems);
    const showControls = async (): Promise<void> => {
      if (!written) return;
      const wanted = { written, changes: draft.changes, rulesUsed: this.rulesUsed };
      const controls = await this.crew.clerk.call("listControls", wanted, signal);
      this.inputs.showControls(controls);
      if (scenario) this.outputs.sweep.show(scenario, controls);
    };
    if (!scenario) {
      this.setState("broken");
      return showControls();
    }
    this.listener.named(scenario.name);
    this.outputs.begin(scenario);
    // A difference is paired only if both fights roll the same dice.
    const base = pinned && { ...pinned, seed: scenario.seed, trials: scenario.trials };
    await Promise.all([this.play(scenario, base, showControls, signal), pause(CONTROLS_MS, signal).then(showControls)]);
    this.setState("done");
  }

  /** The job that `fairfight run` plays, or with a pin the one that `fairfight compare` does. */
  private async play(
    scenario: Scenario,
    pinned: Scenario | undefined,
    showControls: () => Promise<void>,
    signal: AbortSignal,
  ): Promise<void> {
    const { clerk, runner } = this.crew;
    const scores = new Relay<Played>(async (played) => {
      const score = await clerk.call("score", played, signal);
      const isFinal = score.trials === scenario.trials;
      this.outputs.scoreboard.show(score, scenario.trials);
      this.outputs.show(played);
      this.setState("playing");
      if (isFinal && score.notable)
        this.outputs.replay.suggest(
          score.notable,
          score.sides.map(({ name }) => name),
        );
      // Early trials miss the rare rules, and controls that came and went would be hard to aim at.
      if ((isFinal || this.rulesUsed.length === 0) && score.rulesUsed.join() !== this.rulesUsed.join()) {
        this.rulesUsed = score.rulesUsed;
        await showControls();
      }
    });
    let scored = Promise.resolve();
    await playJobs([{ scenario, base: pinned, first: 1, count: scenario.trials, curves: true }], {
      runner,
      signal,
      onTally: (_, tally) => {
        scored = scores.pass({ scenario, tally, pinned });
        scored.catch((error) => signal.aborted || this.fail(error));
      },
    });
    await scored;
  }
}
