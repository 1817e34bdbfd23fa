import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: ["test/support/build.ts"],
    // Only a guard against a hang: no test asserts a time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      {
        extends: true,
        test: { name: "quick", include: ["test/**/*.test.ts"], exclude: ["**/*.slow.test.ts"], globalSetup: [] },
      },
      { extends: true, test: { name: "slow", include: ["test/**/*.slow.test.ts"], globalSetup: [] } },
    ],
  },
});
