import path from "node:path";
import type { Call } from "../../../core/call.ts";
import type { Policy } from "../../../core/policy.ts";
import { UNKNOWN } from "../../../core/unknown.ts";
import { entryOf } from "../../../lib/table.ts";
import { resolvePath } from "../../../workspace/paths.ts";
import { ParsedArguments } from "../../programs/arguments.ts";
import { describeProgram } from "../../programs/index.ts";
import { baseProgram, SHELLS } from "../../programs/interpreters.ts";
import { WRAPPERS, type Wrapper } from "../../programs/wrappers.ts";
import type { NestedCommand } from "../frame.ts";

/** Packages whose command has another name. */
const COMMANDS: Record<string, string> = {
  "firebase-tools": "firebase",
  "netlify-cli": "netlify",
  "aws-cdk": "cdk",
  "eas-cli": "eas",
  "dotenv-cli": "dotenv",
  "sequelize-cli": "sequelize",
  "@railway/cli": "railway",
};

function commandOfPackage(name: string): string {
  const bare = name.replace(/(?<=.)(@|==).*$/, "");
  return entryOf(COMMANDS, bare) ?? bare;
}

/** The images that start a provider's command line, such as `amazon/aws-cli:2` or `hashicorp/terraform`. */
const TOOL_IMAGE = /(?:^|\/)(?:open)?(aws|terraform|tofu|kubectl|helm|flyctl|doctl|rclone|mc)(?:-cli)?(?:[:@][^/]*)?$/;

/** The program that a container hands its words to, if the line names it or the image is known to have one. */
function entrypointOf([before]: ParsedArguments[], [first = ""]: readonly string[]): string | undefined {
  const named = before?.values("--entrypoint").at(-1);
  const usual = TOOL_IMAGE.exec(before?.operands[0] ?? "")?.[1];
  // An image of that name may have no entrypoint, and is then given a whole command.
  return named ?? (first === usual || SHELLS.includes(path.basename(first)) ? undefined : usual);
}

/** Splits off the `NAME=value` words that `env`, `sudo` and their like take before the command. */
function withEnv(words: string[]): { words: string[]; env: Record<string, string> } {
  const found = words.findIndex((word) => word !== "-" && word !== "--" && !/^(\w+=|\0$)/.test(word));
  const start = found < 0 ? words.length : found;
  const pairs = words.slice(0, start).flatMap((word) => {
    const [, name, value] = /^(\w+)=(.*)$/s.exec(word) ?? [];
    return name ? [[name, value]] : [];
  });
  return { words: words.slice(start), env: Object.fromEntries(pairs) };
}

function unwrap(call: Call, args: readonly string[], wrapper: Wrapper, from: string): NestedCommand[] | undefined {
  const parse = (words: readonly string[]): ParsedArguments =>
    new ParsedArguments(words, { options: wrapper.options, stopsAtOperand: true });
  // Options may stand on either side of the host, container or duration.
  const parts = [parse(args)];
  while (parts.length <= (wrapper.skip ?? 0) && parts.at(-1)?.operands.length) {
    parts.push(parse(parts.at(-1)?.operands.slice(1) ?? []));
  }
  const values = (name: string | undefined): string[] => (name ? parts.flatMap((part) => part.values(name)) : []);
  const cwd = values(wrapper.chdir).reduce(resolvePath, from);
  const start = args.findIndex((word) => wrapper.after?.includes(word)) + 1;
  const rest = start > 0 ? args.slice(start) : (parts.at(-1)?.operands ?? []);

  if (wrapper.under) {
    const inner = entryOf(wrapper.under, rest[0]);
    if (inner) return unwrap(call, rest.slice(1), inner, cwd);
    // The word may instead be the value of an unknown option, with the subcommand still to come.
    return parts[0]?.possibleValues.includes(rest[0] ?? "") ? unwrap(call, rest.slice(1), wrapper, cwd) : undefined;
  }
  if (parts.some((part) => part.has(...(wrapper.unless ?? []), "--help", "--version"))) return [];
  // The last word of `tmux send-keys` presses a key.
  if (call.program === "tmux" && /^(Enter|C-m)$/.test(rest.at(-1) ?? "")) rest.pop();
  const where = { cwd: wrapper.inSubfolders ? `${cwd}/${UNKNOWN}` : cwd, remote: wrapper.remote };
  const handed = parts[0]?.operands.slice(1) ?? [];
  const entrypoint = wrapper.startsImage && entrypointOf(parts, handed);
  if (entrypoint)
    return [
      {
        words: [entrypoint, ...handed],
        env: withEnv(values("--env").filter((each) => each.includes("="))).env,
        ...where,
      },
    ];
  const [script] = values(wrapper.script);
  if (script !== undefined) return [{ script: [script, ...rest].join(" "), ...where }];
  if ((wrapper.joins && !parts[0]?.has("--exec")) || parts[0]?.has("--shell-mode")) {
    return [rest.length > 0 ? { script: rest.join(" "), ...where } : { words: ["sh"], ...where }];
  }
  const { words, env } = withEnv(rest);
  const [name, ...others] = words;
  if (name === undefined)
    return parts[0]?.has("-s", "-i") || call.program === "su" ? [{ words: ["sh"], ...where }] : [];
  return [{ words: [wrapper.packaged ? commandOfPackage(name) : name, ...others], env, ...where }];
}

/** The command behind a wrapper that Guard knows. */
export function wrappedCommands(call: Call, cwd: string): NestedCommand[] | undefined {
  const module = baseProgram(call.program) === "python" ? call.values("-m")[0] : undefined;
  if (module)
    return [{ words: [module, ...call.args.slice(call.args.findIndex((word) => word.endsWith(module)) + 1)] }];
  if (call.program === "node" && call.operands[0]?.includes("node_modules/.bin/")) return [{ words: call.operands }];
  // A variable such as `$SUDO` may be a wrapper, or nothing at all.
  if (call.program === UNKNOWN && call.operands[0] === call.args[0] && call.args.length > 0)
    return [{ words: call.args }];
  const wrapper = WRAPPERS.get(call.program);
  if (!wrapper) return undefined;
  if (wrapper.alias) return [{ words: [wrapper.alias, ...call.args] }];
  const program = describeProgram(call.program);
  return unwrap(call, call.args, { options: program?.options, chdir: program?.chdir, ...wrapper }, cwd);
}

const MAX_STARTS = 8;

/** Nobody has described these options, so a word after one may be its value or the command: both readings count. */
function commandStarts(words: string[], remote: boolean): number[] {
  if (words.includes("--")) return [words.indexOf("--") + 1];
  const starts: number[] = [];
  for (const [index, word] of words.entries()) {
    if (word.startsWith("-")) continue;
    starts.push(index);
    const mayBeValue = /^-[^=]*$/.test(words[index - 1] ?? "");
    const mayBeHost = remote && starts.length === 1;
    if (starts.length === MAX_STARTS || !(mayBeValue || mayBeHost)) break;
  }
  return starts;
}

/** The command behind a wrapper that the policy names. */
export function policyWrappedCommands(call: Call, { command, remote }: Policy["wrappers"][number]): NestedCommand[] {
  const [name = "", ...fixed] = command.trim().split(/\s+/);
  if (name.slice(name.lastIndexOf("/") + 1).toLowerCase() !== call.program) return [];
  let next = 0;
  for (const word of fixed) {
    next = call.args.findIndex((arg, index) => index >= next && (word === "*" ? arg[0] !== "-" : arg === word)) + 1;
    if (next === 0) return [];
  }
  const rest = call.args.slice(next);
  return commandStarts(rest, remote).map((start) => {
    const { words, env } = withEnv(rest.slice(start));
    return /\s/.test(words[0] ?? "") ? { script: words.join(" "), env, remote } : { words, env, remote };
  });
}
