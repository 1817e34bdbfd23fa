import { z } from "zod";
import { type Draft, draftSchema, type Offered } from "../report/workbench-page.js";

const keptSchema = z.object({ id: z.string(), title: z.string(), original: draftSchema, draft: draftSchema });

/** A scenario as it came, and as it now is. */
export interface Item extends z.infer<typeof keptSchema> {
  readonly group: string;
}

export function isEdited({ original, draft }: Item): boolean {
  return fingerprint(original) !== fingerprint(draft);
}

/** FNV-1a. */
function fingerprint(draft: Draft): string {
  const text = JSON.stringify([draft.files, draft.rules, draft.changes]);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return `${text.length}-${hash >>> 0}`;
}

const KEPT = "Kept in this browser";

/**
 * Every scenario that the picker offers, each with its own edits, which the browser keeps.
 * All pages opened from disk may share one storage, so keys start with the page's path. They end with the original's
 * fingerprint, so a page that is written anew opens on its new scenario, and lists the old edits apart.
 */
export class Shelf {
  readonly items: Item[];
  current: Item;
  private readonly prefix: string;
  private readonly currentKey: string;

  constructor(
    offered: readonly Offered[],
    page: string,
    private readonly storage: () => Storage,
    private readonly onUnsaved: () => void,
  ) {
    this.prefix = `fairfight:${page}#draft:`;
    this.items = offered.map(({ title, group, draft }) => ({
      id: `${group}:${fingerprint(draft)}`,
      title,
      group,
      original: draft,
      draft,
    }));
    this.current = this.items[0];
    this.currentKey = `fairfight:${page}#open:${this.current.id}`;
    this.withStorage((store) => this.restore(store));
  }

  open(id: string): void {
    this.current = this.items.find((item) => item.id === id) ?? this.current;
    this.withStorage((store) => store.setItem(this.currentKey, this.current.id));
  }

  /** Opens a draft that came in a link, beside all that is here. */
  receive(draft: Draft): void {
    const wanted = fingerprint(draft);
    const known = this.items.find((item) => fingerprint(item.draft) === wanted);
    const id = known?.id ?? `link:${wanted}:${Date.now()}`;
    const title = `${draft.files[0].name}, from a link`;
    if (!known) this.items.push({ id, title, group: KEPT, original: draft, draft });
    this.open(id);
    this.edit(draft);
  }

  edit(draft: Draft): void {
    const { current } = this;
    current.draft = draft;
    this.withStorage((store) => {
      if (isEdited(current) || current.group === KEPT) store.setItem(this.prefix + current.id, JSON.stringify(current));
      else store.removeItem(this.prefix + current.id);
    });
  }

  private restore(store: Storage): void {
    for (const key of Object.keys(store).sort()) {
      if (!key.startsWith(this.prefix)) continue;
      const kept = keptSchema.safeParse(JSON.parse(store.getItem(key) ?? "null")).data;
      if (!kept) continue;
      const item = this.items.find(({ id }) => id === kept.id);
      if (item) item.draft = kept.draft;
      else this.items.push({ ...kept, group: KEPT });
    }
    this.current = this.items.find(({ id }) => id === store.getItem(this.currentKey)) ?? this.current;
    // Once it has been left, something with no edits of its own would only clutter the picker.
    for (const item of this.items.filter((one) => one.group === KEPT && one !== this.current && !isEdited(one))) {
      store.removeItem(this.prefix + item.id);
    }
  }

  /** Storage may be full or switched off. The page works on, and says so. */
  private withStorage(use: (store: Storage) => void): void {
    try {
      use(this.storage());
    } catch {
      this.onUnsaved();
    }
  }
}
