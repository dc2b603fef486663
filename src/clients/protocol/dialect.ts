import type { HookEvent, SessionFacts, SessionReply, ToolFacts } from "../../core/event.ts";
import type { Verdict } from "../../core/verdict.ts";
import type { Env } from "../../core/workspace.ts";
import type { Payload } from "./payload.ts";

/** One run of the hook, as a client made it. */
export interface HookCall {
  payload: Payload;
  env: Env;
  /** The hook process's own directory. */
  cwd: string;
}

/** What the hook process prints, and its exit code. The default is silence and 0. */
export interface HookAnswer {
  code?: number;
  stdout?: string;
  stderr?: string;
}

/** What Guard has to say of a tool call. */
export interface Objection {
  verdict: Exclude<Verdict, "pass">;
  text: string;
}

/** How one client talks to its hooks. A wrong dialect lets a call through without a word. */
export interface Dialect {
  /** The client's names for the events that rulesmith handles. */
  events: Record<string, HookEvent["kind"]>;
  /** Whether the call is surely this client's, for a hook command that names none. No two clients may claim a call. */
  recognises?(call: HookCall): boolean;
  /** The event that the payload names, or that its shape implies. */
  eventName(payload: Payload): string | undefined;
  /** Where the client was started, and never where the agent has gone since. */
  startDir(call: HookCall): string;
  session(payload: Payload): string | undefined;
  /** Throws when the arguments of a shell or file tool cannot be understood. Any other tool is a `tool` action. */
  toolCall(call: HookCall, done: boolean): ToolFacts;
  sessionEvent(kind: SessionFacts["kind"], call: HookCall): SessionFacts;
  /** Whether an `ask` would reach a person. */
  canAsk(call: HookCall): boolean;
  /** It can pass nothing to the model before a call runs, so a warning waits until afterwards. */
  warnsAfterwards?: boolean;
  /** The answer before a call that Guard lets through, where silence would not do. */
  pass?: HookAnswer;
  beforeTool(objection: Objection, call: HookCall): HookAnswer;
  afterTool(objection: Objection, call: HookCall): HookAnswer;
  /**
   * Gives the model `output` in place of the tool's own, whose shape it has, and passes on any objection too.
   * Undefined where the client does not allow that.
   */
  replaceOutput?(output: unknown, objection: Objection | undefined, call: HookCall): HookAnswer | undefined;
  sessionReply(reply: SessionReply, eventName: string): HookAnswer;
}

/** For a client whose transcripts, background tasks and instruction files rulesmith does not follow. */
export const plainSessionEvent: Dialect["sessionEvent"] = (kind, { payload }) =>
  kind === "stop" ? { kind, busy: false } : { kind: "session-start", source: payload.hint("source") };

/** Stdout must be one JSON object and nothing else. */
export const jsonAnswer = (value: object): HookAnswer => ({ stdout: `${JSON.stringify(value)}\n` });

/** The one block that every client with command hooks honours. */
export const refusal = (text: string): HookAnswer => ({ code: 2, stderr: `${text}\n` });
