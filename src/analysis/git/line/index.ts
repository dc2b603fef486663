import type { Call } from "../../../core/call.ts";
import type { GitState } from "../../../core/git-state.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { changes } from "../../reach.ts";
import { effectOf } from "./effects.ts";
import { GitTracker } from "./state.ts";
import { Timeline } from "./timeline.ts";

/** Git's state at each call of one line. Most lines never need it, so calls are replayed only when a later one asks. */
export class GitLine {
  private readonly timeline = new Timeline();
  private readonly states: GitTracker[] = [];
  private readonly workspace: Workspace;
  private replayed = 0;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  stateAt(calls: readonly Call[], position: number): GitState {
    for (; this.replayed < position; this.replayed++) {
      const call = calls[this.replayed] as Call;
      effectOf(call)?.(this.tracker(call, this.replayed), call);
    }
    return this.tracker(calls[position] as Call, position);
  }

  /** Records a call that writes or deletes files. Its uses of files must be complete by now. */
  noteFileChanges(call: Call, position: number): void {
    if (!call.remote && call.files.some(changes)) {
      this.timeline.note("fileChange", "", position, call);
    }
  }

  private tracker(call: Call, position: number): GitTracker {
    this.states[position] ??= new GitTracker(call, this.workspace, this.timeline, position);
    return this.states[position];
  }
}
