// What the build does so that the hook, which runs before every tool call, has less to load.
import fs from "node:fs";
import path from "node:path";
import type { Plugin } from "esbuild";
import { describedNames, describeProgram, describeWrapper } from "../src/shell/programs/index.ts";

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

/** Spares the parser the one regular expression that every call would compile. */
export const leanParser: Plugin = {
  name: "lean-parser",
  setup(build) {
    build.onLoad({ filter: /unbash.dist.glob\.js$/ }, ({ path }) => ({
      contents: fs
        .readFileSync(path, "utf8")
        .replace("/[*?[]/.test(text)", 'text.includes("*") || text.includes("?") || text.includes("[")'),
    }));
  },
};

/** A function that finds `describe`'s answer in a text of JSON lines, and parses only that line. */
function lookUpIn(describe: (name: string) => unknown): string {
  const namesByAnswer = new Map<string, string[]>();
  for (const name of describedNames()) {
    const answer = JSON.stringify(describe(name))?.replace(/(\\n| )+/g, " ");
    if (answer) namesByAnswer.set(answer, [...(namesByAnswer.get(answer) ?? []), name]);
  }
  const lines = [...namesByAnswer].map(([answer, names]) => `\t${names.join("\t")}\t\r${answer}\n`);
  return `lookUp(${JSON.stringify(lines.join(""))})`;
}

const LOOK_UP = `const lookUp = (text, known = new Map()) => (name) => {
  const at = name.includes("\\t") || known.has(name) ? -1 : text.indexOf("\\t" + name + "\\t");
  if (at >= 0) known.set(name, JSON.parse(text.slice(text.indexOf("\\r", at), text.indexOf("\\n", at))));
  return known.get(name);
};`;

/** Building the tables of some 300 programs takes longer than judging a call, which needs only a few. */
export const workedOutPrograms: Plugin = {
  name: "worked-out-programs",
  setup(build) {
    build.onLoad({ filter: /shell.programs.index\.ts$/ }, () => ({
      contents: `${LOOK_UP}
        export const describeProgram = ${lookUpIn(describeProgram)};
        export const describeWrapper = ${lookUpIn(describeWrapper)};`,
    }));
  },
};

/** Lets the launcher skip UTF-8 decoding. esbuild escapes all but regular expressions itself. */
export const asAscii = (code: string): string =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
