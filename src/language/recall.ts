/**
 * The variants of an experiment compile the same texts over and over. A text is compiled with blanks for all that a
 * scenario numbers for itself, and what it asked of the vocabulary is noted. Where the answers are the same, only the
 * blanks are filled in again.
 */

import { isSame, reusing } from "../diagnostics/reuse.js";
import { Code } from "./code.js";
import { ruleValue, type Variable, type Vocabulary, type Whose } from "./vocabulary.js";

/** Where a text is compiled. */
export interface Place<M> {
  readonly vocabulary: Vocabulary<M>;
  readonly code: Code;
}

/** Gives the source for a blank. `filled` has those before it. */
type Blank<M> = (place: Place<M>, filled: readonly string[]) => string;

/** Source, cut at its blanks: every second part is the number of one. */
export type Template = readonly (string | number)[];

/** No source has this of its own. */
const MARK = "§";

export function templateOf(source: string): Template {
  return source.split(MARK).map((part, index) => (index % 2 === 0 ? part : Number(part)));
}

export function fill(template: Template, filled: readonly string[]): string {
  let source = template[0] as string;
  for (let at = 1; at < template.length; at += 2) source += filled[template[at] as number] + template[at + 1];
  return source;
}

/** Whether a variable has the facts of a stand-in. */
function isLike<M>(a: Variable<M> | undefined, b: Variable<M> | undefined): boolean {
  if (a === undefined || b === undefined) return a === b;
  return (
    a.read === b.read &&
    a.write === b.write &&
    Object.is(a.constant, b.constant) &&
    a.scale === b.scale &&
    a.rolls === b.rolls &&
    a.yields === b.yields &&
    a.isFlag === b.isFlag &&
    a.needsTarget === b.needsTarget &&
    !a.source === !b.source &&
    !a.dice === !b.dice &&
    !a.writeSource === !b.writeSource
  );
}

/** All of a vocabulary that is not looked up by name. */
const frameOf = reusing(({ tables, scaled, queries }: Vocabulary<never>): unknown[] => {
  const frame: unknown[] = [tables, scaled?.join()];
  for (const [name, { call, scale, rolls, acts, optional, takes }] of queries ?? [])
    frame.push(name, call, scale, rolls, acts, optional, takes.length, ...takes);
  return frame;
});

/** Stands in for a scenario's code and vocabulary, while one text is compiled. */
export class Draft<M> extends Code {
  /** Whatever else the compiling comes to rest on must clear this. */
  canBeKept = true;
  private readonly blanks: Blank<M>[] = [];
  private readonly asked: { name: string; variable: Variable<M> | undefined; rule: number | undefined }[] = [];

  override ref(value: unknown): string {
    return this.blank(({ code }) => code.ref(value));
  }

  override variable(): string {
    return this.blank(({ code }) => code.variable());
  }

  watching(vocabulary: Vocabulary<M>): Vocabulary<M> {
    const get = (name: string): Variable<M> | undefined => {
      const known = this.asked.find((one) => one.name === name);
      if (known) return known.variable;
      const found = vocabulary.variables.get(name);
      const variable = found && this.standIn(name, found);
      this.asked.push({ name, variable, rule: ruleValue(name, vocabulary) });
      return variable;
    };
    const keys = (): Iterable<string> => {
      this.canBeKept = false;
      return vocabulary.variables.keys();
    };
    return { ...vocabulary, variables: { get, has: (name) => get(name) !== undefined, keys } };
  }

  holdsFor(vocabulary: Vocabulary<M>): boolean {
    for (const { name, variable, rule } of this.asked) {
      if (!isLike(variable, vocabulary.variables.get(name))) return false;
      if (!variable && ruleValue(name, vocabulary) !== rule) return false;
    }
    return true;
  }

  /** Asks for each in its turn, even one that came to nothing, since asking makes room in the fight. */
  fillBlanks(place: Place<M>): string[] {
    const filled: string[] = [];
    for (const blank of this.blanks) filled.push(blank(place, filled));
    return filled;
  }

  private blank(blank: Blank<M>): string {
    return `${MARK}${this.blanks.push(blank) - 1}${MARK}`;
  }

  /** It has only what `isLike` compares. */
  private standIn(name: string, variable: Variable<M>): Variable<M> {
    const later = (key: "source" | "dice" | "writeSource"): ((whose: Whose, value?: string) => string) | undefined =>
      variable[key] && this.sourceLater(name, key);
    const { read, write, constant, scale, rolls, yields, isFlag, needsTarget } = variable;
    const [source, dice, writeSource] = [later("source"), later("dice"), later("writeSource")];
    return { read, write, constant, scale, rolls, yields, isFlag, needsTarget, source, dice, writeSource };
  }

  private sourceLater(name: string, key: "source" | "dice" | "writeSource"): (whose: Whose, value?: string) => string {
    return ({ who, other }, value = "") => {
      const template = templateOf(value);
      return this.blank(
        ({ vocabulary, code }, filled) =>
          vocabulary.variables.get(name)?.[key]?.({ who, other, code }, fill(template, filled)) as string,
      );
    };
  }
}

interface Kept {
  readonly options: readonly unknown[];
  readonly frame: readonly unknown[];
  readonly draft: Draft<never>;
  readonly result: unknown;
}

const MOST_TEXTS = 1_000;
/** A roster's sheets agree on a value in some pairs and not in others, which makes a few readings of one text. */
const MOST_READINGS = 4;
const kept = new Map<unknown, Kept[]>();

/**
 * What `compile` makes of `text`, and the source for each of its blanks. `options` must list all else that it reads.
 * Nobody may change the result.
 */
export function recall<M, Result>(
  text: unknown,
  options: readonly unknown[],
  place: Place<M>,
  compile: (vocabulary: Vocabulary<M>, draft: Draft<M>) => Result,
): [result: Result, filled: string[]] {
  const vocabulary = place.vocabulary as Vocabulary<never>;
  const frame = frameOf(vocabulary);
  const readings = kept.get(text) ?? [];
  for (const one of readings) {
    if (isSame(one.options, options) && isSame(one.frame, frame) && one.draft.holdsFor(vocabulary))
      return [one.result as Result, one.draft.fillBlanks(place as Place<never>)];
  }
  const draft = new Draft<M>();
  const result = compile(draft.watching(place.vocabulary), draft);
  if (kept.size >= MOST_TEXTS) kept.clear();
  const reading = { options, frame, draft: draft as Draft<never>, result };
  if (draft.canBeKept) kept.set(text, [reading, ...readings].slice(0, MOST_READINGS));
  return [result, draft.fillBlanks(place)];
}
