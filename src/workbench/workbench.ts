import { InputError } from "../diagnostics/problem.js";
import type { Proposal } from "../records/record.js";
import type { Subject } from "../scenario/subject.js";
import { Editing } from "./editing.js";
import type { ControlSet } from "./engine/controls.js";
import type { Files } from "./files.js";
import { Latest, pause } from "./latest.js";
import { MadeScenarios } from "./made-scenarios.js";
import type { Figures } from "./playing.js";
import { playAndScore } from "./playing.js";
import type { Store } from "./store.js";
import type { Banner } from "./ui/banner.js";
import { button } from "./ui/dom.js";
import { Inputs } from "./ui/inputs.js";
import { errorText, refusalText } from "./ui/messages.js";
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
    const made = new MadeScenarios(workers.reading, store, this.editing, banner);
    this.outputs = new Outputs({
      workers,
      fileName: () => this.fileName,
      pin: (isOn) => this.pin(isOn),
      apply: (proposal) => this.apply(proposal),
      openDuel: (duel) => made.openDuel(duel),
      makeRoster: () => made.openRoster(),
    });
    this.inputs = new Inputs(this.editing, banner, {
      sweep: (path) => this.outputs.sweepOf(path),
      restore: () => this.controls && this.inputs.showControls(this.controls, true),
      worker: workers.reading,
      otherFiles: () => store.items.flatMap(({ draft }) => draft.files.slice(1)),
    });
  }

  get fileName(): string {
    return this.editing.version.files[0].name;
  }

  private async apply({ label, settings }: Proposal): Promise<void> {
    try {
      await this.editing.apply({ kind: "settings", settings });
      const undo = button("Take it back", () => this.editing.step("undo"));
      this.banner.show("info", `Applied: ${label}. `, undo);
      undo.focus();
    } catch (error) {
      this.banner.show("info", `Not changed. ${refusalText(error)}`);
    }
  }

  private async pin(isOn: boolean): Promise<void> {
    const files = await this.editing.files();
    const { session } = this.editing;
    const wasPinned = session.pinned !== undefined;
    session.pinned = isOn ? files : undefined;
    this.outputs.showPin(isOn);
    if (wasPinned && !this.editing.isBusy) this.refresh(0);
  }

  private setState(state: State, fault = "the scenario has an error"): void {
    document.body.dataset.state = state;
    this.outputs.showFault(state === "broken" ? fault : undefined);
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
      const { subject, problems } = await this.workers.reading.call("readFiles", files, signal);
      this.inputs.showProblems(problems, subject ? "warning" : "error");
      await (subject ? this.play(files, subject, signal) : this.showLastPlayed(signal));
    });
  }

  private listControls(files: Files, layout: Files, signal: AbortSignal): Promise<ControlSet> {
    const { original, session } = this.editing;
    const rulesUsed = session.item.lastPlayed?.rulesUsed ?? [];
    return this.workers.reading.call("listControls", { files, layout, original, rulesUsed }, signal);
  }

  private async showLastPlayed(signal: AbortSignal): Promise<void> {
    const files = this.editing.lastPlayed;
    const { subject } = await this.workers.reading.call("readFiles", files, signal);
    this.inputs.showControls(subject && (await this.listControls(files, files, signal)), false);
    this.setState("broken");
  }

  private async play(files: Files, subject: Subject, signal: AbortSignal): Promise<void> {
    const { item, pinned } = this.editing.session;
    let rulesUsed = item.lastPlayed?.rulesUsed ?? [];
    item.lastPlayed = { files, rulesUsed };
    const showControls = async (): Promise<void> => {
      this.controls = await this.listControls(files, this.editing.version.layout, signal);
      this.inputs.showControls(this.controls, true);
      this.outputs.offer(this.controls);
    };
    let listing: Promise<void> | undefined;
    const listOnce = (): Promise<void> => {
      listing ??= showControls();
      return listing;
    };
    const show = async (figures: Figures): Promise<void> => {
      const { score, isFinal } = figures;
      this.outputs.show(figures);
      this.setState("playing");
      await listOnce();
      // Early trials miss the rare rules, and controls that came and went would be hard to aim at.
      const isSettled = isFinal || rulesUsed.length === 0;
      if (!isSettled || score.rulesUsed.join() === rulesUsed.join()) return;
      rulesUsed = score.rulesUsed;
      item.lastPlayed = { files, rulesUsed };
      await showControls();
    };
    this.store.retitle(item, subject.name);
    this.onChange();
    // Until something is changed there is nothing to compare.
    const isPaired = pinned && pinned !== files;
    const paired = isPaired ? await this.workers.reading.call("pairPinned", { pinned, subject }, signal) : undefined;
    this.outputs.begin(subject, paired);
    const playing = playAndScore(this.workers, { subject, pinned: paired?.base }, show, signal);
    try {
      await Promise.all([playing, pause(CONTROLS_MS, signal).then(listOnce)]);
      this.setState("done");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The text can be read, so its controls work, and so does the replay of any other trial.
      await listOnce();
      const problem = await this.workers.reading.call("placeFailure", { files, message: error.message }, signal);
      this.outputs.expire(subject);
      this.inputs.showProblems([problem], "error");
      this.setState("broken", "a rule failed in play");
    }
  }
}
