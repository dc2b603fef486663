import path from "node:path";

/** The built CLI, as users run it. */
export const BIN = path.resolve(import.meta.dirname, "../../dist/rulesmith.cjs");
