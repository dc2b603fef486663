import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const SRC = path.resolve(import.meta.dirname, "../src");
// biome-ignore format: one line reads as the order
const LAYERS = ["launcher.ts", "cli", "hook", "promote", "forge", "steps", "install", "session", "project", "agents", "guard", "rules", "policy", "shell", "repo", "disk", "model"];

const layerOf = (file) => path.relative(SRC, file).split(path.sep)[0];
const sources = fs
  .readdirSync(SRC, { recursive: true })
  .filter((name) => name.endsWith(".ts") && !name.endsWith(".test.ts"))
  .map((name) => path.join(SRC, name));
const imports = sources.flatMap((file) =>
  [...fs.readFileSync(file, "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, name]) => ({ file, name })),
);

test("every source file lies in a layer", () => {
  expect(sources.filter((file) => !LAYERS.includes(layerOf(file)))).toEqual([]);
});

test("imports run down the layers and never up", () => {
  const depth = (file) => LAYERS.indexOf(layerOf(file));
  const local = imports.filter(({ name }) => name.startsWith(".") && name.endsWith(".ts"));
  expect(local.length).toBeGreaterThan(0);
  expect(local.filter(({ file, name }) => depth(path.resolve(path.dirname(file), name)) < depth(file))).toEqual([]);
});

test("only the shell reader imports the parser", () => {
  expect(imports.filter(({ file, name }) => name === "unbash" && layerOf(file) !== "shell")).toEqual([]);
});
