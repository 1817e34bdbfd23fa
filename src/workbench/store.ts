import { z } from "zod";
import { type Draft, draftSchema, type Offered } from "../report/workbench-page.js";

const itemSchema = z.object({
  id: z.string(),
  /** The fight's name, when it was last read. */
  title: z.string(),
  /** Tells it apart from others of that name: "from a link". */
  origin: z.string().optional(),
  original: draftSchema,
  draft: draftSchema,
  /** The last files that played, for the controls to show while the draft has an error. */
  lastPlayed: z
    .object({ files: draftSchema.shape.files.readonly(), rulesUsed: z.array(z.string()).readonly() })
    .optional(),
});

/** A scenario as it came, and as it now is. */
export interface Item extends z.infer<typeof itemSchema> {
  group: string;
}

export interface StoreListener {
  /** Storage is full or switched off. */
  unsaved(): void;
  /** Another tab has changed the list of items. `split` was open in both, and is now kept apart. */
  changedElsewhere(split?: Item): void;
}

export const KEPT = "Kept in this browser";

export function isEdited({ original, draft }: Item): boolean {
  return fingerprint(original) !== fingerprint(draft);
}

/** FNV-1a. Stored keys hold it, so it must stay as it is. */
function fingerprint(draft: Draft): string {
  const text = JSON.stringify([draft.files, draft.rules, draft.changes]);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return `${text.length}-${hash >>> 0}`;
}

function newId(): string {
  return `own:${Date.now()}:${Math.random().toString(36).slice(2)}`;
}

function parseItem(json: string | null): Omit<Item, "group"> | undefined {
  try {
    return itemSchema.parse(JSON.parse(json ?? ""));
  } catch {
    return undefined;
  }
}

/**
 * Every scenario that the picker offers, each with its own edits, which the browser keeps.
 * All pages opened from disk may share one storage, so keys start with the page's path. They end with the original's
 * fingerprint, so a page that is written anew opens on its new scenario, and lists the old edits apart.
 * Tabs share the storage too. None writes over what another has written: it moves its own version to a new key.
 */
export class Store {
  items: Item[];
  current: Item;
  private readonly offered = new Map<string, Item>();
  private readonly prefix: string;
  private readonly currentKey: string;
  /** What each id held when this tab last read or wrote it. */
  private readonly seen = new Map<string, string | null>();
  private readonly editedHere = new Set<Item>();

  constructor(
    offered: readonly Offered[],
    page: string,
    private readonly listener: StoreListener,
  ) {
    for (const { title, group, draft } of offered) {
      const id = `${group}:${fingerprint(draft)}`;
      this.offered.set(id, { id, title, group, original: draft, draft });
    }
    this.items = Array.from(this.offered.values(), (item) => ({ ...item }));
    this.current = this.items[0];
    this.prefix = `fairfight:${page}#draft:`;
    this.currentKey = `fairfight:${page}#open:${this.current.id}`;
    this.withStorage(() => {
      for (const key of Object.keys(localStorage).sort()) this.load(key);
      const ids = [sessionStorage, localStorage].map((storage) => storage.getItem(this.currentKey));
      this.open(ids.map((id) => this.find(id)).find(Boolean) ?? this.current);
    });
    addEventListener("storage", ({ key }) => this.withStorage(() => this.follow(key ?? "")));
  }

  find(id: string | null): Item | undefined {
    return this.items.find((item) => item.id === id);
  }

  /** This tab comes back to it after a reload, and so does a new one. */
  open(item: Item): void {
    this.current = item;
    this.withStorage(() => {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(this.currentKey, item.id);
    });
  }

  /** Takes in a draft from a link or a file, beside all that is here. */
  receive(draft: Draft, origin: string): Item {
    const wanted = fingerprint(draft);
    const known = this.items.find((item) => item.origin === origin && fingerprint(item.draft) === wanted);
    return known ?? this.add({ id: newId(), title: draft.files[0].name, origin, group: KEPT, original: draft, draft });
  }

  add(item: Item): Item {
    this.items.push(item);
    this.save(item);
    return item;
  }

  forget(item: Item): void {
    this.items = this.items.filter((one) => one !== item);
    this.withStorage(() => this.write(item.id, null));
  }

  edit(item: Item, draft: Draft): void {
    item.draft = draft;
    this.editedHere.add(item);
    this.save(item);
  }

  /** The name is stored only with what is stored anyway, and never over another tab's work. */
  retitle(item: Item, title: string): void {
    if (item.title === title) return;
    item.title = title;
    if (this.editedHere.has(item) || item.origin !== undefined) this.save(item);
  }

  private save(item: Item): void {
    this.withStorage(() => {
      if (localStorage.getItem(this.prefix + item.id) !== (this.seen.get(item.id) ?? null)) return this.split(item);
      this.write(item.id, isEdited(item) || item.group === KEPT ? JSON.stringify(item) : null);
    });
  }

  private write(id: string, json: string | null): void {
    if (json === null) localStorage.removeItem(this.prefix + id);
    else localStorage.setItem(this.prefix + id, json);
    this.seen.set(id, json);
  }

  private load(key: string): void {
    if (!key.startsWith(this.prefix)) return;
    const id = key.slice(this.prefix.length);
    const json = localStorage.getItem(key);
    const [kept, offered] = [parseItem(json), this.offered.get(id)];
    const items = offered ? [{ ...offered, ...kept }] : kept ? [{ ...kept, group: KEPT }] : [];
    const index = this.items.findIndex((item) => item.id === id);
    this.items = index < 0 ? [...this.items, ...items] : this.items.toSpliced(index, 1, ...items);
    this.seen.set(id, json);
  }

  private follow(key: string): void {
    if (!key.startsWith(this.prefix)) return;
    const item = this.find(key.slice(this.prefix.length));
    const holdsWork = item && (this.editedHere.has(item) || item === this.current) && isEdited(item);
    if (item && localStorage.getItem(key) === this.seen.get(item.id)) return;
    if (holdsWork) this.split(item);
    // What is open stays as it is, and is split off if it is ever edited.
    else if (item !== this.current) {
      this.load(key);
      this.listener.changedElsewhere();
    }
  }

  /** Leaves an item's key to the other tab, and keeps this tab's version under a new one. */
  private split(item: Item): void {
    const key = this.prefix + item.id;
    this.items = [...this.items.map((one) => (one === item ? { ...item } : one)), item];
    Object.assign(item, { id: newId(), group: KEPT, origin: "from a second tab" });
    this.load(key);
    this.save(item);
    if (item === this.current) this.open(item);
    this.listener.changedElsewhere(item);
  }

  /** The page works on without storage, and says so. */
  private withStorage(use: () => void): void {
    try {
      use();
    } catch {
      this.listener.unsaved();
    }
  }
}
