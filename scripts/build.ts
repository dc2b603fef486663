import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type BuildOptions, build } from "esbuild";
import { sharedBuiltIns } from "./shared-built-ins.ts";
import { TEXT_EXTENSIONS } from "./text-extensions.ts";

const root = path.resolve(import.meta.dirname, "..");
const dist = path.join(root, "dist");
const readPackage = (dir: string): { name: string; version: string } =>
  JSON.parse(fs.readFileSync(path.join(dir, "package.json"), "utf8"));
const { version } = readPackage(root);
const minify = !process.env.RULESMITH_DEBUG;
const libraries = new Set<string>();
/** The bundles are committed to users' projects. */
const NO_LINT = "/* eslint-disable */";

async function bundle(entry: string, name: string, options: BuildOptions = {}): Promise<void> {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile: path.join(dist, name),
    bundle: true,
    minify,
    platform: "node",
    target: "node20",
    format: "cjs",
    mainFields: ["module", "main"],
    loader: Object.fromEntries(TEXT_EXTENSIONS.map((extension) => [extension, "text"])),
    legalComments: "none",
    banner: { js: NO_LINT },
    preserveSymlinks: true,
    metafile: true,
    ...options,
    define: { RULESMITH_VERSION: JSON.stringify(version), ...options.define },
  });
  for (const input of Object.keys(metafile?.inputs ?? {})) {
    const library = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input);
    if (library) libraries.add(path.join(root, library[0]));
  }
}

function notice(dir: string): string {
  const { name, version } = readPackage(dir);
  const licence = fs.readdirSync(dir).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${name} is bundled but has no licence file`);
  return `${name} ${version}\n\n${fs.readFileSync(path.join(dir, licence), "utf8").replaceAll("\r", "").trim()}\n`;
}

const hashOf = (name: string): string =>
  createHash("sha256")
    .update(fs.readFileSync(path.join(dist, name)))
    .digest("hex")
    .slice(0, 16);

fs.rmSync(dist, { recursive: true, force: true });
await bundle("src/cli/main.ts", "cli.cjs");
// The hook loads these two only when the policy's text has changed, and for an event that is no tool call.
await bundle("src/policy/compile.ts", "policy.cjs");
await bundle("src/hook/session-events.ts", "session.cjs", { plugins: [sharedBuiltIns] });
await bundle("src/hook/main.ts", "hook.cjs", {
  alias: { "#policy-compiler": "./policy.cjs", "#session-events": "./session.cjs" },
  external: ["./policy.cjs", "./session.cjs"],
  plugins: [sharedBuiltIns],
  // The launcher compiles this file as it stands, so it must be one function.
  banner: { js: `${NO_LINT}\n(function (module, require) {` },
  footer: { js: "})" },
  supported: { "dynamic-import": false },
  define: { RULESMITH_BUILD: JSON.stringify(hashOf("policy.cjs")) },
});
await bundle("src/launcher.ts", "rulesmith.cjs", {
  banner: { js: `#!/usr/bin/env node\n${NO_LINT}` },
  plugins: [sharedBuiltIns],
  define: { RULESMITH_BUILD: JSON.stringify(hashOf("hook.cjs")) },
});
fs.chmodSync(path.join(dist, "rulesmith.cjs"), 0o755);
fs.writeFileSync(path.join(dist, "NOTICES.txt"), [root, ...[...libraries].sort()].map(notice).join("\n---\n\n"));
