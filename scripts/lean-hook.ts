// What the build does so that the hook, which runs before every tool call, has less to load.
import fs from "node:fs";
import path from "node:path";
import type { Plugin } from "esbuild";

const QUICK_PATH = path.resolve(import.meta.dirname, "../src/disk/quick-path.ts");
const EXAMPLES = /^ {2}examples: \{(?:.*\},|[\s\S]*?^ {2}\},)$/m;

/** esbuild otherwise copies a built-in module's exports for each file that imports it. */
export const sharedBuiltIns: Plugin = {
  name: "shared-built-ins",
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, kind }) => {
      if (kind !== "import-statement") return undefined;
      return path === "node:path" ? { path: QUICK_PATH } : { path, namespace: "built-in" };
    });
    build.onLoad({ filter: /./, namespace: "built-in" }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => name !== "default");
      const named = names.map((name) => `export const ${name} = /* @__PURE__ */ (() => all.${name})();`);
      return { contents: [`const all = require("${path}"); export default all;`, ...named].join("\n") };
    });
  },
};

/** Leaves out what judging a call never reads: how each client is installed and launched, and the rules' examples. */
export const judgingOnly: Plugin = {
  name: "judging-only",
  setup(build) {
    build.onResolve({ filter: /^\.\/(setup|headless)\.ts$/ }, ({ path, importer }) =>
      /agents.\w+.index\.ts$/.test(importer) ? { path, namespace: "left-out" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "left-out" }, () => ({ contents: "module.exports = {};" }));
    build.onLoad({ filter: /src.rules..*\.ts$/ }, ({ path }) => ({
      contents: fs.readFileSync(path, "utf8").replace(EXAMPLES, ""),
      loader: "ts",
    }));
  },
};

/** Lets the launcher skip UTF-8 decoding. esbuild escapes all but regular expressions itself. */
export const asAscii = (code: string): string =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
