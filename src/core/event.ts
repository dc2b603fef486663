import type { Action } from "./action.ts";

/** A hook call, in no client's vocabulary. */
export type HookEvent = {
  agent: string;
  session?: string;
  /** Where the client was started, which decides the project. */
  startDir: string;
  /** Where the agent is now. */
  cwd: string;
} & (({ kind: "before-tool" | "after-tool" } & ToolFacts) | SessionFacts);

export interface ToolFacts {
  actions: Action[];
  /** The same before and after the call. */
  callId?: string;
  /** From a client with no call ids: when it raised this event, in milliseconds, as every hook on it is told. */
  raisedAt?: number;
  /** After the call. */
  result?: ToolResult;
}

export interface ToolResult {
  /** What the model is about to be given: text, or JSON in the client's own shape with the texts inside. */
  output: unknown;
  /** The status with which a command ended, where the client tells it. */
  exitCode?: number;
  /** The command is still running. */
  background?: boolean;
}

export type SessionFacts =
  | { kind: "session-start"; source?: string }
  /** The person has sent a message. */
  | { kind: "turn-start" }
  /** `busy`: subagents or background tasks are still running. */
  | { kind: "stop"; transcript?: string; busy: boolean; contextWindow?: number }
  | { kind: "instructions-loaded"; file: string; reason: string };

/** The entry in a client's settings that started the hook. */
export interface InstalledHook {
  /** The absolute path of its runtime's launcher. */
  launcher: string;
  /** Tells it from another entry that sees the same events. */
  id: string;
  /** Names a call that was put to the resident process. A fresh process that takes the call over has the same name. */
  request?: string;
}

/** An event as one installed hook received it. */
export type EventOf<Kind extends HookEvent["kind"]> = HookEvent & { kind: Kind; hook: InstalledHook };

export type SessionEvent = EventOf<SessionFacts["kind"]>;

/** What a session handler has to say. Empty means silence. */
export interface SessionReply {
  /** For the model. */
  context?: string;
  /** For the person. */
  notice?: string;
  /** Refuses a stop, with this reason. */
  sendBack?: string;
}
