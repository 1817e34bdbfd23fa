import { LIMITS } from "../diagnostics/limits.js";
import { InputError } from "../diagnostics/problem.js";
import { loosely } from "../diagnostics/words.js";
import type { RuleSystem } from "../kernel/contract.js";
import { withoutAnchorKeys } from "./known-keys.js";
import { asList } from "./normalise.js";
import { grouped, type Place, type Problems, quoted } from "./place.js";
import { TABLE_FILE } from "./printed.js";
import type { Source } from "./scenario.js";
import { isNull, type Node, type Table } from "./tree.js";
import { parseFile } from "./yaml.js";

/** A file counts each time that it is named, since files that each name the next twice double at every level. */
export const FILE_LIMITS = { files: 1_000, characters: 4 * LIMITS.fileBytes } as const;

/** The files through which one was reached, the scenario first and itself last. */
export type Trail = readonly string[];

/** Takes in one mapping, written in place or as the content of a file. */
export type Visit = (mapping: Table, trail: Trail, isFile: boolean) => Promise<void>;

/** Takes in the text of a file that is not YAML. Throws an `InputError` if it cannot. */
export type ReadTable = (file: string, text: string) => Promise<void>;

/** Follows a scenario's references to rule files and libraries. */
export class Files {
  /** A file could not be read, so whatever it defines is unknown. */
  incomplete = false;
  private readonly parsed = new Map<string, { readonly content?: Node; readonly length: number }>();
  /** Once it is set, CSV files go to this. */
  readTable?: ReadTable;
  private readonly tables = new Set<string>();
  private named = 0;
  private characters = 0;

  constructor(
    private readonly source: Source,
    private readonly problems: Problems,
  ) {}

  /** Visits in order the mappings of a value that is a mapping, a file's path, or a list of both. */
  async follow(node: Node, key: string, trail: Trail, visit: Visit): Promise<void> {
    for (const item of isNull(node) ? [] : asList(node).items) {
      if (item.kind === "table") {
        await visit(item, trail, false);
      } else if (item.kind === "scalar" && item.value !== null && !/^[\p{L}_]{2,}:[^\s/\\]/u.test(item.text)) {
        await this.enter(this.source.resolve(trail[trail.length - 1], item.text.trim()), item.place, key, trail, visit);
      } else {
        this.refuse(item.place, `${key} must be a mapping (\`key: value\`), a file's path, or a list of those.`);
      }
    }
  }

  async enter(file: string, place: Place | undefined, key: string, trail: Trail, visit: Visit): Promise<void> {
    if (trail.includes(file)) {
      this.refuse(
        place,
        `these files name each other in a cycle: ${[...trail.slice(trail.indexOf(file)), file].join(" → ")}.`,
      );
    } else if (trail.length > LIMITS.nesting) {
      this.refuse(place, `included files are over the limit of ${LIMITS.nesting} levels.`);
    } else if (this.readTable && TABLE_FILE.test(file)) {
      if (!this.tables.has(file)) await this.table(file, place, this.readTable);
    } else {
      const content = await this.content(file, place);
      if (!content) this.incomplete = true;
      else if (content.kind === "table") await visit(withoutAnchorKeys(content), [...trail, file], true);
      else if (content.kind === "list") await this.follow(content, key, [...trail, file], visit);
      else this.refuse(content.place, "this file must hold a mapping (`key: value`).");
    }
  }

  private refuse(place: Place | undefined, message: string): void {
    this.problems.add(place, message);
    this.incomplete = true;
  }

  private async table(file: string, place: Place | undefined, read: ReadTable): Promise<void> {
    this.tables.add(file);
    const text = await this.attempt(place, () => this.source.read(file));
    this.count(text?.length ?? 0, place);
    const isRead = text !== undefined && (await this.attempt(place, () => read(file, text).then(() => true)));
    this.incomplete ||= !isRead;
  }

  private async content(file: string, place: Place | undefined): Promise<Node | undefined> {
    let known = this.parsed.get(file);
    if (!known) {
      const text = await this.attempt(place, () => this.source.read(file));
      known = { content: text === undefined ? text : parseFile(file, text, this.problems), length: text?.length ?? 0 };
      this.parsed.set(file, known);
    }
    this.count(known.content ? known.length : 0, place);
    return known.content;
  }

  private count(characters: number, place: Place | undefined): void {
    this.characters += characters;
    if (++this.named <= FILE_LIMITS.files && this.characters <= FILE_LIMITS.characters) return;
    const limit = `${grouped(FILE_LIMITS.files)} files or 8 MB in all`;
    throw this.problems.fatal(
      place,
      `included files are over the limit of ${limit}, counted each time they are named.`,
    );
  }

  private async attempt<T>(place: Place | undefined, read: () => Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const problem of error.problems) {
        if (problem.position) this.problems.include(problem);
        else this.problems.add(place, problem.message);
      }
      return undefined;
    }
  }
}

/** What reading one scenario shares with the reading of its parts. */
export interface Reading {
  readonly system: RuleSystem;
  readonly files: Files;
  readonly problems: Problems;
}

/** The keys with which a rule file or a library may say what it is. */
export const HEADER_KEYS = ["system", "name", "description"];

export function suitsSystem(file: Table, { system, files, problems }: Reading): boolean {
  const node = file.entries.get("system")?.node;
  if (node?.kind !== "scalar" || loosely(node.text) === loosely(system.id)) return true;
  problems.add(node.place, `this file is for the system ${quoted(node.text)}, and the scenario for "${system.id}".`);
  files.incomplete = true;
  return false;
}
