/** An estimate with its 95% interval. All three are null where it is undefined; an exact one has `low` equal to `high`. */
export type Figure = KnownFigure | { readonly value: null; readonly low: null; readonly high: null };

export interface KnownFigure {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export const UNDEFINED: Figure = { value: null, low: null, high: null };

/** Standard errors on either side of a 95% interval. */
export const Z_95 = 1.959963984540054;

export function exactly(value: number | null): Figure {
  return value === null ? UNDEFINED : { value, low: value, high: value };
}

/** Whether a difference is real: its interval leaves 0 out. */
export function excludesZero(figure: Figure): boolean {
  return figure.value !== null && (figure.low > 0 || figure.high < 0);
}
