import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** Bundles the workbench into the one script and one style sheet that `fairfight workbench` puts in a page. */
const { outputFiles } = await build({
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  entryPoints: [
    { in: "src/workbench/main.ts", out: "bundle" },
    { in: "src/workbench/style/index.css", out: "bundle" },
  ],
  outdir: "dist/workbench",
  bundle: true,
  minify: true,
  format: "iife",
  target: ["chrome111", "firefox115", "safari16.4"],
  write: false,
});

// esbuild escapes `</script` but not `<!--`, which would also change where an inline script ends.
await Promise.all(outputFiles.map(({ path, text }) => writeFile(path, text.replaceAll("<!--", "\\x3C!--"))));
