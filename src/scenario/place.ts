import { InputError, type Position, type Problem } from "../diagnostics/problem.js";

/** The text of a file, and the way from an offset in it to a line and column. */
export interface FileText {
  readonly text: string;
  position(offset: number): Position;
}

/** Where something was written: in a file, or in a flag, which is quoted in place of a position. */
export interface Place {
  readonly origin: FileText | string;
  readonly offset: number;
}

export function flagPlace(flag: string): Place {
  return { origin: flag, offset: 0 };
}

export function fileText(file: string, text: string): FileText {
  let lineStarts: number[] | undefined;
  return {
    text,
    position(offset: number): Position {
      lineStarts ??= [0, ...Array.from(text.matchAll(/\n/g), (match) => match.index + 1)];
      let [low, high] = [0, lineStarts.length - 1];
      while (low < high) {
        const middle = (low + high + 1) >> 1;
        if (lineStarts[middle] <= offset) low = middle;
        else high = middle - 1;
      }
      return { file, line: low + 1, column: offset - lineStarts[low] + 1 };
    },
  };
}

/** The place of one character of a value, which in the file may be quoted or folded over several lines. */
export function placeWithin(place: Place, value: string, index: number): Place {
  if (typeof place.origin === "string") return place;
  const { text } = place.origin;
  const opening = text[place.offset] ?? "";
  let offset = /[|>]/.test(opening) ? text.indexOf("\n", place.offset) : place.offset + Number(/["']/.test(opening));
  const before = value.slice(0, index).replace(/\s/g, "");
  const sought = value.slice(index).trimStart().slice(0, 1);
  for (const unit of (before + sought).split("")) {
    offset = text.indexOf(unit, offset) + 1;
    if (offset === 0) return place;
  }
  return { origin: place.origin, offset: offset - sought.length };
}

/** Users' text inside a message, cut short. */
export function quoted(text: string): string {
  return `"${clipped(text)}"`;
}

export function clipped(text: string, length = 80): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

export function grouped(amount: number): string {
  return String(amount).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ",");
}

const MOST_PROBLEMS = 100;
/** Such a name looks just like the one that is suggested in its place. */
const MIXED_ALPHABETS = /^[^"]*unknown [^"]*"[^"]*([a-z][а-я]|[а-я][a-z])/i;

/** Gathers all that is wrong, so that it can be told at once. */
export class Problems {
  private readonly found = new Map<string, Problem>();
  /** Names whose definitions were in error. It is no news that they are then unknown. */
  readonly lostNames = new Set<string>();

  /** Stands in for the place of a value that was written nowhere. */
  fallback?: Place;

  get any(): boolean {
    return this.found.size > 0;
  }

  add(written: Place | undefined, told: string): void {
    const message = MIXED_ALPHABETS.test(told) ? `${told} It mixes Latin and Cyrillic letters.` : told;
    const place = written ?? this.fallback;
    if (!place) this.include({ message });
    else if (typeof place.origin === "string") this.include({ message: `${place.origin}: ${message}` });
    else this.include({ message, position: place.origin.position(place.offset) });
  }

  /** An aliased or inherited mistake is met many times, and kept once. */
  include(problem: Problem): void {
    this.found.set(JSON.stringify(problem), problem);
    if (this.found.size >= MOST_PROBLEMS) throw this.error({ message: `Stopped after ${MOST_PROBLEMS} problems.` });
  }

  /** For a problem after which nothing more can be read. */
  fatal(place: Place | undefined, message: string): InputError {
    this.add(place, message);
    return this.error();
  }

  throwIfAny(): void {
    if (this.any) throw this.error();
  }

  error(...last: Problem[]): InputError {
    const problems = [...this.found.values()];
    const files = [...new Set(problems.map(({ position }) => position?.file))];
    problems.sort(
      ({ position: a }, { position: b }) =>
        files.indexOf(a?.file) - files.indexOf(b?.file) || (a && b ? a.line - b.line || a.column - b.column : 0),
    );
    return new InputError([...problems, ...last]);
  }
}
