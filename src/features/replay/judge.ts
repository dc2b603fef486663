import path from "node:path";
import { revertEdit } from "../../analysis/edit.ts";
import type { Action, Edit } from "../../core/action.ts";
import type { History } from "../../core/gate.ts";
import type { Project } from "../../core/project.ts";
import type { Decision } from "../../core/verdict.ts";
import type { Workspace } from "../../core/workspace.ts";
import { decide } from "../../engine/decide.ts";
import { combine } from "../../engine/decision.ts";

export interface PastDecision extends Decision {
  /** The verdict rests on how files, the index or the branch stood at the time, for which today's stood in. */
  dependsOnState: boolean;
}

/** Judges past calls with the one engine, and watches which of today's facts it asks for. */
export function pastJudge(project: Project): (actions: Action[], branch?: string, history?: History) => PastDecision {
  const { workspace } = project;
  const edits = new Map<string, Edit>();
  const looked = new Set<string>();
  let askedGit = false;
  // One view serves every call, since rules remember what they have worked out about a repo.
  const watched: Workspace = {
    ...workspace,
    git: (...question) => {
      askedGit = true;
      return workspace.git(...question);
    },
    kindOf: (file) => {
      looked.add(file);
      return workspace.kindOf(file);
    },
    readText: (file) => {
      looked.add(file);
      askedGit ||= watched.branch === undefined && path.basename(file) === "HEAD";
      const edit = edits.get(file);
      return edit ? revertEdit(edit, workspace.readText(file)) : workspace.readText(file);
    },
  };

  return (actions, branch, history) => {
    watched.branch = branch;
    askedGit = false;
    looked.clear();
    edits.clear();
    for (const action of actions) if (action.kind === "change") edits.set(action.path, action.edit);
    const decision = combine(actions.map((action) => decide(action, { ...project, history, workspace: watched })));
    const askedFiles = filesAtStake(decision, edits).some((file) => looked.has(file));
    return { ...decision, dependsOnState: askedGit || askedFiles || decision.saves.length > 0 };
  };
}

/** Whether a file existed matters where it would be deleted, or where a rule objects to overwriting it. */
function filesAtStake({ calls, findings }: Decision, edits: Map<string, Edit>): string[] {
  const uses = calls.flatMap(({ files }) => files);
  const pathsOf = (access: string): string[] => uses.filter((use) => use.access === access).map((use) => use.path);
  const written = [...pathsOf("write"), ...[...edits.keys()].filter((file) => edits.get(file)?.kind === "write")];
  return [...pathsOf("delete"), ...written.filter((file) => findings.some((finding) => finding.path === file))];
}
