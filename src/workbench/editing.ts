import type { Edit, Edited } from "./edits/apply.js";
import { type Files, isAllText, isSameFiles, toDraft } from "./files.js";
import { History, type Typing } from "./history.js";
import type { Pool } from "./pool.js";
import type { Item, Store } from "./store.js";

/** One state of the text. */
interface Version {
  readonly files: Files;
  /** The files before the controls' latest run of changes to values. */
  readonly layout: Files;
}

/** What a scenario keeps while the page is open, even while another is shown. */
export interface Session {
  readonly item: Item;
  readonly history: History<Version>;
  pinned?: Files;
}

/** One step outlives a reload, so that an edit that broke the scenario can still be undone. */
function newSession(item: Item): Session {
  const { files } = item.draft;
  const before = item.lastPlayed?.files ?? files;
  const history = new History<Version>({ files: before, layout: before });
  if (!isSameFiles(before, files)) history.push({ files, layout: files });
  return { item, history };
}

export interface EditingListener {
  /** Something has been asked for, and the text may be about to change. */
  busy(): void;
  /** All that was asked for has been done. */
  settled(wasTyped: boolean): void;
  /** Another scenario is now the open one. */
  opened(note?: string): void;
}

/**
 * The open scenario's text, with its one history. The editor changes it at once. A control's edit is written by a
 * worker, so those, and all else that replaces the text, take turns.
 */
export class Editing {
  private readonly sessions = new WeakMap<Item, Session>();
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  session: Session;

  constructor(
    private readonly worker: Pool,
    private readonly store: Store,
    private readonly listener: EditingListener,
  ) {
    this.session = newSession(store.current);
  }

  get version(): Version {
    return this.session.history.present;
  }

  get original(): Files {
    return this.session.item.original.files;
  }

  get lastPlayed(): Files {
    return this.session.item.lastPlayed?.files ?? this.original;
  }

  get isBusy(): boolean {
    return this.waiting > 0;
  }

  /** The files, once all that has been asked for is in them. */
  async files(): Promise<Files> {
    await this.queue;
    return this.version.files;
  }

  open(item: Item): Promise<void> {
    return this.inTurn(async () => {
      let note: string | undefined;
      for (const part of ["original", "draft"] as const) {
        if (isAllText(item[part])) continue;
        const written = await this.worker.call("writeIn", item[part]);
        item[part] = toDraft(written.files);
        if (part === "draft") note = written.note;
      }
      this.session = this.sessions.get(item) ?? newSession(item);
      this.sessions.set(item, this.session);
      this.store.open(item);
      this.listener.opened(note);
    });
  }

  type(files: Files, typing?: Typing): void {
    this.push({ files, layout: files }, typing);
    if (!this.isBusy) this.listener.settled(true);
  }

  /** Rejects with an `InputError` if the edit would stop the play. The text then stays as it is. */
  apply(edit: Edit, typing?: Typing): Promise<Edited> {
    return this.inTurn(async () => {
      for (;;) {
        const { files, layout } = this.version;
        const edited = await this.worker.call("applyEdit", { files, edit, earlier: [layout, this.original] });
        // The designer has typed meanwhile, and that must not be lost.
        if (files !== this.version.files) continue;
        const isValue = edit.kind === "set" || edit.kind === "unset";
        this.push({ files: edited.files, layout: isValue ? layout : edited.files }, typing);
        return edited;
      }
    });
  }

  revert(): Promise<void> {
    return this.inTurn(() => this.push({ files: this.original, layout: this.original }));
  }

  step(way: "undo" | "redo"): void {
    const { canUndo, canRedo } = this.session.history;
    if (!this.isBusy && !(way === "undo" ? canUndo : canRedo)) return;
    this.inTurn(() => {
      this.session.history[way]();
      this.save();
    });
  }

  private push(version: Version, typing?: Typing): void {
    if (isSameFiles(version.files, this.version.files)) return;
    this.session.history.push(version, typing);
    this.save();
  }

  private save(): void {
    this.store.edit(this.session.item, toDraft(this.version.files));
  }

  private inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    this.waiting++;
    this.listener.busy();
    const done = this.queue
      .then(work)
      .finally(() => (--this.waiting > 0 ? this.listener.busy() : this.listener.settled(false)));
    this.queue = done.catch(() => {});
    return done;
  }
}
