import { execSync } from "node:child_process";

// Worker threads and the command line run from dist/, so it must match the source.
export default function build() {
  if (!process.env.SKIP_BUILD) execSync("npm run --silent build", { stdio: "inherit" });
}
