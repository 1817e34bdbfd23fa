// An old Node must be able to read this file, since `main.ts` imports it before it can say that it is too old.
import type { Script } from "node:vm";

const BUNDLE = new URL("../bundle/program.cjs", import.meta.url);

/** The bundle as V8 compiled it in the build. Compiling takes a third of a short run, and only the same Node can skip it. */
export const CODE_CACHE = new URL(`program.${process.version}-${process.platform}-${process.arch}.cache`, BUNDLE);

export interface Program {
  readonly script: Script;
  /** Gives the exit code. */
  main(words: readonly string[]): Promise<number>;
}

/** `program.ts` with all that it imports. */
export function loadProgram(): Program {
  // To import these would load all that they offer, streams and promises included.
  const { existsSync, readFileSync } = process.getBuiltinModule("node:fs");
  const { createRequire } = process.getBuiltinModule("node:module");
  const source = readFileSync(BUNDLE, "latin1");
  const script = new (process.getBuiltinModule("node:vm").Script)(
    `(function (module, require, bundleUrl, importModule) {${source}\n})`,
    {
      filename: process.getBuiltinModule("node:url").fileURLToPath(BUNDLE),
      cachedData: existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined,
    },
  );
  const module = { exports: {} as Pick<Program, "main"> };
  script.runInThisContext()(module, createRequire(BUNDLE), BUNDLE.href, (url: string) => import(url));
  return { script, main: module.exports.main };
}
