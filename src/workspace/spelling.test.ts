import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.ts";
import { decide } from "../engine/decide.ts";
import { loadProject } from "../features/project.ts";

const place = scratch({
  ".rulesmith/policy.yaml": "version: 1\nrules:\n  - { id: generated, message: No., path: { files: gen/api/** } }\n",
  "gen/api/index.ts": "1\n",
  "src/app.ts": "1\n",
});
place.write({ "src/app.ts": "2\n" });

/** The scratch project, whose names are all in lower case, as a disk that ignores case would show it. */
function ignoringCase(workspace) {
  const above = path.dirname(workspace.root);
  const stored = (file) => (file.startsWith(above) ? above + file.slice(above.length).toLowerCase() : file);
  return {
    ...workspace,
    kindOf: (file) => workspace.kindOf(stored(file)),
    list: (folder) => workspace.list(stored(folder)),
  };
}

test.each([
  ["rm -r SRC", "files/uncommitted-work"],
  ["rm -r ../PROJECT", "files/recursive-delete"],
  ["echo 1 > Gen/API/new.ts", "generated"],
  ["cd GEN && rm Api/*.ts", "generated"],
])("where case is ignored, %s meets %s", async (command, rule) => {
  const { policy, workspace, rules } = loadProject(place.project, { env: place.env });
  const { findings, saves } = decide(
    { kind: "run", shell: "bash", command, cwd: place.project },
    { policy, rules, workspace: ignoringCase(workspace) },
  );
  expect([...findings, ...saves][0]?.rule).toBe(rule);
});

test("a file tool's path is spelled as on disk too", async () => {
  const { policy, workspace, rules } = loadProject(place.project, { env: place.env });
  const file = path.join(place.project, "GEN/api/index.ts");
  const action = { kind: "change", path: file, edit: { kind: "write", content: "" } };
  expect(decide(action, { policy, rules, workspace: ignoringCase(workspace) }).verdict).toBe("deny");
});
