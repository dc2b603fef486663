// Gates and linters under Node for Windows, in wine.
import { afterAll, beforeAll, expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { startWine } from "./support/wine.ts";

const place = scratch({
  ".rulesmith/policy.yaml": `rules:
  - { id: checked, message: m, command: { program: ship }, unless: { run: node "check it.cjs" && echo fine } }
  - { id: slow, message: m, command: { program: wait }, unless: { run: node hang.cjs, timeout: 3 } }
  - { id: lint, message: m, edit: { files: "src/**", run: "node lint.cjs {file}" } }
`,
  "check it.cjs": 'if (!require("fs").existsSync("ready")) { console.log("not ready"); process.exit(3); }',
  "hang.cjs": 'setTimeout(() => require("fs").writeFileSync("waited", ""), 60_000);',
  "lint.cjs": 'console.log(process.argv.slice(2).join("|") + ":1: bad"); process.exit(1);',
});
const PROJECT = "D:\\home\\project";
let wine: ReturnType<typeof startWine>;
beforeAll(() => {
  wine = startWine(place);
});
afterAll(() => wine.stop());

const hook = (hook_event_name, tool_name, tool_input) =>
  wine.rulesmith(["hook"], {
    input: JSON.stringify({ session_id: "s", cwd: PROJECT, hook_event_name, tool_name, tool_input }),
  });
const before = (command) => hook("PreToolUse", "Bash", { command });

test("a gate fails with its output, and passes once the files have changed", async () => {
  expect((await before("ship")).stderr).toMatch(/status 3.*not ready/s);
  place.write({ ready: "yes" });
  expect(await before("ship")).toMatchObject({ status: 0, stderr: "" });
});

test("one that hangs is ended", async () => {
  expect((await before("wait")).stderr).toContain("timed out after 3 s");
  expect(place.has("waited")).toBe(false);
});

test.each(["a b & echo (c).js", "a ^b.js"])("a linter gets the name %j as one argument", async (name) => {
  place.write({ [`src/${name}`]: "x\n" });
  const { stderr } = await hook("PostToolUse", "Write", { file_path: `${PROJECT}\\src\\${name}`, content: "x\n" });
  expect(stderr).toContain(`${name}:1: bad`);
});

test("a name that cmd would expand is refused", async () => {
  place.write({ "src/%OS%.js": "x\n" });
  const { stderr } = await hook("PostToolUse", "Write", { file_path: `${PROJECT}\\src\\%OS%.js`, content: "x\n" });
  expect(stderr).toContain("two `%` signs");
});
