import type { Command } from "commander";
import type { Project } from "../core/project.ts";
import type { Example, Rule } from "../core/rule.ts";
import { exampleText } from "../engine/example-text.ts";
import { stopsAndPasses } from "../engine/examples.ts";
import { BUILT_IN_RULES } from "../features/packs.ts";
import { openProject } from "../features/project.ts";
import { UserError } from "../lib/errors.ts";
import { unique } from "../lib/list.ts";
import { isOfRule } from "../lib/rule-id.ts";
import { entryOf } from "../lib/table.ts";
import { isLive } from "../policy/expiry.ts";
import { colors, examples, type JsonOption, report, widest } from "./output.ts";
import { ruleHint } from "./rule-hint.ts";

interface Entry extends Pick<Rule, "id" | "summary" | "instead"> {
  examples: { stops: Example[]; passes: Example[] };
  builtIn: boolean;
  on: boolean;
  /** The verdict that the policy gives it. A built-in rule otherwise decides by the case. */
  verdict?: string;
  /** The pack under `extends`, or the plugin, that writes or locks it. */
  from?: string;
  locked?: boolean;
  exceptions: (Partial<Record<"command" | "like" | "path" | "host" | "tool" | "expires", string>> & {
    reason: string;
  })[];
}

function entriesOf({ policy, rules }: Project): Entry[] {
  const active = rules.all;
  return unique([...BUILT_IN_RULES, ...active]).map((rule) => {
    const { id, summary, instead } = rule;
    const exceptions = policy.exceptions
      .filter((each) => each.rule === id && isLive(each))
      .map(({ command, like, path, host, tool, reason, expires }) => ({
        command,
        like,
        path: path?.text,
        host: host?.text,
        tool: tool?.text,
        reason,
        expires,
      }));
    const verdict = entryOf(policy.verdicts, id) ?? policy.rules.find((each) => each.id === id)?.verdict;
    return {
      id,
      builtIn: BUILT_IN_RULES.includes(rule),
      on: active.includes(rule),
      verdict,
      ...entryOf(policy.shared, id),
      summary,
      instead,
      examples: stopsAndPasses(rule.examples),
      exceptions,
    };
  });
}

const state = ({ on, verdict }: Entry): string => (on ? (verdict ? `(${verdict}) ` : "") : "(off) ");

const source = ({ from, locked }: Entry): string => (from ? `[${locked ? "locked by" : "from"} ${from}]` : "");

function list(entries: Entry[], notices: string[]): string {
  const width = widest(entries.map(({ id }) => id));
  const lines = entries.map((entry) => {
    const line =
      `${entry.id.padEnd(width)}  ${state(entry)}${entry.summary.split(/(?<=\.) |\n/, 1)[0]} ${source(entry)}`.trimEnd();
    return entry.on ? line : colors.dim(line);
  });
  return [...lines, "", ...notices, "`rulesmith rules RULE` explains one, with its examples."].join("\n");
}

function detail(entry: Entry): string {
  const block = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [`${title}:`, ...lines.map((line) => `  ${line}`)] : [];
  return [
    `${colors.bold(entry.id)} ${state(entry)}${source(entry)}`.trimEnd(),
    ...new Set([entry.summary, entry.instead]),
    ...block("Stops", entry.examples.stops.map(exampleText)),
    ...block("Passes", entry.examples.passes.map(exampleText)),
    ...block(
      "Exceptions",
      entry.exceptions.map(
        ({ command, like, path, host, tool, reason, expires }) =>
          `${like ? `like ${like}` : (command ?? path ?? host ?? tool)}  (${reason}${expires ? `; until ${expires}` : ""})`,
      ),
    ),
  ].join("\n");
}

export function addRulesCommand(program: Command): void {
  program
    .command("rules")
    .description("List the rules in force, or explain one")
    .argument("[rule]", "a rule's id, or a pack's name")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith rules", "rulesmith rules git/protected-push"))
    .action((name: string | undefined, options: JsonOption) => {
      const project = openProject();
      const rules = entriesOf(project).filter(({ id }) => name === undefined || isOfRule(id, name));
      if (rules.length === 0)
        throw new UserError(`No rule or pack is called \`${name}\`.${ruleHint(name, project)}`, 2);
      report(options, { rules }, () =>
        name === undefined ? list(rules, project.policy.notices) : rules.map(detail).join("\n\n"),
      );
    });
}
