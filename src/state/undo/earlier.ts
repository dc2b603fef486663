import path from "node:path";
import { readPathspec } from "../../analysis/git/pathspec.ts";
import { poppedWork } from "../../analysis/git/stash.ts";
import type { Call } from "../../core/call.ts";
import type { GitState } from "../../core/git-state.ts";
import type { Loss } from "../../core/loss.ts";
import { isKnown } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isWithin } from "../../workspace/paths.ts";

/** The save comes before the whole line, so work that earlier parts bring into harm's way is saved where it lies now. */
export function withEarlierParts(loss: Loss, call: Call, _workspace: Workspace): Loss {
  if (!call.previous) return loss;
  const state = call.git;
  const doomed = pathsOf(loss, state);
  if (doomed.length === 0) return loss;
  return { kind: "several", losses: [loss, { kind: "files", paths: movedInto(doomed, state) }, ...poppedWork(state)] };
}

function pathsOf(loss: Loss, state: GitState): string[] {
  if (loss.kind === "several") return loss.losses.flatMap((each) => pathsOf(each, state));
  if (loss.kind === "changes") return loss.pathspecs.map((text) => readPathspec(text, state).path);
  return loss.kind === "files" ? loss.paths : loss.kind === "worktree" ? [loss.path] : [];
}

/** Where the files that the line moves to these paths are now. */
function movedInto(doomed: string[], state: GitState): string[] {
  const paths = new Set(doomed);
  for (const { files } of state.all("fileChange", "").reverse()) {
    const removed = new Set(files.filter(({ access }) => access === "delete").map((use) => use.path));
    const targets = [...paths];
    for (const { path: destination, source } of files) {
      if (!isKnown(source) || !removed.has(source)) continue;
      for (const target of targets) {
        if (isWithin(destination, target)) paths.add(source);
        else if (isWithin(target, destination)) paths.add(path.join(source, path.relative(destination, target)));
      }
    }
  }
  return [...paths].slice(new Set(doomed).size);
}
