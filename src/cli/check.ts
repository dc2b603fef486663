import path from "node:path";
import type { Command } from "commander";
import { commandOf } from "../analysis/bash/quote.ts";
import { pathInWords } from "../analysis/wording.ts";
import { actionsOfNamedTool } from "../clients/extras.ts";
import { Payload, PayloadError } from "../clients/protocol/payload.ts";
import { type Call, parentsOf } from "../core/call.ts";
import type { Project } from "../core/project.ts";
import { shown } from "../core/unknown.ts";
import { type Decision, type Finding, isStop } from "../core/verdict.ts";
import { decide } from "../engine/decide.ts";
import { combine } from "../engine/decision.ts";
import { explain } from "../engine/message.ts";
import { openProject } from "../features/project.ts";
import { workAtStake } from "../features/undo/checkpoint.lazy.ts";
import { messageOf, UserError } from "../lib/errors.ts";
import { entryOf } from "../lib/table.ts";
import { withoutBom } from "../lib/text-file.ts";
import { findRoot, GUARD_DIR } from "../workspace/root.ts";
import { colors, examples, type JsonOption, report } from "./output.ts";

const MAX_CALLS_SHOWN = 40;

function describeCall(call: Call, { workspace }: Project): string {
  const depth = parentsOf(call).length + 1;
  const notes = [
    ...(call.remote ? ["elsewhere"] : call.cwd === process.cwd() ? [] : [`in ${pathInWords(call.cwd, workspace)}`]),
    ...call.files.map(
      ({ access, path }) => `${access === "copy" ? "copies" : `${access}s`} ${pathInWords(path, workspace)}`,
    ),
  ];
  const words = commandOf(call).replaceAll("\n", "\\n");
  const line = words.length > 200 ? `${words.slice(0, 200)}…` : words;
  return shown(`${"  ".repeat(depth)}${line}${notes.length > 0 ? colors.dim(`  (${notes.join("; ")})`) : ""}`);
}

const wouldSave = (decision: Decision, project: Project): Finding[] =>
  decision.verdict === "deny" ? [] : workAtStake(decision, project);

function describe(decision: Decision, project: Project): string {
  const saves = wouldSave(decision, project);
  const { calls, pending, verdict } = decision;
  const hidden = calls.length - MAX_CALLS_SHOWN;
  return [
    calls.length > 0 ? "Read as:" : "",
    ...calls.slice(0, MAX_CALLS_SHOWN).map((call) => describeCall(call, project)),
    hidden > 0 ? `  … and ${hidden} more` : "",
    `Verdict: ${{ pass: colors.green, warn: colors.yellow, ask: colors.yellow, deny: colors.red }[verdict](verdict)}`,
    explain(decision),
    ...(verdict === "deny" ? [] : pending).map(
      ({ reason, rule, verdict }) =>
        `${shown(reason)} (${rule}).\nThe hook would run that, and ${verdict} if it fails.`,
    ),
    verdict === "deny" || decision.readOnly || saves.length > 0
      ? ""
      : "The hook would first take a checkpoint for `rulesmith undo`.",
    ...saves.map(
      ({ reason, rule }) => `${shown(reason)} (${rule}).\nThe hook would first save that work for \`rulesmith undo\`.`,
    ),
  ]
    .filter(Boolean)
    .join("\n");
}

const summary = ({ verdict, findings }: Decision): { verdict: string; rule?: string } => ({
  verdict,
  rule: findings[0]?.rule,
});

/** A call to judge: a command, or a tool by Claude Code's name for it. */
type Request = { command: string; cwd: string } | { tool: string; input: unknown; cwd: string };

function judge(request: Request, project: Project): Decision {
  if ("command" in request) return decide({ kind: "run", shell: "bash", ...request }, project);
  const { tool, input, cwd } = request;
  const actions = actionsOfNamedTool(tool, input, cwd, project.workspace.env);
  return combine(actions.map((action) => decide(action, project)));
}

function checkOne(request: Request, options: JsonOption): void {
  const project = openProject();
  const decision = judge(request, project);
  const data = {
    ...summary(decision),
    findings: decision.findings.map(({ verdict, rule, reason, instead }) => ({
      verdict,
      rule,
      reason: shown(reason),
      instead,
      ...entryOf(project.policy.shared, rule),
    })),
    wouldSave: wouldSave(decision, project).length > 0,
    wouldRun: (decision.verdict === "deny" ? [] : decision.pending).map(({ rule, gate }) => ({
      rule,
      command: gate?.command,
    })),
    calls: decision.calls.map(({ program, args, cwd, remote }) => ({
      program: shown(program),
      args: args.map(shown),
      cwd: shown(cwd),
      remote,
    })),
  };
  report(options, data, () => describe(decision, project));
  process.exitCode = isStop(decision) ? 1 : 0;
}

function checkTool(tool: string, json: string | undefined, options: JsonOption): void {
  try {
    checkOne({ tool, input: Payload.parse(json ?? "{}", "input").values, cwd: process.cwd() }, options);
  } catch (error) {
    if (!(error instanceof PayloadError)) throw error;
    const example = `rulesmith check --tool Read '{"file_path": ".env"}'`;
    throw new UserError(`The call of ${tool} cannot be read: ${error.message}. Give its input as in: ${example}`, 2);
  }
}

function parseRequest(line: string): Request {
  const { command, tool, input, cwd: folder } = JSON.parse(withoutBom(line)) ?? {};
  const cwd = path.resolve(typeof folder === "string" ? folder : "");
  if (typeof command === "string") return { command, cwd };
  if (typeof tool !== "string") throw new Error('it has no "command" text, and no "tool"');
  return { tool, input: new Payload(input ?? {}, "input").values, cwd };
}

/** Each line is judged in the project that its `cwd` lies in, unless that is within the one we started in. */
async function checkBatch(): Promise<void> {
  // A copy is far quicker to read than the environment itself.
  const env = { ...process.env };
  const own = openProject(process.cwd(), { env });
  const roots = new Map<string, Project>([[own.workspace.root, own]]);
  const byFolder = new Map<string, Project>();
  const hasOwnPolicy = own.workspace.kindOf(path.join(own.workspace.root, GUARD_DIR)) === "folder";
  const open = (cwd: string): Project => {
    const root = hasOwnPolicy ? own.workspace.root : findRoot(cwd);
    const project = roots.get(root) ?? openProject(root, { env });
    roots.set(root, project);
    byFolder.set(cwd, project);
    return project;
  };

  let number = 0;
  const answerAll = (lines: string[]): void => {
    let answers = "";
    for (const line of lines) {
      number++;
      if (line.trim() === "") continue;
      try {
        const request = parseRequest(line);
        const project = byFolder.get(request.cwd) ?? open(request.cwd);
        answers += `${JSON.stringify(summary(judge(request, project)))}\n`;
      } catch (error) {
        // One answer a line keeps the two streams in step, and what could not be judged never counts as passed.
        answers += `${JSON.stringify({ verdict: "deny", rule: "guard/fault", error: `line ${number}: ${messageOf(error)}` })}\n`;
      }
    }
    process.stdout.write(answers);
  };

  let partial = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (chunk as string).split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    answerAll(lines);
  }
  answerAll([partial]);
}

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .summary("Explain Guard's verdict on a command or tool call")
    .description("Explain Guard's verdict on a command or tool call, without running it")
    .argument("[command]", "the command line, as one quoted argument; with --tool, the input as JSON")
    .option("--tool <name>", "judge a call of this tool, by Claude Code's name for it: Write, mcp__server__tool")
    .option("--batch", 'judge JSON lines from standard input: {"command", "cwd"?} or {"tool", "input", "cwd"?}')
    .option("--json", "print JSON")
    .showHelpAfterError("Put the command in quotes: rulesmith check 'git push origin main'")
    .addHelpText(
      "after",
      examples(
        "rulesmith check 'git push origin main'",
        `rulesmith check --tool mcp__db__query '{"sql": "DROP TABLE users"}'`,
        "rulesmith check --batch < commands.jsonl",
      ),
    )
    .action((command: string | undefined, options: JsonOption & { batch?: boolean; tool?: string }) => {
      const { batch, tool } = options;
      if (batch && command === undefined && tool === undefined) return checkBatch();
      if (!batch && tool !== undefined) return checkTool(tool, command, options);
      if (!batch && command !== undefined) return checkOne({ command, cwd: process.cwd() }, options);
      throw new UserError("Give either a command or --batch, as in: rulesmith check 'git push origin main'", 2);
    });
}
