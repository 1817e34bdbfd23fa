import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: ["test/support/build.ts"],
    // Only a guard against a hang: no test asserts a time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: availableParallelism(),
    projects: [
      {
        extends: true,
        // Loading the source anew for each file would take a third of the time.
        test: {
          name: "quick",
          isolate: false,
          include: ["test/**/*.test.ts"],
          exclude: ["**/*.slow.test.ts"],
          globalSetup: [],
        },
      },
      {
        extends: true,
        test: { name: "slow", include: ["test/**/*.slow.test.ts"], globalSetup: [], testTimeout: 900_000 },
      },
    ],
  },
});
