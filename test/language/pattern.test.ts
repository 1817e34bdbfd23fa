import fc from "fast-check";
import { expect, test } from "vitest";
import { anyScript } from "../../src/diagnostics/pattern.js";

test("a pattern for any script matches as its plain regular expression does, in ASCII or not", () => {
  const source = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_. -]*(?![\p{N}])`;
  const [pattern, plain] = [anyScript(source, "iu"), new RegExp(source, "iu")];
  const texts = fc.oneof(fc.string({ unit: "binary-ascii" }), fc.string(), fc.string({ unit: "grapheme" }));
  fc.assert(
    fc.property(texts, (text) => {
      expect(pattern(text).exec(text)).toEqual(plain.exec(text));
    }),
    { numRuns: 1000 },
  );
});
