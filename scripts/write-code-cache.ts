// V8 compiles a function when it is first called, so the cache is taken after a short run of each game.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CODE_CACHE, loadProgram } from "../dist/cli/bundle.js";
import { allSystems } from "../dist/systems/registry.js";

const { main, script } = loadProgram();
const folder = mkdtempSync(join(tmpdir(), "fairfight-build-"));
for (const { id, starter } of allSystems()) {
  const file = join(folder, `${id}.yaml`);
  writeFileSync(file, starter);
  process.exitCode ||= await main(["run", file, "--trials", "50", "--no-report"]);
}
rmSync(folder, { recursive: true });
writeFileSync(CODE_CACHE, script.createCachedData());
