// An old Node must be able to read this file, since `main.ts` imports it before it can say that it is too old.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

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
  const script = new Script(
    `(function (module, require, bundleUrl, importModule) {${readFileSync(BUNDLE, "utf8")}\n})`,
    {
      filename: fileURLToPath(BUNDLE),
      cachedData: existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined,
    },
  );
  const module = { exports: {} as Pick<Program, "main"> };
  script.runInThisContext()(module, createRequire(BUNDLE), BUNDLE.href, (url: string) => import(url));
  return { script, main: module.exports.main };
}
