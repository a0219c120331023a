import { defineConfig } from "vitest/config";

export default defineConfig({
  // The largest target takes both tools a few minutes on a busy machine.
  test: { include: ["test/conformance/**/*.test.ts"], testTimeout: 900_000 },
});
