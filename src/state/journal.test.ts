import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.ts";
import { openWorkspace } from "../workspace/open.ts";
import { stateDir } from "../workspace/state.ts";
import { Journal } from "./journal.ts";

function project() {
  const place = scratch();
  const workspace = openWorkspace(place.project, { env: place.env });
  const folder = path.join(stateDir(workspace), "sessions");
  return {
    journal: (session) => new Journal(workspace, session),
    files: () => fs.readdirSync(folder).map((name) => path.join(folder, name)),
  };
}

test("entries come back by session and type, past torn lines and other versions", () => {
  const { journal, files } = project();
  journal("../a").append("context-warning", { tokens: 1 });
  fs.appendFileSync(files()[0], '{"v":2,"type":"context-warning","tokens":9}\n{"v":1,"type":"context-warn');
  journal("../a").append("context-warning", { tokens: 2 });
  journal("../a").append("forge-hold", { forge: "context-warning" });
  journal("b").append("context-warning", { tokens: 3 });
  expect(journal("../a").read("context-warning")).toMatchObject([{ tokens: 1 }, { tokens: 2 }]);
});

test("an attachment is taken once, and none of its text stays on disk", () => {
  const { journal, files } = project();
  for (const _install of ["project", "user"]) journal("s").append("before-write", { call: "c" }, "hunter2");
  const entries = journal("s").read("before-write");
  expect(entries.map((entry) => journal("s").takeAttachment(entry))).toEqual(["hunter2", undefined]);
  expect(files().map((file) => fs.readFileSync(file, "utf8"))).toEqual([expect.not.stringContaining("hunter2")]);
});

test("a new session removes what has not been written for a week", () => {
  const { journal, files } = project();
  journal("old").append("before-write", { call: "c" }, "text");
  const old = files();
  journal("recent").append("context-warning", { tokens: 1 });
  for (const file of old) fs.utimesSync(file, 1, 1);
  journal("new").append("context-warning", { tokens: 1 });
  expect(files()).toHaveLength(2);
  expect(journal("recent").read("context-warning")).toHaveLength(1);
});
