import path from "node:path";
import type { Plugin, SourceDescription } from "rolldown";

const SUFFIX = ".lazy.ts";
const STAND_IN = "\0stand-in:";
/** Each costs the hook from half a millisecond to several to load, and most calls need neither. */
const SLOW_BUILT_INS = ["node:child_process", "node:os"];

function standIn(exports: string[], from: string): SourceDescription {
  const getters = exports.map((name) => `get ${name}() { return require("${from}").${name}; }`);
  return { code: `module.exports = { ${getters.join(", ")} };`, moduleSideEffects: false };
}

/**
 * Makes each `NAME.lazy.ts` a chunk that is loaded when one of its exports is first used. Its importers get a stand-in
 * with a getter for each export. No source text is changed, and outside the build it is an ordinary module.
 */
export const lazyModules: Plugin = {
  name: "lazy-modules",
  resolveId(source, importer, { kind }) {
    if (!importer || kind !== "import-statement") return null;
    if (SLOW_BUILT_INS.includes(source)) return `${STAND_IN}${source}.cjs`;
    return source.endsWith(SUFFIX) ? `${STAND_IN}${path.resolve(path.dirname(importer), source)}.cjs` : null;
  },
  async load(id) {
    if (!id.startsWith(STAND_IN)) return null;
    const target = id.slice(STAND_IN.length, -".cjs".length);
    if (SLOW_BUILT_INS.includes(target)) return standIn(Object.keys((await import(target)).default), target);
    const fileName = `${path.basename(target, SUFFIX)}.lazy.cjs`;
    this.emitFile({ type: "chunk", id: target, fileName, preserveSignature: "strict" });
    const { exports } = await this.load({ id: target });
    if (exports.includes("*") || exports.includes("default")) this.error(`${target} must name each of its exports.`);
    return standIn(exports, `./${fileName}`);
  },
};
