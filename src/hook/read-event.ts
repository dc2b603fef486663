import type { Client } from "../clients/client.ts";
import { CLIENTS, DEFAULT_CLIENT, findClient } from "../clients/index.ts";
import type { HookCall } from "../clients/protocol/dialect.ts";
import { type Payload, PayloadError } from "../clients/protocol/payload.ts";
import { agentDir } from "../clients/protocol/tools.ts";
import type { HookEvent } from "../core/event.ts";
import { UserError } from "../lib/errors.ts";
import { entryOf } from "../lib/table.ts";

export interface HookArguments {
  eventName?: string;
  agentName?: string;
  /** Words that are neither. */
  strays: string[];
}

/** `[EVENT] [--agent NAME]`, read by hand because a parser library would be loaded on every call. */
export function readArguments(args: string[]): HookArguments {
  const read: HookArguments = { strays: [] };
  const words = args.flatMap((arg) => (arg.startsWith("--agent=") ? ["--agent", arg.slice("--agent=".length)] : arg));
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === "--agent") read.agentName = words.shift() ?? "";
    else if (read.eventName === undefined && !word.startsWith("-")) read.eventName = word;
    else read.strays.push(word);
  }
  return read;
}

/** The client that is calling. Other clients run the default one's hooks too, so then the payload decides. */
export function callerOf({ agentName }: HookArguments, call: HookCall): Client {
  const named = findClient(agentName ?? "") ?? DEFAULT_CLIENT;
  if (named !== DEFAULT_CLIENT) return named;
  const [claimant, rival] = CLIENTS.filter(({ dialect }) => dialect.recognises?.(call));
  return claimant && !rival ? claimant : named;
}

export function checkArguments({ agentName, strays }: HookArguments): void {
  const names = CLIENTS.map(({ name }) => name);
  if (agentName !== undefined && !names.includes(agentName))
    throw new UserError(`the hook's command names the agent "${agentName}", which is none of ${names.join(", ")}`, 2);
  if (strays.length > 0) throw new UserError(`the hook's command has the unknown argument "${strays[0]}"`, 2);
}

/** Whether an event that no dialect lists still waits for a verdict, by its name and what it holds. */
const comesBeforeCall = (name: string, { values }: Payload): boolean =>
  /^(?:pre|before)|[._]before$/i.test(name) &&
  Object.keys(values).some((key) => /^(?:tool|command$|file_?path$)/i.test(key));

/** The event's name and kind. An event that rulesmith has no use for has no kind. */
export function identifyEvent(
  { dialect }: Client,
  { eventName }: HookArguments,
  { payload }: HookCall,
): { name: string; kind?: HookEvent["kind"] } {
  // A mistyped argument must not switch Guard off, so the payload speaks when the argument means nothing.
  const known = eventName !== undefined && entryOf(dialect.events, eventName);
  const name = known ? eventName : (dialect.eventName(payload) ?? eventName);
  if (name === undefined) throw new PayloadError("it names no event and holds no tool call");
  const kind = entryOf(dialect.events, name);
  if (!kind && comesBeforeCall(name, payload))
    throw new PayloadError(`it holds a tool call under the unknown event "${name}"`);
  return { name, kind };
}

export function readEvent({ name, dialect }: Client, kind: HookEvent["kind"], call: HookCall): HookEvent {
  const { payload } = call;
  const common = {
    agent: name,
    session: dialect.session(payload),
    startDir: dialect.startDir(call),
    cwd: agentDir(call),
  };
  if (kind === "before-tool" || kind === "after-tool")
    return { ...common, kind, ...dialect.toolCall(call, kind === "after-tool") };
  if (kind === "turn-start") return { ...common, kind };
  return { ...common, ...dialect.sessionEvent(kind, call) };
}
