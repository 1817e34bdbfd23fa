import { reusing } from "./reuse.js";

/** The regular expression to use on a text. */
export type Pattern = (text: string) => RegExp;

const IN_ASCII: Readonly<Record<string, string>> = { L: "A-Za-z", M: "", N: "0-9" };

const isAscii = reusing((text: string): boolean => /^[\t\n -~]*$/.test(text));

/**
 * A regular expression with `\p{L}`, `\p{M}` or `\p{N}` inside its brackets. Each such takes milliseconds to compile,
 * which a text in ASCII has no need of.
 */
export function anyScript(source: string, flags: string): Pattern {
  let narrow: RegExp | undefined;
  let wide: RegExp | undefined;
  return (text) => {
    if (isAscii(text)) {
      narrow ??= new RegExp(
        source.replace(/\\p\{([LMN])\}/g, (_, kind: string) => IN_ASCII[kind]),
        flags,
      );
      return narrow;
    }
    wide ??= new RegExp(source, flags);
    return wide;
  };
}
