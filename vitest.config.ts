import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/{engine,electron,renderer,lsp}/**/*.test.ts"],
    testTimeout: 60_000,
    execArgv: ["--expose-gc"],
  },
});
