import type { Plugin } from "esbuild";

/** esbuild otherwise copies a built-in module's exports for each file that imports it. */
export const sharedBuiltIns: Plugin = {
  name: "shared-built-ins",
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, kind }) => {
      if (kind !== "import-statement") return undefined;
      return { path, namespace: "built-in" };
    });
    build.onLoad({ filter: /./, namespace: "built-in" }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => name !== "default");
      const named = names.map((name) => `export const ${name} = /* @__PURE__ */ (() => all.${name})();`);
      return { contents: [`const all = require("${path}"); export default all;`, ...named].join("\n") };
    });
  },
};
