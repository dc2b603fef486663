import path from "node:path";
import type { Plugin } from "rolldown";

const SUFFIX = ".lazy.ts";
const STAND_IN = "\0stand-in:";

/**
 * Makes each `NAME.lazy.ts` a chunk that is loaded when one of its exports is first used. Its importers get a stand-in
 * with a getter for each export. No source text is changed, and outside the build it is an ordinary module.
 */
export const lazyModules: Plugin = {
  name: "lazy-modules",
  resolveId(source, importer) {
    if (!importer || !source.endsWith(SUFFIX)) return null;
    return `${STAND_IN}${path.resolve(path.dirname(importer), source)}.cjs`;
  },
  async load(id) {
    if (!id.startsWith(STAND_IN)) return null;
    const file = id.slice(STAND_IN.length, -".cjs".length);
    const fileName = `${path.basename(file, SUFFIX)}.lazy.cjs`;
    this.emitFile({ type: "chunk", id: file, fileName, preserveSignature: "strict" });
    const { exports } = await this.load({ id: file });
    if (exports.includes("*") || exports.includes("default")) this.error(`${file} must name each of its exports.`);
    const getters = exports.map((name) => `get ${name}() { return require("./${fileName}").${name}; }`);
    return { code: `module.exports = { ${getters.join(", ")} };`, moduleSideEffects: false };
  },
};
