import type { Shell } from "../../core/action.ts";
import { entryOf } from "../../lib/table.ts";
import { shellQuote } from "../bash/quote.ts";
import { type McpTool, pathIn, type Reader, standIn } from "./tool.ts";

const RUNS = "run|exec|execute|shell|bash|sh|terminal|command|commands|cmd|process|cli|call|powershell|ssh|spawn";
const SHELL_LANGUAGE = /^(?:sh|bash|zsh|shell|powershell|pwsh)$/;
const ONE_LINERS: Record<string, string[]> = {
  python: ["python", "-c"],
  javascript: ["node", "-e"],
  typescript: ["node", "-e"],
  ruby: ["ruby", "-e"],
  tinker: ["php", "artisan", "tinker", "--execute"],
};
/** A tool that is named after one of these programs may be given its arguments alone. */
const PROGRAMS = ["aws", "az", "gcloud", "kubectl", "helm", "terraform", "docker", "gh", "git"];

export const COMMAND_KEYS = ["command", "cmd", "command_line", "cli_command", "shell_command"];

/** The language of a tool's `code`, as its input or its name gives it. An editor's `executeCode` runs in Jupyter. */
const languageOf = (tool: McpTool): string | undefined =>
  tool.text("language") ??
  Object.keys(ONE_LINERS).find((name) => tool.says(name)) ??
  (tool.name === "execute_code" ? "python" : undefined);

function commandsOf(tool: McpTool): string[] {
  const language = tool.text("language") ?? "";
  if (SHELL_LANGUAGE.test(language)) return tool.texts("code", "script", "command");
  const keys = [
    ...COMMAND_KEYS,
    ...(tool.says("shell|bash|powershell") ? ["script", "code"] : []),
    ...(tool.says("interact_with_process") ? ["input"] : []),
  ];
  const given = tool.get(...keys);
  const args = tool.texts("args", "arguments", "argv").map(shellQuote);
  // A list is the words of one command, unless each item is a line.
  const lines =
    Array.isArray(given) && !/\s/.test(String(given[0]))
      ? [
          tool
            .texts(...keys)
            .map(shellQuote)
            .join(" "),
        ]
      : tool.texts(...keys);
  const program = PROGRAMS.find((each) => tool.says(each) && !tool.says(`${each}_exec`));
  const hasOnlyWords = lines.length === 0 && args.length > 0 && (program || tool.get("argv"));
  const whole = (hasOnlyWords ? [""] : lines).map((line) => [line, ...args].join(" "));
  return [
    ...whole.map((line) => (program && !line.trimStart().startsWith(program) ? `${program} ${line}` : line)),
    ...tool.texts("commands"),
    ...tool.items("commands").flatMap((item) => item.texts("command")),
  ];
}

/** The wrapper that stands for the other machine or the container in which a tool runs its command. */
function elsewhere(tool: McpTool): string[] | undefined {
  if (tool.says("ssh|remote") || tool.text("host", "hostname", "host_alias")) return ["ssh", "host"];
  const inContainer =
    tool.says("container|pods?|sandbox|(?:kubectl|docker)_exec") ||
    tool.text("container", "container_id", "pod", "sandbox_id");
  return inContainer ? ["docker", "exec", "container", "sh", "-c"] : undefined;
}

export const command: Reader = (tool, workspace) => {
  if (!tool.says(`${RUNS}|tinker`)) return undefined;
  const cwd = pathIn(workspace, tool.text("cwd", "workdir", "working_dir", "working_directory", "directory"));
  const [interpreter, code] = [entryOf(ONE_LINERS, languageOf(tool)), tool.text("code")];
  if (interpreter && code) return [standIn(cwd, ...interpreter, code)];
  const commands = commandsOf(tool);
  if (commands.length === 0) return undefined;
  const wrapper = elsewhere(tool);
  const shell: Shell = /powershell|pwsh/i.test(`${tool.name} ${tool.text("shell", "language")}`)
    ? "powershell"
    : "bash";
  return commands.map((line) =>
    wrapper ? standIn(cwd, ...wrapper, line) : { kind: "run", shell, command: line, cwd },
  );
};
