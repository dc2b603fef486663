import { expect, test } from "vitest";
import { snapshot } from "./support/installed.ts";
import { BIN, scratch } from "./support/scratch.ts";

const LONG = "Some words. ".repeat(1000);

test.each([
  [["allow", "http/write", "--host", "a.test", "--reason", LONG], "policy.yaml"],
  [["inbox", "send", "Title", "--body", LONG], "title_to_main.md"],
])("a write that does not fit leaves the project as it was (%#)", (args, file) => {
  const place = scratch({ ".rulesmith/policy.yaml": "version: 1\n", "tasks/prompts/a.md": "# A\n" });
  const before = snapshot(place.project);
  const run = place.run("/bin/sh", ["-c", `trap '' XFSZ; ulimit -f 4; exec node "$@"`, "sh", BIN, ...args]);
  expect(run).toMatchObject({ status: 1, stderr: expect.stringMatching(`Cannot write .*${file}`) });
  expect(snapshot(place.project)).toEqual(before);
});
