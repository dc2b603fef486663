import { baseProgram } from "../../analysis/programs/interpreters.ts";
import { showsEnvironment, showsValue } from "../../analysis/secrets/exposure.lazy.ts";
import { secretsOfVariable } from "../../analysis/secrets/known.ts";
import { isSecretName } from "../../analysis/secrets/names.ts";
import { isOrdinary } from "../../analysis/secrets/values.ts";
import type { Call } from "../../core/call.ts";
import { defineRule, type Outcome } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { byName } from "../../lib/table.ts";

const ALL = "*";
const ENVIRONMENT = String.raw`(?:process\.env|Bun\.env|os\.environ|ENV)`;
/** In a one-liner: one variable, or the whole environment, as a value that is printed and not tested or measured. */
const PRINTED_VARIABLE = new RegExp(
  String.raw`(?:(?:\b(?:print|pprint|log|error|write|stringify|dict)\(|\bputs |^)(?:f?["'][^"'\n]*["'] *[,+] *)?|(?<=\b(?:print|log)\([^\n)]*)\{)` +
    String.raw`(?:(?:${ENVIRONMENT}(?:\.get\(|\[)|os\.getenv\()["'](\w+)["'](?:, *["'][^"']*["'])?[\])]|${ENVIRONMENT}(?:\.(\w+))?)(?= *(?:[),}]|\|\||\?\?| or |$))`,
  "g",
);

function printedByCode(call: Call): string[] {
  const code = call.values("-c", "-e", "--eval", "--print").join("\n");
  const prints = call.has("--print") || /\b(?:p?print|console\.|stdout|puts)/.test(code);
  return prints ? [...code.matchAll(PRINTED_VARIABLE)].map(([, quoted, dotted]) => quoted ?? dotted ?? ALL) : [];
}

const ofWords = ({ variables }: Call): readonly string[] => variables;
const orAll = (names: readonly string[]): readonly string[] => (names.length > 0 ? names : [ALL]);

/** The variables whose values each program prints. */
const PRINTED = byName<(call: Call) => readonly string[]>({
  "echo print": ofWords,
  printf: (call) => (call.args[0] === "-v" ? [] : call.variables),
  // With no file, they print a heredoc.
  "cat tee": (call) => (call.stdin === undefined ? [] : call.variables),
  printenv: (call) => orAll(call.operands),
  env: (call) => (call.args.every((word) => /^\w+=|^-0$/.test(word)) ? [ALL] : []),
  set: (call) => (call.args.length === 0 && /^set\b/.test(call.text) ? [ALL] : []),
  "export declare typeset": (call) => {
    if (call.has("-f", "-F") || /[$`]/.test(call.text)) return [];
    return call.has("-p") || call.operands.length === 0 ? orAll(call.operands) : [];
  },
  "docker podman": ({ args }) =>
    args.includes("inspect") && args.some((word) => /(?<!len )\.Config\.Env\b/.test(word)) ? [ALL] : [],
  "node bun python ruby": printedByCode,
});

const holdsSecret = (name: string, { remote }: Call, { env }: Workspace): boolean =>
  isSecretName(name) || (!remote && secretsOfVariable(name, env[name] ?? "").some((value) => !isOrdinary(value)));

const WHOLE_ENVIRONMENT: Outcome = {
  verdict: "deny",
  reason: "this would print environment variables that hold secrets",
  instead: "List the names alone with `env | cut -d= -f1`, or print one that is no secret, as in `printenv PATH`.",
};

const IN_POWERSHELL =
  "Test it without printing it, with `[bool]$env:NAME` or `$env:NAME.Length`, or hand it straight to the program that needs it.";

export const print = defineRule({
  id: "secrets/print",
  summary: "Printing a secret from the environment puts it in the transcript.",
  instead:
    'Test it without printing it, with `[ -n "$NAME" ] && echo set` or `echo ${#NAME}`, or hand it straight to the program that needs it.',
  remote: true,
  programs: { includes: (program) => PRINTED.includes(baseProgram(program)) },
  suspects: (word, _, text) => word === "printenv" || (isSecretName(word) && text.includes(`$${word}`)),
  examples: {
    denies: [
      'echo "$API_KEY"',
      `echo "\${API_KEY:-unset}"`,
      "printenv",
      "env | grep -i token",
      "docker inspect web --format '{{json .Config.Env}}'",
      "node -e 'console.log(process.env.STRIPE_SECRET_KEY)'",
    ],
    passes: [
      `echo "\${API_KEY:+set}"`,
      'echo "$GH_TOKEN" | gh auth login --with-token',
      "env | cut -d= -f1",
      "env | grep -c TOKEN",
      "printenv PATH",
      "docker inspect web --format '{{range .Config.Env}}{{println .}}{{end}}' | grep ^PORT=",
      'echo "$TOKEN_URL"',
    ],
  },
  check(call, { workspace }) {
    const names = PRINTED.get(baseProgram(call.program))?.(call) ?? [];
    if (names.includes(ALL)) return showsEnvironment(call, workspace) ? WHOLE_ENVIRONMENT : "pass";
    const secret = names.find((name) => holdsSecret(name, call, workspace));
    return secret && showsValue(call)
      ? {
          verdict: "deny",
          reason: `this would print the value of ${secret}, a secret`,
          ...(call.typed?.startsWith("$env:") && { instead: IN_POWERSHELL }),
        }
      : "pass";
  },
  checkFile: ({ access, path }, { workspace }, call) =>
    access === "read" && /^\/proc\/[^/]+\/environ$/.test(path) && (!call || showsEnvironment(call, workspace, call))
      ? WHOLE_ENVIRONMENT
      : "pass",
});
