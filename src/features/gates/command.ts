import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { RunGate } from "../../core/gate.ts";
import type { Env } from "../../core/workspace.ts";
import { runShell } from "../../lib/process.ts";
import { withLf } from "../../lib/text-file.ts";

export interface CommandResult {
  status: number | null;
  output: string;
  /** Why it gave no answer, in words that follow its name. */
  fault?: string;
}

const MAX_OUTPUT_MB = 8;
/** Linux refuses a much longer variable, and Windows a much longer environment. */
const MAX_CALL_LENGTH = 16_000;
const FILE_VARIABLE = "RULESMITH_FILE";
const NOT_STARTED = /is not recognized as|Can't recognize|could not determine executable|npx canceled/;

/** The line with each `{file}` as a variable, quoted for where it stands. No shell ever parses the name itself. */
function withFileVariable(command: string): string {
  if (process.platform === "win32") return command.replace(/(["']?)\{file\}\1/g, `"%${FILE_VARIABLE}%"`);
  const value = `\${${FILE_VARIABLE}}`;
  return command.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|\{file\}/gs, (part) => {
    const quoted = part.startsWith("'") ? `'"${value}"'` : part.startsWith('"') ? value : `"${value}"`;
    return part.replaceAll("{file}", () => quoted);
  });
}

function envFor(gate: RunGate, env: Env, file: string | undefined): Env {
  const pathName = Object.keys(env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";
  return {
    [pathName]: [path.join(gate.root, "node_modules", ".bin"), env[pathName] ?? []].flat().join(path.delimiter),
    NO_COLOR: "1",
    // A name that starts with a dash would be read as an option.
    [FILE_VARIABLE]: file && path.relative(gate.root, file).replace(/^-/, `.${path.sep}-`),
    RULESMITH_COMMAND: gate.kind === "run" ? gate.call?.replaceAll("\0", "").slice(0, MAX_CALL_LENGTH) : undefined,
  };
}

/** Runs a gate's command in the project's root, until its own time limit or `latest`, and leaves no process behind. */
export async function runCommand(gate: RunGate, env: Env, latest: number, file?: string): Promise<CommandResult> {
  // cmd has no quoting that keeps `%NAME%` from a second expansion, as in a batch file's `call`.
  if (process.platform === "win32" && file && /%.+%/.test(path.relative(gate.root, file))) {
    return { status: null, output: "", fault: "cannot be given a name with two `%` signs on Windows" };
  }
  const timeLimitMs = Math.max(1, Math.min(gate.timeoutSeconds * 1000, latest - Date.now()));
  const { status, stdout, stderr, overran, clipped } = await runShell(withFileVariable(gate.command), {
    cwd: gate.root,
    baseEnv: env,
    env: envFor(gate, env, file),
    timeLimitMs,
    maxOutput: MAX_OUTPUT_MB << 20,
    endsAtMaxOutput: true,
  });
  const output = withLf(stripVTControlCharacters([stdout.trimEnd(), stderr.trimEnd()].filter(Boolean).join("\n")));
  const ended = (fault: string): CommandResult => ({ status, output, fault });
  if (clipped) return ended(`printed more than ${MAX_OUTPUT_MB} MB of output, and was ended`);
  if (overran)
    return ended(`timed out after ${Math.ceil(timeLimitMs / 1000)} s (its \`timeout\` in the policy), and was ended`);
  if (status === null) return ended("was ended by a signal");
  const isMissing = status === 126 || status === 127 || (status !== 0 && NOT_STARTED.test(stderr));
  return isMissing ? ended("could not be started: a program was not found, or is not executable") : { status, output };
}
