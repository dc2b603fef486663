import { readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import { TEXT_EXTENSIONS } from "./scripts/text-extensions.ts";

const textFiles = {
  name: "text-files",
  enforce: "pre" as const,
  load: (file: string) =>
    TEXT_EXTENSIONS.some((extension) => file.endsWith(extension))
      ? `export default ${JSON.stringify(readFileSync(file, "utf8"))}`
      : undefined,
};

const project = (name: string, include: string[], testTimeout: number) => ({
  plugins: [textFiles],
  test: {
    name,
    include,
    exclude: ["**/node_modules/**"],
    setupFiles: ["test/support/after-each-file.ts"],
    testTimeout,
    hookTimeout: testTimeout,
    // The files of one worker share its loaded modules, so a test must put back whatever it changes in them.
    isolate: false,
  },
});

export default defineConfig({
  test: {
    globalSetup: "test/support/set-up.ts",
    // Most tests wait on child processes, so no core need be kept free.
    maxWorkers: "100%",
    projects: [
      project("main", ["src/**/*.test.ts", "test/*.test.ts", "test/release/*.test.ts"], 120_000),
      project("clients", ["test/clients/*.test.ts"], 300_000),
      project("windows", ["test/windows/*.test.ts"], 180_000),
      project("package", ["test/package/*.test.ts"], 600_000),
    ],
  },
});
