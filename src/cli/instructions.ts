import type { Command } from "commander";
import { type Lint, lintInstructions } from "../features/instructions/lint.ts";
import { type Sighting, sightings } from "../features/instructions/loaded.ts";
import { LOG_PATH } from "../features/instructions/log.ts";
import { openProject } from "../features/project.ts";
import { counted, printable } from "../lib/text.ts";
import { openWorkspace } from "../workspace/open.ts";
import { colors, examples, type JsonOption, report } from "./output.ts";

function lintText({ ok, scopedRules, problems, startup }: Lint): string {
  const labels = { error: colors.red("error"), warning: colors.yellow("warning") };
  const errors = problems.filter(({ level }) => level === "error").length;
  return [
    `At start-up: ${counted(startup.characters, "character")}, ${counted(startup.lines, "line")}, ${counted(startup.files.length, "file")}`,
    ...startup.files.map(({ path, characters, importedBy }) =>
      printable(`${String(characters).padStart(9)}  ${path}${importedBy ? ` (from ${importedBy})` : ""}`),
    ),
    "",
    ...problems.map(({ level, file, message }) => `${labels[level]} ${printable(`${file}: ${message}`)}`),
    `Checked ${counted(scopedRules.length, "path-scoped rule")} and the hook: ${ok ? "no errors" : counted(errors, "error")}.`,
  ].join("\n");
}

function lint(options: JsonOption): void {
  const result = lintInstructions(openProject());
  report(options, result, () => lintText(result));
  if (!result.ok) process.exitCode = 1;
}

const sightingText = ({ file, loaded, time, advice }: Sighting): string =>
  loaded
    ? `${colors.green("loaded ")} ${printable(`${file}${time ? `, last at ${time}` : ""}`)}`
    : `${colors.red("not yet")} ${printable(`${file}. ${advice}`)}`;

function loaded(file: string | undefined, options: JsonOption): void {
  const rules = sightings(openWorkspace(process.cwd()), file, process.cwd());
  const ok = rules?.every((rule) => rule.loaded) ?? false;
  report(options, { ok, hasLog: rules !== undefined, rules: rules ?? [] }, () =>
    rules
      ? rules.map(sightingText).join("\n") || "The project has no path-scoped rules."
      : `There is no ${LOG_PATH} yet. Run \`rulesmith init\` if you have not, then start Claude Code here and have it read a file that a rule covers.`,
  );
  process.exitCode = ok ? 0 : rules ? 1 : 2;
}

export function addInstructionsCommand(program: Command): void {
  const instructions = program
    .command("instructions")
    .description("Check that Claude Code's instruction files load")
    .addHelpText("after", examples("rulesmith instructions lint", "rulesmith instructions loaded"));
  instructions
    .command("lint")
    .description("Find rules that cannot load, and measure what loads at start-up; runs no agent")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith instructions lint"))
    .action(lint);
  instructions
    .command("loaded")
    .description("Say whether path-scoped rules were seen loading: exit 0 if so, 1 if not yet, 2 with no log")
    .argument("[file]", "one rule (default: every path-scoped rule)")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith instructions loaded .claude/rules/api.md"))
    .action(loaded);
}
