import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/build.ts"],
    // Only a guard against a hang: no test asserts a time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
