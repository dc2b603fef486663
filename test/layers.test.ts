import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { PACKS } from "../src/features/packs.ts";

const SRC = path.resolve(import.meta.dirname, "../src");
const BASE = ["core", "lib"];
const FACTS = [...BASE, "workspace", "analysis"];
const GUARD = [...FACTS, "policy", "engine", "clients", "state"];

/** What each top-level part of src/ may import, besides its own files. */
const EDGES = {
  "launcher.ts": ["lib", "hook", "cli"],
  cli: [...GUARD, "features", "learning", "hook"],
  hook: [...GUARD, "features", "learning"],
  learning: [...GUARD, "features"],
  features: [...GUARD, "rules"],
  state: FACTS,
  clients: FACTS,
  engine: [...FACTS, "policy"],
  policy: FACTS,
  rules: FACTS,
  analysis: [...BASE, "workspace"],
  workspace: BASE,
  lib: ["core"],
  core: ["lib"],
};

const read = (file) => fs.readFileSync(path.join(SRC, file), "utf8");
const partOf = (file) => file.split("/")[0];
const sources = fs.readdirSync(SRC, { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file));
const imports = sources.flatMap((from) =>
  [...read(from).matchAll(/^(?:import|export) (type )?[^;=]*?from "([^"]+)"|(?:import|require)\("([^"]+)"\)/gm)].map(
    ([, type, named, called]) => {
      const name = named ?? called;
      const isLocal = name.startsWith(".");
      return { from, to: isLocal ? path.join(path.dirname(from), name) : name, isLocal, isType: Boolean(type) };
    },
  ),
);
const local = imports.filter(({ isLocal, to }) => isLocal && !to.endsWith(".cjs"));
const crossing = local.filter(({ from, to }) => partOf(from) !== partOf(to));

test("every import between two parts is an allowed edge", () => {
  expect(new Set(sources.map(partOf))).toEqual(new Set(Object.keys(EDGES)));
  expect(crossing.length).toBeGreaterThan(0);
  expect(crossing.filter(({ from, to }) => !EDGES[partOf(from)].includes(partOf(to)))).toEqual([]);
});

test("every allowed edge is in use", () => {
  const used = new Set(crossing.map(({ from, to }) => `${partOf(from)} to ${partOf(to)}`));
  const allowed = Object.entries(EDGES).flatMap(([from, parts]) => parts.map((to) => `${from} to ${to}`));
  expect(allowed.filter((edge) => !used.has(edge))).toEqual([]);
});

test("core takes only types from lib, so the two form no cycle", () => {
  expect(crossing.filter(({ from, isType }) => partOf(from) === "core" && !isType)).toEqual([]);
});

test("only clients/ imports one client's own files", () => {
  const shared = /^clients\/(?:index\.ts|client\.ts|extras\.ts|unsupported\.ts|protocol\/)/;
  expect(crossing.filter(({ to }) => partOf(to) === "clients" && !shared.test(to))).toEqual([]);
});

test("a hook call loads neither the command line's parts nor learning, short of a lazy module", () => {
  const loaded = new Set(["hook/main.ts"]);
  for (const file of loaded) {
    for (const { from, to, isType } of local) if (from === file && !isType && !to.endsWith(".lazy.ts")) loaded.add(to);
  }
  expect(loaded).toContain("engine/decide.ts");
  expect([...loaded].filter((file) => /^(?:cli\/|learning\/|clients\/extras\.ts)/.test(file))).toEqual([]);
});

test("only the bash reader imports the bash parser", () => {
  expect(imports.filter(({ from, to }) => to === "unbash" && !from.startsWith("analysis/bash/"))).toEqual([]);
});

test("the engine names no pack and no program", () => {
  const programs = PACKS.flatMap(({ rules }) =>
    rules.flatMap((rule) => (Array.isArray(rule.programs) ? rule.programs : [])),
  );
  const names = [...PACKS.map(({ name }) => name), ...programs];
  const naming = (file) => names.some((name) => read(file).includes(`"${name}"`) || read(file).includes(`"${name}/`));
  expect(sources.filter((file) => partOf(file) === "engine" && naming(file))).toEqual([]);
});
