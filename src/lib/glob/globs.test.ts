import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { fileGlob, matchesFile, nameGlob } from "./file-glob.ts";
import { matchesAny } from "./match.ts";
import { wildcard } from "./wildcard.ts";
import { wordGlob } from "./word-glob.ts";

const HOME = "/home/a (b)";
const FOLDERS = { home: HOME, root: `${HOME}/work/app` };
const fits = (glob, text) => (glob.parts ? matchesAny : matchesFile)([glob], text);
const joined = (pieces, separator, maxLength) =>
  fc.array(pieces, { minLength: 1, maxLength }).map((all) => all.join(separator));

test.each([
  [fileGlob, "src/**/*.ts", ["src/a.ts", "src/.x/b.ts", "src/a\nb/c.ts"], ["a.ts", "web/src/a.ts", "src/a.tsx"]],
  [fileGlob, "**/*.ts", ["a.ts", "a/b.ts"], ["/tmp/a.ts"]],
  [fileGlob, "**.ts", ["a.ts", "a/b.ts"], ["a.js"]],
  [fileGlob, "**", ["a", "a/b"], [".", "/a"]],
  [fileGlob, "src/*/**", ["src/a/b"], ["src/a"]],
  [fileGlob, "./dist/", ["dist", "dist/a/b"], ["distant"]],
  [fileGlob, "dist", ["dist", "dist/a/b"], ["web/dist"]],
  [fileGlob, "app/(shop)/[id]/**", ["app/(shop)/[id]/a.ts"], ["app/shop/[id]/a.ts"]],
  [fileGlob, "app/[...slug]/[[...rest]]/*", ["app/[...slug]/[[...rest]]/a.ts"], ["app/slug/rest/a.ts"]],
  [fileGlob, "[!_]*.{c,h{,pp}}", ["a.c", "a.h", "a.hpp"], ["_a.c", "a.cpp"]],
  [fileGlob, "v{1..3}[[:alpha:]]\\*", ["v2a*"], ["v4a*", "v22*", "v2ab"]],
  [fileGlob, "src/!(vendor)/**", ["src/app/a", "src/vendored/a"], ["src/vendor/a"]],
  [fileGlob, "**/!(*.test).ts", ["a/b.ts"], ["a/b.test.ts"]],
  [fileGlob, "{**/a,b/**}", ["a", "x/a", "b", "b/x"], ["xa"]],
  [fileGlob, "/etc/**", ["/etc/hosts", "etc/a"], ["a/etc/b"]],
  [fileGlob, "~/notes", [`${HOME}/notes`, `${HOME}/notes/x`], ["notes", "/home/c/notes"]],
  [fileGlob, "~/work/*/keys", ["keys/a", `${HOME}/work/other/keys`], ["src/keys", "."]],
  [fileGlob, "~/id_*", [`${HOME}/id_a`], ["id_a"]],
  [nameGlob, "*.vault", ["a.vault", "x/y/a.vault", "/srv/a.vault"], ["a.vault.md"]],
  [wordGlob, "release/*", ["release/1", "release/1/2"], ["release", "a/release/1"]],
  [wordGlob, "{a,b*}.v[0-9]?", ["a.v1x", "bc.v22"], ["c.v1x", "axv1x"]],
  [wordGlob, "*(a|b)[z-a]{", ["x(a|b)[z-a]{"], ["a[z-a]{"]],
])("%o reads %s", (compileGlob, text, matches, misses) => {
  const glob = compileGlob(text, FOLDERS);
  expect([...matches, ...misses].filter((each) => fits(glob, each))).toEqual(matches);
});

test("a file glob matches what picomatch does", () => {
  const piece = fc.constantFrom(..."a b .a * a* ? [ab] [^a] [a-b] {a,b*} {a,b/a} @(a|ab) a?(b) +(ab|b)".split(" "));
  const name = joined(piece, "", 3).filter((text) => !/\*\*|\)\?/.test(text));
  // Only a glob that ends in a wildcard takes in nothing under what it names.
  const glob = joined(fc.oneof(name, name, fc.constant("**")), "/", 4).filter((text) => /[*?][^/]*$/.test(text));
  const file = joined(joined(fc.constantFrom("a", "b", ".a"), "", 3), "/", 4);
  const agrees = (text, files) => {
    const [ours, theirs] = [fileGlob(text, FOLDERS), picomatch.makeRe(text, { dot: true })];
    expect(files.filter((each) => matchesFile([ours], each))).toEqual(files.filter((each) => theirs.test(each)));
  };
  fc.assert(fc.property(glob, fc.array(file, { minLength: 30, maxLength: 30 }), agrees), { seed: 1, numRuns: 1000 });
});

const SHELL = { a: "a", b: "b", "/": "/", "?": ".", "*": ".*", "[!a]": "[^a]" };

test.each([
  [
    "a word glob",
    (glob, text) => matchesAny([wordGlob(glob)], text),
    { ...SHELL, "{ab,b}": "(ab|b)", "{a*b*,/}": "(a.*b.*|/)", "b**/": "b(.*/)?" },
  ],
  ["a shell pattern", (glob, text) => wildcard(glob)(text), SHELL],
  [
    "a pattern in git's config",
    (glob, text) => wildcard(glob.toUpperCase(), { byFolder: true, ignoreCase: true })(text),
    { ...SHELL, "?": "[^/]", "*": "[^/]*", "b**/": "b(.*/)?", "a**b": "a.*b" },
  ],
])("%s matches what its regular expression would", (_, fits, sources) => {
  const pieces = fc
    .array(fc.constantFrom(...Object.keys(sources)), { maxLength: 7 })
    .filter((all) => !all.join().includes("*,*"));
  const word = fc.string({ unit: fc.constantFrom("a", "b", "/"), maxLength: 8 });
  const agrees = (glob, text) =>
    fits(glob.join(""), text) === new RegExp(`^${glob.map((piece) => sources[piece]).join("")}$`).test(text);
  fc.assert(fc.property(pieces, word, agrees), { seed: 1, numRuns: 5000 });
});

test.each([
  [fileGlob, "**/*a*a*a*a*b*", "a".repeat(10_000)],
  [fileGlob, "**/a/**/a/**/a/**/a/**/b*", "a/".repeat(5000)],
  [fileGlob, `${"{a,a*}".repeat(30)}b*`, "a".repeat(1000)],
  [fileGlob, "*+(a|aa|*a)!(*b)*(a)b*", "a".repeat(1000)],
  [nameGlob, "*a*a*a*a*b*", "a".repeat(10_000)],
  [wordGlob, "*{a,b}*[ab]*a**/*a*c*", "a".repeat(10_000)],
])("%o %s gives up on a long name at once", (compileGlob, text, name) => {
  expect(fits(compileGlob(text, FOLDERS), name)).toBe(false);
});

test("a word glob with many stars answers on the longest word that Guard reads", () => {
  const word = "a".repeat(1 << 20);
  expect(["*a*a*a*b", "*a*a*a*b*"].map((glob) => matchesAny([wordGlob(glob)], word))).toEqual([false, false]);
});

test("a shell pattern may have any number of stars", () => {
  const fits = wildcard(`${"*a".repeat(20)}*b*`);
  expect([fits("a".repeat(1000)), fits(`${"a".repeat(1000)}b`)]).toEqual([false, true]);
});

test("a glob that could not be matched quickly is refused", () => {
  expect(() => fileGlob("*(a|+(b))", FOLDERS)).toThrow("inside another");
});
