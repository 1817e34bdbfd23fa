import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "simple-statistics";
import type { Row } from "./row.js";
import { PAIRS, rounded } from "./timing.js";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const HEADER = "Name;AC;Hit Dice;HP (Avg);THAC0;Move;Attack;Damage;Save As;Morale;Special";
const SIZES = [20, 2_000];

/** Every tenth row cannot be read. */
function row(index: number): string {
  const [hd, ac] = [index % 10 === 9 ? "many" : `${1 + (index % 9)} + 1 *`, index % 9];
  return `Beast ${index};${ac};${hd};14;16;150 (50);2 Claws / 1 Bite;1-3 / 1-3 / 1d6 + Poison;F2;7 or 9;Howls`;
}

export async function benchLibrary(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "fairfight-bench-"));
  try {
    for (const size of SIZES) {
      writeFileSync(
        join(folder, `${size}.csv`),
        [HEADER, ...Array.from({ length: size }, (_, at) => row(at))].join("\n"),
      );
      writeFileSync(
        join(folder, `${size}.yaml`),
        `{ system: becmi, library: ${size}.csv, sides: { a: orc, b: Beast 1 } }`,
      );
    }
    const seconds = (size: number): number => {
      const start = performance.now();
      execFileSync(process.execPath, [MAIN, "validate", `${size}.yaml`], { cwd: folder, stdio: "ignore" });
      return (performance.now() - start) / 1000;
    };
    const pairs = Array.from({ length: PAIRS }, () => SIZES.map(seconds));
    const [small, large] = [0, 1].map((at) => median(pairs.map((pair) => pair[at])));
    return [
      {
        measure: "Opening a library of 2,000 rows, beyond one of 20",
        value: large - small,
        unit: "s",
        limit: { atMost: 1 },
        detail: `${rounded(large)} s against ${rounded(small)} s`,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
