import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/{unit,cli,native}/**/*.test.js"],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
