import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { build, type InputOptions, type OutputChunk, type OutputOptions } from "rolldown";
import { FILE_LIST, HOOK_SCRIPT, LAUNCHER } from "../src/workspace/runtime.ts";
import { lazyModules } from "./lazy-modules.ts";
import { onePathForm } from "./one-path-form.ts";
import { TEXT_EXTENSIONS } from "./text-extensions.ts";

const root = path.resolve(import.meta.dirname, "..");
const dist = path.join(root, "dist");
const readPackage = (dir: string): { name: string; version: string } =>
  JSON.parse(fs.readFileSync(path.join(dir, "package.json"), "utf8"));

/** The runtime is committed to users' projects, whose own checks must accept it. */
const NO_LINT = "/* eslint-disable */\n// prettier-ignore";
const isMinified = !process.env.RULESMITH_DEBUG;

async function bundle(input: InputOptions["input"], output: OutputOptions, hash?: string): Promise<OutputChunk[]> {
  const result = await build({
    cwd: root,
    input,
    platform: "node",
    preserveEntrySignatures: "allow-extension",
    external: [/^\.\/.*\.lazy\.cjs$/],
    makeAbsoluteExternalsRelative: false,
    plugins: [lazyModules, onePathForm],
    resolve: { mainFields: ["module", "main"], symlinks: false },
    moduleTypes: Object.fromEntries(TEXT_EXTENSIONS.map((extension) => [extension, "text"])),
    checks: { pluginTimings: false },
    transform: {
      target: "node20",
      define: {
        RULESMITH_VERSION: JSON.stringify(readPackage(root).version),
        ...(hash && { RULESMITH_BUILD: JSON.stringify(hash) }),
      },
    },
    output: {
      dir: dist,
      format: "cjs",
      strict: true,
      // Node reads an ASCII file several times faster.
      minify: { compress: isMinified, mangle: isMinified, codegen: { removeWhitespace: isMinified, asciiOnly: true } },
      comments: false,
      dynamicImportInCjs: false,
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name].cjs",
      ...output,
    },
  });
  return result.output.filter((file) => file.type === "chunk");
}

function notice(dir: string): string {
  const { name, version } = readPackage(dir);
  const licence = fs.readdirSync(dir).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${name} is bundled but has no licence file`);
  return `${name} ${version}\n\n${fs.readFileSync(path.join(dir, licence), "utf8").replaceAll("\r", "").trim()}\n`;
}

function notices(chunks: OutputChunk[]): string {
  const modules = chunks.flatMap((chunk) => chunk.moduleIds);
  const libraries = new Set(modules.flatMap((id) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? []));
  return [root, ...[...libraries].sort()].map(notice).join("\n---\n\n");
}

fs.rmSync(dist, { recursive: true, force: true });
const chunks = await bundle(
  { hook: "src/hook/main.ts", cli: "src/cli/main.ts" },
  {
    // All that a hook call imports is one chunk, since each further file adds to its start. The other chunks share it.
    codeSplitting: {
      groups: [
        { name: "hook", test: /src[\\/]hook[\\/]main\.ts$/ },
        // Checks before a commit refuse a file over 500 kB, so the command line's libraries have a chunk of their own.
        { name: "cli-libraries", test: /node_modules[\\/](?:commander|diff|string-width|picomatch)[\\/]/ },
      ],
    },
    // The launcher compiles each chunk as it stands, so each is one function.
    postBanner: `${NO_LINT}\n(function (exports, require, module, __dirname, RULESMITH_BUILD) {`,
    postFooter: "});\n",
  },
);
const hash = createHash("sha256").update(chunks.map((chunk) => chunk.code).join(""));
await bundle(
  "src/launcher.ts",
  // Prettier skips one statement, so the launcher is one too.
  { entryFileNames: LAUNCHER, postBanner: `#!/usr/bin/env node\n${NO_LINT}\n(() => {`, postFooter: "})();\n" },
  hash.digest("hex").slice(0, 16),
);
fs.chmodSync(path.join(dist, LAUNCHER), 0o755);
fs.writeFileSync(path.join(dist, "NOTICES.txt"), notices(chunks));
fs.copyFileSync(path.join(root, "src/hook/resident", HOOK_SCRIPT), path.join(dist, HOOK_SCRIPT));
const files = ["NOTICES.txt", HOOK_SCRIPT, ...chunks.map((chunk) => chunk.fileName).sort()];
fs.writeFileSync(path.join(dist, FILE_LIST), `${files.join("\n")}\n`);
