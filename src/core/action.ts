/** What an agent is about to do, in no client's vocabulary. Paths are absolute. */
export type Action =
  | { kind: "run"; command: string; cwd: string }
  /** `path` may be a folder that is searched, narrowed by `glob`. */
  | { kind: "read"; path: string; glob?: string }
  | { kind: "change"; path: string; edit: Edit };

export type Edit =
  | { kind: "write"; content: string }
  | { kind: "append"; content: string }
  | { kind: "replace"; replacements: Replacement[] }
  | { kind: "cell"; cellId?: string; source: string; mode: "replace" | "insert" | "delete" }
  | { kind: "delete" }
  /** Both texts are in hand, as in a diff or after the write. `before` is absent when the client did not send it. */
  | { kind: "done"; before?: string; after?: string };

export interface Replacement {
  from: string;
  to: string;
  all?: boolean;
}
