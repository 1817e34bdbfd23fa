import { z } from "zod";
import { type Draft, draftSchema, type Offered } from "../cli/workbench-page.js";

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
    const left = this.current;
    this.current = this.items.find((item) => item.id === id) ?? left;
    if (left !== this.current && !isEdited(left)) this.withStorage((store) => store.removeItem(this.prefix + left.id));
    this.save();
  }

  /** Opens a draft that came in a link, beside all that is here. */
  receive(draft: Draft): void {
    const wanted = fingerprint(draft);
    let item = this.items.find((candidate) => fingerprint(candidate.draft) === wanted);
    if (!item) {
      const title = `${draft.files[0].name}, from a link`;
      item = { id: `link:${wanted}:${Date.now()}`, title, group: KEPT, original: draft, draft };
      this.items.push(item);
    }
    this.open(item.id);
  }

  edit(draft: Draft): void {
    this.current.draft = draft;
    this.save();
  }

  private save(): void {
    this.withStorage((store) => {
      const key = this.prefix + this.current.id;
      if (isEdited(this.current) || this.current.group === KEPT) store.setItem(key, JSON.stringify(this.current));
      else store.removeItem(key);
      store.setItem(this.currentKey, this.current.id);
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
