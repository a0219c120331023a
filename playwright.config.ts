import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "test/e2e",
  globalSetup: "./test/e2e/prepare-machine.ts",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  projects: [
    { name: "app", testIgnore: /[\\/]e2e[\\/](corpus|install)[\\/]/ },
    { name: "corpus", testDir: "test/e2e/corpus", timeout: 180_000, expect: { timeout: 60_000 } },
    { name: "install", testDir: "test/e2e/install", timeout: 600_000 },
  ],
});
