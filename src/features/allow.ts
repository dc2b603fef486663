import fs from "node:fs";
import path from "node:path";
import { commandOf } from "../analysis/bash/quote.ts";
import type { Call } from "../core/call.ts";
import type { Policy } from "../core/policy.ts";
import type { Project } from "../core/project.ts";
import type { Rule } from "../core/rule.ts";
import { shown } from "../core/unknown.ts";
import type { Workspace } from "../core/workspace.ts";
import { decide } from "../engine/decide.ts";
import { ruleSet } from "../engine/rule-set.ts";
import { UserError } from "../lib/errors.ts";
import { packOf } from "../lib/rule-id.ts";
import { suggest } from "../lib/suggest.ts";
import { entryOf } from "../lib/table.ts";
import { DAY_MS } from "../lib/time.ts";
import { writeFileAtomic } from "../lib/write.ts";
import { addEntries } from "../policy/edit.ts";
import { isLive } from "../policy/expiry.ts";
import { personalPolicyFile, projectPolicyFile } from "../policy/files.ts";
import { PLUGIN_PREFIX } from "../policy/layer.ts";
import { loadPolicy } from "../policy/load.ts";
import { writtenId } from "../policy/rule-ids.ts";
import { type ExceptionEntry, POLICY_VERSION } from "../policy/schema.ts";
import { bareHost } from "../policy/values.ts";
import { MASK } from "../state/log/shapes.ts";
import { isWithin, projectPath, tildePath } from "../workspace/paths.ts";
import { REASON_TO_FILL } from "./allow-advice.ts";
import { PACKS } from "./packs.ts";

export interface AllowRequest extends ExceptionEntry {
  /** Where a relative path, or the command, starts from. */
  cwd: string;
  /** The exception goes in the person's own policy. */
  user?: boolean;
}

export interface Allowed {
  file: string;
  exception: ExceptionEntry;
  /** False when the policy held it already. */
  added: boolean;
}

const EVERYTHING = ["*", "**", "**/*"];

const badUsage = (message: string): UserError => new UserError(message, 2);

function ruleNamed(id: string, project: Project): Rule {
  const rules = project.rules.all;
  const rule = rules.find((each) => each.id === id);
  if (rule) return rule;
  if (project.policy.disabled.includes(id)) throw badUsage(`${id} is switched off, so it needs no exception.`);
  if (rules.some((each) => packOf(each.id) === id))
    throw badUsage(`${id} is a pack. Name one of its rules, which \`rulesmith rules ${id}\` lists.`);
  const hint = suggest(
    id,
    rules.map((each) => each.id),
  );
  throw badUsage(`\`${id}\` is not a known rule.${hint} \`rulesmith rules\` lists them.`);
}

function parseExpiry(expires: string): string {
  const [, count, unit] = /^(\d{1,4})([dw])$/.exec(expires) ?? [];
  const time = count ? Date.now() + Number(count) * (unit === "w" ? 7 : 1) * DAY_MS : Date.parse(expires);
  const day = new Date(time).toJSON()?.slice(0, 10);
  if (!count && day !== expires)
    throw badUsage(`--expires takes a date such as 2030-01-31, or a span such as 7d or 2w, not \`${expires}\`.`);
  if (!isLive({ expires: day })) throw badUsage(`${day} has passed, so the exception would never apply.`);
  return day;
}

/** The one call on the line that the rule objects to, which is all that an exception covers. */
function callToAllow(command: string, cwd: string, rule: Rule, project: Project): string {
  const { findings, saves, pending, calls } = decide(
    { kind: "run", shell: "bash", command, cwd },
    { ...project, rules: ruleSet([rule]) },
  );
  const stopped = [...findings, ...saves, ...pending].flatMap(
    (finding) => (finding.rule === rule.id && finding.command) || [],
  );
  // A rule may pass today what it stops on another branch, or with other files.
  const watched = calls.filter(({ program }) => rule.programs?.includes(program) ?? true).map(commandOf);
  const [only, ...others] = new Set(stopped.length > 0 ? stopped : watched);
  if (only === undefined)
    throw badUsage(`${rule.id} does not apply to that command. \`rulesmith check\` shows which rule does.`);
  const isLiteral = (call: Call) =>
    call.files.some(({ glob }) => glob) || !/\*/.test(call.text.replace(/'[^']*'|"[^"]*"|\\./gs, ""));
  if (calls.some((call) => commandOf(call) === only && !isLiteral(call))) {
    throw badUsage(
      "An exception covers one exact command, so `*` would match only itself. Allow each command, or put the `*` in quotes if you mean a literal star.",
    );
  }
  if (others.length === 0) return shown(only);
  throw badUsage(
    `An exception covers one command, and that line has several. Name one of:\n  ${[only, ...others].map(shown).join("\n  ")}`,
  );
}

function pathToAllow(given: string, { cwd, user }: AllowRequest, { root, home }: Workspace): string {
  if (given.startsWith("~/")) return given;
  const file = path.resolve(cwd, given);
  // A relative path in a person's own policy would hold in every project.
  if (isWithin(file, root) && !user) return projectPath(file, root);
  return tildePath(file, home);
}

/** An exception that could never apply, or that would apply to everything, is a mistake. */
function checkScope({ like, path: file, host, tool }: AllowRequest, rule: Rule, policy: Policy): void {
  const own = policy.rules.find(({ id }) => id === rule.id);
  if (own?.stop || own?.start)
    throw badUsage(
      `${rule.id} applies to the start of a session or the end of a turn, so it takes no exception. Change its conditions in the policy.`,
    );
  if (like && !rule.exceptBy?.includes("like")) throw badUsage(`${rule.id} has no short forms, so use --command.`);
  if (own?.tool && !tool) throw badUsage(`${rule.id} is about tools, so use --tool.`);
  if (tool && !own?.tool) throw badUsage(`${rule.id} names no tool, so use --command or --path.`);
  if (own && (host || (file && own.commands))) {
    throw badUsage(`${rule.id} is about ${own.commands ? "commands, so use --command" : "files, so use --path"}.`);
  }
  if (host && !rule.exceptBy?.includes("host")) throw badUsage(`${rule.id} names no host, so use --command or --path.`);
  if (file && !rule.checkFile && !rule.checkText && !rule.exceptBy?.includes("path")) {
    throw badUsage(`${rule.id} names no file, so use --command.`);
  }
  if (EVERYTHING.includes(host ?? file ?? tool ?? "")) {
    throw badUsage(`That would allow everything. To switch ${rule.id} off, list it under \`disable\` in the policy.`);
  }
}

/** A rule's id as a policy file names it. */
export const ruleIdInFile = (id: string, { rules }: Policy): string =>
  rules.some((rule) => rule.id === id && rule.trust === "plugin") ? PLUGIN_PREFIX + id : writtenId(id);

/** The short form in which the rule sums up a command. */
function likeToAllow(command: string, cwd: string, rule: Rule, project: Project): string {
  const { findings } = decide({ kind: "run", shell: "bash", command, cwd }, { ...project, rules: ruleSet([rule]) });
  const like = findings.find((finding) => finding.like)?.like;
  if (like) return like;
  throw badUsage(`${rule.id} does not stop that command, or has no short form for it. Use --command.`);
}

function exceptionEntry(request: AllowRequest, project: Project): ExceptionEntry {
  const { command, like, path: file, host, tool, reason, expires } = request;
  if ([command, like, file, host, tool].filter((subject) => subject?.trim()).length !== 1) {
    throw badUsage("Say what to allow with exactly one of --command, --like, --path, --host and --tool.");
  }
  if (!reason.trim() || reason === REASON_TO_FILL) throw badUsage("--reason must say why this is safe.");
  if (command?.includes(MASK)) throw badUsage(`The log hides a part of that command as ${MASK}. Put it back first.`);
  const rule = ruleNamed(request.rule, project);
  checkScope(request, rule, project.policy);
  return {
    rule: ruleIdInFile(rule.id, project.policy),
    ...(like && { like: likeToAllow(like, request.cwd, rule, project) }),
    ...(command && { command: callToAllow(command, request.cwd, rule, project) }),
    ...(file && { path: pathToAllow(file, request, project.workspace) }),
    ...(host && { host: bareHost(host) }),
    ...(tool && { tool }),
    reason,
    ...(expires !== undefined && { expires: parseExpiry(expires) }),
  };
}

/** How many different exceptions a policy file holds. Another reason does not make a different one. */
function countExceptions({ exceptions }: Policy, file: string): number {
  const own = exceptions.filter(({ origin }) => origin === file);
  return new Set(
    own.map((each) =>
      JSON.stringify([each.rule, each.command, each.like, each.path, each.host, each.tool, each.expires]),
    ),
  ).size;
}

/** Records one exception, and changes nothing else in the file. */
export function allow(request: AllowRequest, project: Project): Allowed {
  const { policy, workspace } = project;
  const exception = exceptionEntry(request, project);
  const shared = entryOf(policy.shared, request.rule);
  if (shared?.locked) {
    throw badUsage(
      `${request.rule} is locked by ${shared.from}, so it takes no exception here. Ask its owner for one.`,
    );
  }
  if (!request.user && policy.pinned.includes(request.rule)) {
    throw badUsage(
      `Your own policy holds ${request.rule}, and no project can loosen it. Add --user to record the exception there.`,
    );
  }
  const file = request.user ? personalPolicyFile(workspace) : projectPolicyFile(workspace);
  const old = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : `version: ${POLICY_VERSION}\n`;
  const text = addEntries(old, "exceptions", [exception]);
  const next = loadPolicy(workspace, PACKS, { unsaved: new Map([[file, text]]) });
  if ("error" in next) throw badUsage(`The exception does not fit, so nothing was changed. ${next.error}`);
  const added = countExceptions(next.policy, file) > countExceptions(policy, file);
  if (added) writeFileAtomic(file, text);
  return { file, exception, added };
}
