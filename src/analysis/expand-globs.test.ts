import { expect, test } from "vitest";
import { judgeIn } from "../../test/support/judge.ts";
import { scratch } from "../../test/support/scratch.ts";

test.each(["[work] shop", "shop*"])("a project named %s is judged like any other", async (name) => {
  const place = scratch({ ".gitignore": "node_modules\ndist\n", "dist/a.js": "", "node_modules/a.js": "" }, { name });
  const verdicts = {
    "rm -rf node_modules": "pass",
    'rm -rf "$PWD/dist"/*': "pass",
    "rm -rf *": "deny",
    "rm -rf .git": "deny",
    "rm -rf ../other": "deny",
    "echo @notes.md > CLAUDE.md": "deny",
  };
  for (const [command, verdict] of Object.entries(verdicts)) {
    expect((await judgeIn(place, command)).verdict, command).toBe(verdict);
  }
});
