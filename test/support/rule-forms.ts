/** The files that the forms below are tried on. */
export const FILES = {
  a: "src/a.ts",
  c: "src/deep/c.ts",
  v: "src/v.tsx",
  b: "lib/b.js",
  n: "pkg/lib/b.js",
  p: "app/[id]/(x)/p.vue",
  j: "資料/メモ.txt",
};

const rule = (frontmatter: string): string => `---\n${frontmatter}\n---\nSome text.\n`;

/** Ways to write `paths:`, each with the keys of the files that load it in Claude Code, or "always". */
export const FORMS: [text: string, loads: string][] = [
  [rule('paths:\n  - "src/**/*.ts"'), "ac"],
  [rule("paths:\n  - src/**/*.{ts,tsx}"), "acv"],
  [rule("paths: ['src/*.ts', 'lib/**']"), "abn"],
  [rule("paths: [src/*.ts, [lib/*.js]]"), "ab"],
  [rule("paths: src/** # a comment"), "acv"],
  [rule('paths: "src/*.ts, lib/*.js"'), "ab"],
  [rule("paths: lib/**\npaths: src/*.ts"), "a"],
  [`\uFEFF${rule("paths:\n\n  - 資料/**").replaceAll("\n", "\r\n")}`, "j"],
  // Invalid YAML that the client repairs.
  [rule("paths: **/*.tsx,**/b.js\ndescription: Views"), "vbn"],
  [rule("paths: **/*.tsx").replaceAll("\n", "\r\n"), "v"],
  [rule("paths: {src,lib}/*"), "acvb"],
  [rule('description: Note: this\npaths: ["lib/*"]'), "b"],
  [rule('paths:\n\t- "lib/*"'), "b"],
  // Invalid YAML that it repairs into something else.
  [rule("paths: [**/*.tsx, lib/**]"), ""],
  [rule("paths: [src/*.{ts,tsx}]"), ""],
  [rule("paths: **/*.tsx # a comment"), ""],
  // No `paths:` that it can see.
  [rule("paths:\n  - **/*.tsx"), "always"],
  [rule('paths: "lib/**", "src/**"'), "always"],
  [rule("title: a --- b\npaths: lib/**"), "always"],
  [`\n${rule("paths: lib/**")}`, "always"],
  ["---\npaths: lib/**\nSome text.\n", "always"],
  [rule("globs: lib/**"), "always"],
  [rule("paths: []"), "always"],
  [rule('paths: "**"'), "always"],
  // Globs are read as .gitignore's are.
  [rule('paths: "**/*"'), "acvbnpj"],
  [rule('paths: "*.js"'), "bn"],
  [rule("paths: lib/"), "bn"],
  [rule("paths: b.js/"), ""],
  [rule("paths: /lib/**"), "b"],
  [rule("paths: ./lib/**"), ""],
  [rule("paths: LIB/?.JS"), "b"],
  [rule("paths: src/**.ts"), "a"],
  [rule("paths: src/*/**"), "acv"],
  [rule('paths: "{lib/{a,b},z}.js"'), "b"],
  [rule("paths: lib/{a..c}.js"), ""],
  [rule("paths: lib/[a-c].js"), "b"],
  [rule("paths: lib/[!a].js"), ""],
  [rule("paths: lib/*.@(js|ts)"), ""],
  [rule("paths: app/[id]/**"), ""],
  [rule("paths: 'app/\\[id\\]/(x)/**'"), "p"],
  [rule('paths: ["lib/[b.js", "src/*.ts"]'), "a"],
  [rule('paths: ["**/*.ts", "!a.ts"]'), "c"],
  [rule('paths: ["src/**", "!src/a.ts"]'), "acv"],
  [rule('paths: ["src/**/*.ts", "!src/deep/**"]'), "ac"],
  [rule('paths: ["!lib/**"]'), ""],
  [rule("paths: |\n  lib/**\n  src/**"), ""],
  ["---\npaths: lib/**\n---\n", ""],
];

export const formPath = (index: number): string => `.claude/rules/${index}.md`;

export const FORMS_PROJECT = Object.fromEntries([
  ...Object.values(FILES).map((file) => [file, "x\n"]),
  ...FORMS.map(([text], index) => [formPath(index), text]),
]);
