import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: "100%",
    testTimeout: 120_000,
    // The built package runs as users get it, without Vite's transforms.
    server: { deps: { external: [/\/dist\//] } },
  },
});
