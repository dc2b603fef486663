import type { Call } from "../../../core/call.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { noteEffects } from "./effects.ts";
import { GitState } from "./state.ts";
import { Timeline } from "./timeline.ts";

interface Place {
  timeline: Timeline;
  position: number;
  state?: GitState;
}

const places = new WeakMap<Call, Place>();

/** Git as `call` will find it. Each call of a line leaves its facts once, however many later ones ask. */
export function stateAt(call: Call, workspace: Workspace): GitState {
  const placed = places.get(call) ?? place(call, workspace);
  placed.state ??= new GitState(call, workspace, placed.timeline, placed.position);
  return placed.state;
}

function place(call: Call, workspace: Workspace): Place {
  // The last call that was placed has yet to leave its facts; any other would mean that the line forks there.
  const isOpenEnd = (each: Call) => {
    const known = places.get(each);
    return known !== undefined && known.position === known.timeline.length;
  };
  const pending: Call[] = [];
  let timeline: Timeline | undefined;
  for (let each = call.previous; each && !timeline; each = each.previous) {
    pending.push(each);
    if (isOpenEnd(each)) timeline = places.get(each)?.timeline;
  }
  timeline ??= new Timeline();
  for (const each of pending.reverse()) {
    places.set(each, { timeline, position: timeline.length });
    noteEffects(each, workspace, timeline);
    timeline.length++;
  }
  const placed = { timeline, position: timeline.length };
  places.set(call, placed);
  return placed;
}
