import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    testTimeout: 120_000,
    // The built package runs as users get it, without Vite's transforms.
    server: { deps: { external: [/\/dist\//] } },
  },
});
