import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { scratch } from "./support/scratch.ts";

const FILES = {
  "tasks/prompts/a.md": "# A\n",
  ".claude/rules/a.md": "---\npaths: README.md\n---\nText\n",
  "t.jsonl": JSON.stringify({ type: "assistant", message: { usage: { input_tokens: 160_000 } } }),
};

/** Runs the hooks in these folders' settings at once, as the client does, and gives what they said. */
async function fire(place, folders, event) {
  const input = JSON.stringify({
    session_id: "s",
    source: "resume",
    transcript_path: path.join(place.project, "t.jsonl"),
    file_path: path.join(place.project, ".claude/rules/a.md"),
    load_reason: "path_glob_match",
  });
  const env = { ...place.env, CLAUDE_PROJECT_DIR: place.project };
  const runs = folders.map((folder) => {
    const { command } = JSON.parse(place.read(path.join(folder, ".claude/settings.json"))).hooks[event][0].hooks[0];
    return execa("sh", ["-c", command], { cwd: place.project, env, extendEnv: false, input });
  });
  return (await Promise.all(runs)).map(({ stdout }) => stdout).filter(Boolean);
}

test("a project's install and a person's, firing at once, speak once for each event", async () => {
  const place = scratch(FILES);
  place.rulesmith(["init"]);
  place.rulesmith(["init", "--user"]);
  const both = [place.project, place.home];
  expect(await fire(place, both, "Stop")).toHaveLength(1);
  for (let round = 1; round <= 3; round++) {
    expect(await fire(place, both, "SessionStart")).toHaveLength(1);
    await fire(place, both, "InstructionsLoaded");
    expect(place.read(".claude/logs/instructions_loaded.log").trim().split("\n")).toHaveLength(round);
  }
  expect(await fire(place, [place.home], "SessionStart")).toHaveLength(1);
});

test.each(["", "runtime", "runtime/rulesmith.cjs"])(
  "a person's install, linked at %j, writes nothing into the project",
  async (part) => {
    const place = scratch(FILES);
    place.rulesmith(["init", "--user"]);
    const [linked, kept] = [".config/rulesmith", "dotfiles"].map((folder) => path.join(place.home, folder, part));
    fs.cpSync(path.join(place.home, ".config/rulesmith"), path.join(place.home, "dotfiles"), { recursive: true });
    fs.rmSync(linked, { recursive: true });
    fs.symlinkSync(kept, linked);
    expect(await fire(place, [place.home], "SessionStart")).toHaveLength(1);
    expect(await fire(place, [place.home], "Stop")).toHaveLength(1);
    await fire(place, [place.home], "InstructionsLoaded");
    expect(place.git("status", "--porcelain", "--ignored")).toBe("");
    expect(["loaded", "lint"].map((command) => place.rulesmith(["instructions", command]).status)).toEqual([0, 0]);
  },
);
