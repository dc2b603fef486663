import { expect, test } from "vitest";
import { patchActions } from "./patch.ts";
import { Payload } from "./payload.ts";
import { actionBuilder } from "./tools.ts";

const make = actionBuilder({ payload: new Payload({}), env: {}, cwd: "/p" });
const editsOf = (...lines) => patchActions(lines.join("\n"), make).map(({ path, edit }) => [path, edit]);
const inPatch = (...lines) => editsOf("*** Begin Patch", ...lines, "*** End Patch", "");
const replace = (...pairs) => ({ kind: "replace", replacements: pairs.map(([from, to]) => ({ from, to })) });

test("each file of a patch is an action of its own", () => {
  expect(
    inPatch(
      ...["*** Add File: docs/新 規.md", "+one", "+", "+two"],
      ...["*** Update File: a.js", "@@ function f", " keep", "-old", "+new", "@@", "-gone", "*** End of File"],
      "*** Delete File: /elsewhere/b.js",
    ),
  ).toEqual([
    ["/p/docs/新 規.md", { kind: "write", content: "one\n\ntwo\n" }],
    ["/p/a.js", replace(["keep\nold", "keep\nnew"], ["gone", ""])],
    ["/elsewhere/b.js", { kind: "delete" }],
  ]);
});

test("a move deletes one path, and its hunks are judged at the other", () => {
  expect(inPatch("*** Update File: a.md", "*** Move to: src/a.js", "@@", "-x", "+y")).toEqual([
    ["/p/a.md", { kind: "delete" }],
    ["/p/src/a.js", replace(["x", "y"])],
  ]);
  expect(inPatch("*** Update File: a", "*** Move to: b").map(([path]) => path)).toEqual(["/p/a", "/p/b"]);
});

test("a hunk with no old lines is an append", () => {
  expect(inPatch("*** Update File: a", "@@", "+last")).toEqual([["/p/a", { kind: "append", content: "last\n" }]]);
});

test("a marker inside a file's text is text", () => {
  expect(inPatch("*** Add File: a", "+*** Delete File: b")).toHaveLength(1);
  expect(inPatch("*** Update File: a", " *** Delete File: b", "+x")).toHaveLength(1);
});

test("it forgives what the clients forgive", () => {
  const plain = inPatch("*** Add File: a", "+x");
  expect(editsOf("<<'EOF'", "*** Begin Patch", "  *** Add File: a ", "+x", " *** End Patch", "EOF")).toEqual(plain);
  expect(editsOf("*** Begin Patch\r", "*** Add File: a\r", "+x\r", "*** End Patch\r", "")).toEqual(plain);
});

test.each([
  [["--- a/x", "+++ b/x"], /no `\*\*\* Add File:`/],
  [["*** Add File: a", "x"], /patch for a has a line/],
  [["*** Update File: a", "*** Copy to: b"], /patch for a has a line/],
])("a patch that cannot be understood is refused: %j", (lines, message) => {
  expect(() => inPatch(...lines)).toThrow(message);
});
