import type { Scenario } from "../scenario/scenario.js";
import { Editing } from "./editing.js";
import type { ControlSet } from "./engine/controls.js";
import type { Score } from "./engine/score.js";
import type { Played } from "./engine/views.js";
import type { Files } from "./files.js";
import { Latest, pause } from "./latest.js";
import { playAndScore } from "./playing.js";
import type { Store } from "./store.js";
import type { Banner } from "./ui/banner.js";
import { Inputs } from "./ui/inputs.js";
import { errorText } from "./ui/messages.js";
import { Outputs } from "./ui/outputs.js";
import type { Workers } from "./workers.js";

/** Keys that follow each other faster than this are played as one edit. */
const TYPING_MS = 50;
/** One worker lists the controls and makes the first figures. The figures go first, if they come within this. */
const CONTROLS_MS = 150;

/** `stale`: edited, with no figures yet. `playing`: the figures are this scenario's, and still sharpening. */
type State = "stale" | "playing" | "done" | "broken";

/** Leads each edit through reading and playing to the figures. The page's `data-state` says how far it has come. */
export class Workbench {
  readonly editing: Editing;
  readonly inputs: Inputs;
  readonly outputs: Outputs;
  private readonly running = new Latest((error) => this.fail(error));
  /** The controls of the present text, once they have been listed. */
  private controls?: ControlSet;

  /** @param onChange Is told of each edit, and again when the fight's name is known. */
  constructor(
    private readonly workers: Workers,
    private readonly store: Store,
    private readonly banner: Banner,
    private readonly onChange: () => void,
  ) {
    this.editing = new Editing(workers.reading, store, {
      busy: () => this.expire(),
      settled: (wasTyped) => this.refresh(wasTyped ? TYPING_MS : 0),
      opened: (note) => {
        this.inputs.clear();
        this.outputs.clear();
        this.outputs.showPin(this.editing.session.pinned !== undefined);
        if (note) banner.show("warning", note);
      },
    });
    this.outputs = new Outputs(
      workers,
      () => this.fileStem,
      (isOn) => this.pin(isOn),
    );
    this.inputs = new Inputs(this.editing, banner, {
      sweep: (path) => this.outputs.sweepOf(path),
      restore: () => this.controls && this.inputs.showControls(this.controls, true),
      templates: async () => {
        const others = store.items.flatMap(({ draft }) => draft.files.slice(1));
        return {
          others,
          templates: await workers.reading.call("listTemplates", { files: await this.editing.files(), others }),
        };
      },
    });
  }

  get fileStem(): string {
    return this.editing.version.files[0].name.replace(/\.ya?ml$/i, "");
  }

  private async pin(isOn: boolean): Promise<void> {
    const files = await this.editing.files();
    const { session } = this.editing;
    const wasPinned = session.pinned !== undefined;
    session.pinned = isOn ? files : undefined;
    this.outputs.showPin(isOn);
    if (wasPinned && !this.editing.isBusy) this.refresh(0);
  }

  private setState(state: State): void {
    document.body.dataset.state = state;
    this.outputs.showBroken(state === "broken");
    if (state === "stale") this.outputs.scoreboard.playing();
  }

  private expire(): void {
    this.running.cancel();
    this.banner.closeInfo();
    this.controls = undefined;
    this.inputs.showText();
    this.outputs.expire();
    this.setState("stale");
  }

  private fail(error: unknown): void {
    this.running.cancel();
    this.outputs.expire();
    this.inputs.showProblems([{ message: errorText(error) }], "error");
    this.setState("broken");
  }

  private refresh(wait: number): void {
    this.expire();
    this.onChange();
    this.running.start(async (signal) => {
      await pause(wait, signal);
      const { files } = this.editing.version;
      const { scenario, problems } = await this.workers.reading.call("readFiles", files, signal);
      this.inputs.showProblems(problems, scenario ? "warning" : "error");
      await (scenario ? this.play(files, scenario, signal) : this.showLastPlayed(signal));
    });
  }

  private listControls(files: Files, layout: Files, signal: AbortSignal): Promise<ControlSet> {
    const { original, session } = this.editing;
    const rulesUsed = session.item.lastPlayed?.rulesUsed ?? [];
    return this.workers.reading.call("listControls", { files, layout, original, rulesUsed }, signal);
  }

  private async showLastPlayed(signal: AbortSignal): Promise<void> {
    const files = this.editing.session.item.lastPlayed?.files ?? this.editing.original;
    const { scenario } = await this.workers.reading.call("readFiles", files, signal);
    this.inputs.showControls(scenario && (await this.listControls(files, files, signal)), false);
    this.setState("broken");
  }

  private async play(files: Files, scenario: Scenario, signal: AbortSignal): Promise<void> {
    const { item, pinned } = this.editing.session;
    let rulesUsed = item.lastPlayed?.rulesUsed ?? [];
    item.lastPlayed = { files, rulesUsed };
    const showControls = async (): Promise<void> => {
      this.controls = await this.listControls(files, this.editing.version.layout, signal);
      this.inputs.showControls(this.controls, true);
      this.outputs.sweep.show(scenario, this.controls);
    };
    let listing: Promise<void> | undefined;
    const listOnce = (): Promise<void> => {
      listing ??= showControls();
      return listing;
    };
    const show = async (played: Played, score: Score): Promise<void> => {
      this.outputs.show(played, score);
      this.setState("playing");
      await listOnce();
      // Early trials miss the rare rules, and controls that came and went would be hard to aim at.
      const isSettled = score.trials === scenario.trials || rulesUsed.length === 0;
      if (!isSettled || score.rulesUsed.join() === rulesUsed.join()) return;
      rulesUsed = score.rulesUsed;
      item.lastPlayed = { files, rulesUsed };
      await showControls();
    };
    this.store.retitle(item, scenario.name);
    this.onChange();
    // Until something is changed there is nothing to compare.
    const isPaired = pinned && pinned !== files;
    const paired = isPaired ? await this.workers.reading.call("pairPinned", { pinned, scenario }, signal) : undefined;
    this.outputs.begin(scenario, paired);
    const playing = playAndScore(this.workers, { scenario, pinned: paired?.base }, show, signal);
    await Promise.all([playing, pause(CONTROLS_MS, signal).then(listOnce)]);
    this.setState("done");
  }
}
