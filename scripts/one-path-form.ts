import path from "node:path";
import type { Plugin } from "rolldown";

const SOURCE = path.resolve(import.meta.dirname, "../src");
const OWN_PATH = path.join(SOURCE, "lib/path.ts");

/** Gives the source `src/lib/path.ts` for `node:path`, which differs only on Windows. Libraries keep Node's own. */
export const onePathForm: Plugin = {
  name: "one-path-form",
  resolveId: (source, importer) =>
    source === "node:path" && importer?.startsWith(SOURCE) && importer !== OWN_PATH ? OWN_PATH : null,
};
