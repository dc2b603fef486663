import type { HookAnswer } from "../../clients/protocol/dialect.ts";
import type { Env } from "../../core/workspace.ts";

// What rulesmith.sh sends and reads. A request is fields that each end in a NUL. A reply is four lines.

export interface Request {
  /** The caller's name for this call. A shell gives its process id. */
  id: string;
  cwd: string;
  args: string[];
  input: string;
  env: Env;
}

const BEGIN = "\0RULESMITH_BEGIN=";
const END = /\0RULESMITH_END=(\d+)\0/;

/** Gives a request its answer, or none if a fresh process must. */
export type Serve = (request: Request) => Promise<HookAnswer | undefined>;

/** Makes the shell start a fresh process. */
export const DECLINE = "\n";

export const isComplete = (bytes: Buffer): boolean => END.test(bytes.subarray(-40).toString());

/** Undefined unless the bytes end in one whole request. What comes before it is left from a shell that was killed. */
export function parseRequest(bytes: Buffer): Request | undefined {
  const start = bytes.lastIndexOf(BEGIN);
  const [id = "", cwd = "", args = "", input = "", ...variables] = bytes
    .toString("utf8", start + BEGIN.length, bytes.length - 1)
    .split("\0");
  if (start < 0 || variables.pop() !== `RULESMITH_END=${id}`) return undefined;
  const env: Env = {};
  for (const variable of variables) {
    const equals = variable.indexOf("=");
    env[variable.slice(0, equals)] = variable.slice(equals + 1);
  }
  return { id, cwd, args: args.split(" ").filter(Boolean), input, env };
}

/** On one line, as `printf %b` reads it. */
const escaped = (text = ""): string => text.replaceAll("\\", "\\\\").replaceAll("\n", "\\n").replaceAll("\0", "\\0000");

export const formatReply = ({ id }: Request, { stdout, stderr, code = 0 }: HookAnswer): string =>
  `${id}\n${escaped(stdout)}\n${escaped(stderr)}\n${id} ${code}\n`;
