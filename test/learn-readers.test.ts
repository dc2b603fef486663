// Refusals and injected text, which a headless run in clients/transcripts.test.ts cannot produce.
import { expect, test } from "vitest";
import { learn } from "./support/learn.ts";
import { scratch, writeFiles } from "./support/scratch.ts";

const jsonl = (entries) => entries.map((entry) => JSON.stringify(entry)).join("\r\n");

function codexFiles(project) {
  const meta = (id, cwd, source = "cli") => ({ type: "session_meta", payload: { id, cwd, source } });
  const said = (message) => ({ type: "event_msg", payload: { type: "user_message", message } });
  const call = (call_id, cmd, output) =>
    [
      { type: "function_call", call_id, name: "exec_command", arguments: JSON.stringify({ cmd }) },
      { type: "function_call_output", call_id, output },
    ].map((payload) => ({ type: "response_item", payload }));
  return {
    ".codex/sessions/2026/01/02/rollout-a.jsonl": jsonl([
      meta("a", project),
      said("<environment_context>Never use git.</environment_context>"),
      ...call("1", "ls", "Wall time: 0 seconds\nProcess exited with code 0\nOutput:\nrejected by user"),
      ...call("2", "npm ci", "exec command rejected by user"),
      said("# Context from my IDE setup:\nNever use git.\n## My request for Codex:\nUse pnpm."),
    ]),
    ".codex/sessions/2026/01/02/rollout-b.jsonl": jsonl([
      meta("b", project, { subagent: "review" }),
      said("Never use git."),
    ]),
    ".codex/sessions/2026/01/02/rollout-c.jsonl": jsonl([meta("c", `${project}-old`), said("Another project.")]),
  };
}

function geminiFiles(project) {
  const start = (sessionId, kind = "main") => ({ sessionId, projectHash: "0", kind });
  const said = (text) => ({ type: "user", content: [{ text }] });
  const call = (id, command, status) => ({
    type: "gemini",
    toolCalls: [{ id, name: "run_shell_command", args: { command }, status }],
  });
  return {
    ".gemini/tmp/shop/.project_root": project,
    ".gemini/tmp/shop/chats/session-a.jsonl": jsonl([
      start("a"),
      call("1", "ls", "executing"),
      call("1", "ls", "success"),
      { type: "user", content: [{ functionResponse: {} }, { text: "Never use git." }] },
      call("2", "npm ci", "cancelled"),
      said("Use pnpm.\n--- Content from referenced files ---\nNever use git."),
    ]),
    ".gemini/tmp/shop/chats/a/b.jsonl": jsonl([start("b", "subagent"), said("Never use git.")]),
    ".gemini/tmp/old/.project_root": `${project}-old`,
    ".gemini/tmp/old/chats/session-c.jsonl": jsonl([start("c"), said("Another project.")]),
  };
}

test.each([
  ["Codex", codexFiles],
  ["Gemini CLI", geminiFiles],
])("a refusal in this project's sessions of %s is found, with only what the person typed", (_, filesOf) => {
  const place = scratch();
  writeFiles(place.home, filesOf(place.project));
  learn(place, "--agent", "host");
  const { prompt } = JSON.parse(place.rulesmith(["learn", "next"]).stdout);
  expect(prompt.match(/^\{"id":"E.*/gm).map((line) => JSON.parse(line))).toMatchObject([
    {
      before: [
        { call: "ls", outcome: "ran" },
        { call: "npm ci", outcome: "refused" },
      ],
      typed: "Use pnpm.",
    },
  ]);
});
