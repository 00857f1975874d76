import { defineConfig } from "vitest/config";

const testsIn = (...folders: string[]): string[] => folders.map((folder) => `test/${folder}/**/*.test.ts`);

const common = {
  // The default leaves a core idle, which is half of a small machine.
  maxWorkers: "100%",
  testTimeout: 120_000,
  // The built package runs as users get it, without Vite's transforms.
  server: { deps: { external: [/\/dist\//] } },
};

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    projects: [
      {
        test: {
          ...common,
          name: "quick",
          include: testsIn("unit", "conformance", "e2e"),
          // A new process for each file would load and warm up the package again. So a file undoes what it stubs.
          isolate: false,
        },
      },
      {
        test: {
          ...common,
          name: "slow",
          include: testsIn("slow", "conformance"),
          provide: { fullSize: true },
        },
      },
    ],
  },
});
