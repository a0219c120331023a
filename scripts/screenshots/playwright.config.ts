import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: "take.ts",
  globalSetup: "../../test/e2e/prepare-machine.ts",
  outputDir: "../../test-results",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: "list",
});
