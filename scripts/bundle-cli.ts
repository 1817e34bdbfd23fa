// Bundles the command and its worker. Loading hundreds of small modules, and again on each thread, would take
// longer than a short run does.
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { licenceNotices } from "./licence-notices.js";

/** Like the worker, the command's bundle lies one folder below dist/, so one relative URL serves them both. */
const FOLDER = join("dist", "bundle");
const PROGRAM = join(FOLDER, "program.cjs");

/** Imports each name of an index from the file that defines it, or esbuild would load the whole library at the start. */
function withoutIndexes(source: string, path: string): string {
  return source.replace(/^import \{([^}]+)\} from "(\.[^"]*index)\.js";/gm, (_, names: string, index: string) => {
    const exports = [...readFileSync(join(dirname(path), `${index}.ts`), "utf8").matchAll(/\{([^}]+)\} from "(.+)"/g)];
    const values = names
      .split(",")
      .map((name) => name.trim())
      .filter((name) => /^\w+$/.test(name));
    const homeOf = (name: string): string | undefined =>
      exports.find(([, listed]) => listed.split(/[\s,]+/).includes(name))?.[2];
    return values.map((name) => `import { ${name} } from "${dirname(index)}/${homeOf(name)}";`).join("");
  });
}

/** esbuild runs a module that is required only when that is called, and setting up a game is a fifth of a short run. */
function withLazyGames(source: string): string {
  const imports = [...source.matchAll(/^import \{ (\w+) \} from ("\.\/\w+\/system\.js");$/gm)];
  return imports.reduce(
    (text, [line, name, file]) => text.replace(line, "").replace(`() => ${name}]`, `() => require(${file}).${name}]`),
    source,
  );
}

const adaptSources: Plugin = {
  name: "adapt-sources",
  setup({ onLoad }): void {
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const compiled = `../${relative("src", path).replaceAll(sep, "/").replace(/\.ts$/, ".js")}`;
      const contents = withoutIndexes(withLazyGames(readFileSync(path, "utf8")), path)
        // Vega can only be imported, which a script that comes with its compiled code cannot do by itself.
        .replace('import("./svg.js")', 'importModule(new URL("svg.js", import.meta.url).href)')
        // A module finds the package's other files from where tsc puts it.
        .replaceAll("import.meta.url", `new URL("${compiled}", import.meta.url).href`)
        // Only in this form can esbuild leave out the parts of zod that are not used, such as its locales.
        .replace('import { z } from "zod"', 'import * as z from "zod"');
      return { contents, loader: "ts" };
    });
  },
};

const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20",
  metafile: true,
  plugins: [adaptSources],
  // piscina starts its threads from a file of its own.
  external: ["piscina"],
} satisfies BuildOptions;

rmSync(FOLDER, { recursive: true, force: true });
const built = await Promise.all([
  build({
    ...COMMON,
    entryPoints: ["src/cli/program.ts"],
    outfile: PROGRAM,
    format: "cjs",
    minifyWhitespace: true,
    lineLimit: 200,
    define: { "import.meta.url": "bundleUrl" },
    supported: { "dynamic-import": false },
    alias: { "csv-stringify/browser/esm/sync": "csv-stringify/sync" },
  }),
  build({
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli/main.js",
    bundle: true,
    platform: "node",
    format: "esm",
    metafile: true,
  }),
  build({
    ...COMMON,
    entryPoints: ["src/node/worker.ts"],
    outfile: "dist/node/worker.js",
    // Inside a function, unlike a module, V8 knows that a function's name keeps its meaning, and checks no call for it.
    format: "iife",
    globalName: "worker",
    footer: { js: "export default worker.default;" },
    // For the CommonJS packages among those that are bundled.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  }),
]);
// Text in ASCII needs no decoding. esbuild has escaped all else but regular expressions, where this means the same.
const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
writeFileSync(PROGRAM, readFileSync(PROGRAM, "utf8").replace(/[\u0080-\uffff]/g, escaped));
writeFileSync(join(FOLDER, "LICENSES.txt"), licenceNotices(built.map(({ metafile }) => metafile)));
chmodSync("dist/cli/main.js", 0o755);
execFileSync(process.execPath, [fileURLToPath(new URL("write-code-cache.js", import.meta.url))], { stdio: "pipe" });
