import type { GitRepo } from "../../core/git-repo.ts";
import type { ChangesLoss } from "../../core/loss.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { IndexEntry, SavedFile } from "./format.ts";

/** The files that some pathspecs name, by their state. Paths are relative to the top. */
export interface Status {
  head?: string;
  branch?: string;
  changed: Map<string, SavedFile>;
  unchanged: SavedFile[];
  /** Ignored files, but for those inside an ignored folder. */
  ignored: string[];
  /** Submodules and other repositories. */
  nested: string[];
}

const REACH = {
  tracked: ["--untracked-files=no"],
  untracked: ["--untracked-files=all", "--ignored=matching"],
  ignored: ["--untracked-files=all", "--ignored=traditional"],
};
const FORMAT = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--ignore-submodules=all"];
const SUBMODULE = "160000";

export function readStatus({ git, cwd, pathspecs, reach }: ChangesLoss, workspace: Workspace): Status {
  const index = readIndex(git, pathspecs, workspace, cwd);
  const status: Status = { changed: new Map(), unchanged: [], ignored: [], nested: [] };
  const change = (path: string, staged = false) => {
    if (!status.changed.has(path)) status.changed.set(path, { path, index: entryIn(index, path), staged });
  };

  for (const record of workspace.git(
    git,
    ["status", ...FORMAT, ...REACH[reach ?? "tracked"], "--", ...pathspecs],
    cwd,
  )) {
    const fields = record.split(" ");
    const [kind, states = "", value = ""] = fields;
    const path = fields.slice(kind === "1" ? 8 : kind === "u" ? 10 : 1).join(" ");
    if (kind === "#") {
      if (states === "branch.oid" && value !== "(initial)") status.head = value;
      if (states === "branch.head" && value !== "(detached)") status.branch = value;
    } else if (kind === "!" && reach !== "ignored") {
      if (!path.endsWith("/")) status.ignored.push(path);
    } else if (path.endsWith("/")) {
      status.nested.push(path.slice(0, -1));
    } else if (index.get(path)?.mode !== SUBMODULE) {
      change(path, kind === "1" && !states.startsWith("."));
    }
  }

  for (const [path, { mode, hidden }] of index) {
    if (mode === SUBMODULE) status.nested.push(path);
    else if (hidden && workspace.kindOf(`${git.top}/${path}`)) change(path);
    else if (!status.changed.has(path)) status.unchanged.push({ path, index: entryIn(index, path), unchanged: true });
  }
  return status;
}

/** `hidden`: git has been told not to look at the file, so its status says nothing. */
type Index = Map<string, IndexEntry & { conflicted: boolean; hidden: boolean }>;

export function readIndex(git: GitRepo, pathspecs: string[], workspace: Workspace, cwd?: string): Index {
  const records = workspace.git(git, ["ls-files", "-z", "--stage", "-v", "--full-name", "--", ...pathspecs], cwd);
  return new Map(
    records.map((record) => {
      const [, tag = "", mode = "", id = "", stage, path = ""] = /^(.) (\d+) (\w+) (\d)\t(.*)/s.exec(record) ?? [];
      return [path, { mode, id, conflicted: stage !== "0", hidden: /[a-zS]/.test(tag) }];
    }),
  );
}

function entryIn(index: Index, path: string): SavedFile["index"] {
  const entry = index.get(path);
  if (!entry) return null;
  return entry.conflicted ? undefined : { mode: entry.mode, id: entry.id };
}
