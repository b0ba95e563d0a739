import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/{unit,cli,native}/**/*.test.js"],
    // Vitest would leave one core idle, which on a machine with two halves its speed.
    maxWorkers: "100%",
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
