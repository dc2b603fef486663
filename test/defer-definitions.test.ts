import { expect, test } from "vitest";
import { deferDefinitions } from "../scripts/defer-definitions.ts";

/** What the code's `main` returns, after what it passed to `note` while it loaded and while it ran. */
function run(code) {
  const notes = [];
  const note = (value) => notes.push(value) && value;
  const exported = {};
  new Function("note", "exported", code)(note, exported);
  const atLoad = notes.splice(0);
  return { atLoad, results: [exported.main(), exported.main()], atRun: notes };
}

test("a constant with one use is worked out at that use, once", () => {
  const code = 'var table = note("table"), unused = note("cold"); exported.main = () => table || unused;';
  expect(run(code).atLoad).toEqual(["table", "cold"]);
  expect(run(deferDefinitions(code))).toEqual({ atLoad: [], results: ["table", "table"], atRun: ["table"] });
});

test.each([
  ["a chain of functions", "function a() { return b() + 1 } var b = () => c(); function c() { return 1 }", "a()"],
  ["a recursive function", "function f(n) { return n ? n * f(n - 1) : 1 }", "f(4)"],
  ["a recursive arrow", "var f = (n) => (n ? n * f(n - 1) : 1);", "f(4)"],
  ["a function that is used above its definition", "var a = f(); function f() { return 1 }", "a"],
  ["a shorthand property", "function f() { return 1 } var g = 2;", "Object.keys({ f, g })"],
  ["a property of the same name", "var a = 1;", "({ a: 5 }).a + a"],
  ["a class with state", "var C = class { static n = 0; n = ++C.n };", "new C().n"],
  ["a list that grows", "var list = [];", "list.push(1)"],
  ["a counter", "var n = 0;", "n++"],
  ["a variable that is assigned", "var n = note(1);", "(n = 2)"],
  ["a pattern that keeps its place", "var pattern = /./g;", 'pattern.exec("ab")[0]'],
  ["a generator", "function* each() { yield 1 }", "[...each()]"],
])("%s behaves as before", (_, definitions, expression) => {
  const code = `${definitions}\nexported.main = () => ${expression};`;
  expect(run(deferDefinitions(code))).toEqual(run(code));
});
