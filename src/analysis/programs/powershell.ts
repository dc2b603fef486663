import type { Script } from "../../core/call.ts";

export const POWERSHELLS = ["pwsh", "powershell"];

interface PowerShellArguments {
  /** What `words` are: a command, a command in base64, or a file with its arguments. `none` runs no code. */
  source: "command" | "encoded" | "file" | "none";
  words: readonly string[];
  /** The value of `-WorkingDirectory`. */
  folder?: string;
}

const SOURCES = { command: "command", commandwithargs: "command", file: "file", encodedcommand: "encoded" } as const;
const SHORT: Record<string, string> = { ec: "encodedcommand", ep: "executionpolicy", wd: "workingdirectory" };
const WITH_VALUE =
  "executionpolicy windowstyle workingdirectory inputformat outputformat configurationname settingsfile";

/** What a `pwsh` or `powershell` call is told to run. Any prefix of an option's name stands for it. */
export function powerShellArguments(program: string, args: readonly string[]): PowerShellArguments {
  let folder: string | undefined;
  for (let index = 0; index < args.length; index++) {
    const typed = /^(?:--?|\/)([a-z?]+)$/i.exec(args[index] ?? "")?.[1]?.toLowerCase();
    if (typed === undefined) {
      const isFile = program === "pwsh" || /\.ps1$/i.test(args[index] ?? "");
      return { source: isFile ? "file" : "command", words: args.slice(index), folder };
    }
    const fits = (name: string): boolean => name.startsWith(typed) || name === SHORT[typed];
    const source = Object.entries(SOURCES).find(([name]) => fits(name))?.[1];
    if (source) return { source, words: args.slice(index + 1), folder };
    if (["help", "?"].some(fits) || (fits("version") && index === args.length - 1))
      return { source: "none", words: [] };
    const option = [...WITH_VALUE.split(" "), "version"].find(fits);
    if (option) index++;
    if (option === "workingdirectory") folder = args[index];
  }
  return { source: "command", words: [], folder };
}

/** The file that a `pwsh` or `powershell` call runs. */
export function powerShellScript(program: string, args: readonly string[]): Script | undefined {
  const { source, words } = powerShellArguments(program, args);
  const [path = "-", ...rest] = words;
  return source === "file" && path !== "-" ? { path: path.replaceAll("\\", "/"), args: rest } : undefined;
}
