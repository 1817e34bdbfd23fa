// Bundles the workbench into the one script and one style sheet that `fairfight workbench` puts in a page.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licenceNotices } from "./licence-notices.js";

const { outputFiles, metafile } = await build({
  entryPoints: [
    { in: "src/workbench/main.ts", out: "bundle" },
    { in: "src/workbench/style/index.css", out: "bundle" },
  ],
  outdir: "dist/workbench",
  bundle: true,
  minify: true,
  legalComments: "none",
  format: "iife",
  target: ["chrome111", "firefox115", "safari16.4"],
  metafile: true,
  write: false,
});

const notices = licenceNotices([metafile]);
writeFileSync("dist/workbench/LICENSES.txt", notices);

// The notices open the script, so that every copy of the page has them. The page shows them from there.
const comment = `/*!\n${notices.replaceAll("*/", "* /").replaceAll("</", "< /")}*/\n`;
for (const { path, text } of outputFiles) {
  // esbuild escapes `</script` but not `<!--`, which would also change where an inline script ends.
  writeFileSync(path, ((path.endsWith(".js") ? comment : "") + text).replaceAll("<!--", "\\x3C!--"));
}
