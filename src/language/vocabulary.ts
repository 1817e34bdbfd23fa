/** Reads a value for the one who is choosing. For `target.NAME` the two are handed over swapped. */
export type Reader<M> = (self: M, target: M) => number;

export interface Variable<M> {
  /** A truth is read as 1 or 0. */
  readonly read: Reader<M>;
  /** The scale of words, such as distances or weapons, on which the value lies. */
  readonly scale?: Scale;
}

export interface Scale {
  /** What one word is called in messages: "distance". */
  readonly noun: string;
  /** Folded keywords and their values. */
  readonly words: ReadonlyMap<string, number>;
  /** Whether `<` and `>` make sense on it. */
  readonly ordered: boolean;
}

/** A function of one word, such as `has_spell(sleep)`. */
export interface Query<M> {
  readonly scale: Scale;
  readonly bind: (word: number) => Reader<M>;
}

/** Everything that a condition or a formula may name. Names are folded keywords, and may hold dots. */
export interface Vocabulary<M> {
  /** The one named `round` is watched, to find the last round that matters to a condition. */
  readonly variables: ReadonlyMap<string, Variable<M>>;
  readonly queries?: ReadonlyMap<string, Query<M>>;
  /** What `rules.PATH` reads. */
  readonly rules?: unknown;
}
