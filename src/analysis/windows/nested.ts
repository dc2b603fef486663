import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import type { DraftCall, NestedCommand } from "../bash/frame.ts";
import { powerShellArguments } from "../programs/powershell.ts";
import { atAnyDepth } from "./file-uses.ts";
import { asPath, joinWords, readSwitches } from "./words.ts";

function fromInput(call: DraftCall, shell: "powershell" | "cmd"): NestedCommand[] {
  call.runsInput = true;
  return call.stdin === undefined ? [] : [{ script: call.stdin, shell, drainsInput: true }];
}

function powerShellCommands(call: DraftCall): NestedCommand[] {
  const { source, words, folder } = powerShellArguments(call.program, call.args);
  const text = words.join(" ");
  if (source === "none" || (source === "file" && text !== "-")) return [];
  if (text === "" || text === "-") return fromInput(call, "powershell");
  const [encoded] = words;
  const script =
    source !== "encoded" ? text : isKnown(encoded) ? Buffer.from(encoded, "base64").toString("utf16le") : UNKNOWN;
  call.runsInput = script.trim() === UNKNOWN;
  const start = folder === undefined ? "" : `Set-Location '${folder.replaceAll("'", "''")}'\n`;
  return [{ script: start + script, shell: "powershell" }];
}

function cmdCommands(call: DraftCall): NestedCommand[] {
  const start = call.args.findIndex((word) => /^\/?(?:\/[a-z](?::\w+)?)*?\/[ckr]/i.test(word));
  if (start < 0) return fromInput(call, "cmd");
  const attached = call.args[start]?.replace(/^.*?\/[ckr]/i, "") ?? "";
  const words = [attached, ...call.args.slice(start + 1)].filter(Boolean);
  const line =
    words.length === 1 && !words[0]?.startsWith('""') ? (words[0] ?? "") : withoutOuterQuotes(joinWords(words));
  return [{ script: line, shell: "cmd" }];
}

/** cmd drops the first and the last quote of a line that starts with one, unless they only enclose a program's path. */
const withoutOuterQuotes = (line: string): string =>
  /^"[^"]*\.(?:exe|cmd|bat)"/i.test(line) ? line : line.replace(/^"(.*)"/s, "$1");

/** `findstr` is read as the `grep` that does the same. Its first operand holds patterns, parted by spaces. */
function findstrCommands({ args }: DraftCall): NestedCommand[] {
  const phrases = args.flatMap((word) => /^\/+c:(.*)/is.exec(word)?.[1] ?? []);
  const { operands, switches } = readSwitches(args.filter((word) => !/^\/+c:/i.test(word)));
  const patterns = phrases.length > 0 ? phrases : (operands.shift() ?? "").split(" ");
  const flags = [...switches].flatMap((name) => (name === "m" ? "-l" : name === "i" || name === "v" ? `-${name}` : []));
  const start = switches.has("b") ? "^" : "";
  const files = operands.map(asPath).map((file) => (switches.has("s") ? atAnyDepth(file) : file));
  return [{ words: ["grep", ...flags, ...patterns.flatMap((pattern) => ["-e", start + pattern]), ...files] }];
}

/** `forfiles` runs a command for each file that it finds. A date narrows them in a way that is not known. */
function forfilesCommands({ args }: DraftCall): NestedCommand[] {
  const at = (letter: string): number =>
    args.findIndex((word) => word.toLowerCase().replace(/^(\/+|-)/, "/") === `/${letter}`);
  const value = (letter: string): string | undefined => (at(letter) < 0 ? undefined : args[at(letter) + 1]);
  const pattern = asPath(`${value("p") ?? "."}/${value("m") ?? "*"}`).replace(
    /\/\*$/,
    at("d") < 0 ? "/*" : `/?${UNKNOWN}`,
  );
  const found = at("s") < 0 ? pattern : atAnyDepth(pattern);
  return [{ script: (value("c") ?? "").replace(/@(?:path|file|relpath)/gi, () => `"${found}"`), shell: "cmd" }];
}

/** `wmic process where … delete` is read as the `pkill` that does the same. */
function wmicCommands({ args }: DraftCall): NestedCommand[] {
  const line = args.join(" ");
  if (!/\bprocess\b.*\b(?:delete|call +terminate)\b/i.test(line) || /processid *=/i.test(line)) return [];
  const valueOfField = (field: string): string | undefined =>
    new RegExp(`\\b${field} *(?:=|like) *['"]?%?([^'"%]+?)(?:\\.exe)?(?:['"%]| delete| call|$)`, "i").exec(line)?.[1];
  const [commandLine, name] = [valueOfField("commandline"), valueOfField("(?:name|caption)")];
  return [{ words: commandLine ? ["pkill", "-f", commandLine] : name ? ["pkill", "-x", name] : ["kill", "-9", "-1"] }];
}

const READERS: Record<string, (call: DraftCall) => NestedCommand[]> = {
  cmd: cmdCommands,
  findstr: findstrCommands,
  forfiles: forfilesCommands,
  tskill: ({ args: [target = ""] }) => [
    { words: /^[a-z*]/i.test(target) ? ["pkill", "-x", target] : ["kill", target] },
  ],
  wmic: wmicCommands,
};

/** What one of Windows' shells or programs runs, or the POSIX command that does the same. */
export const windowsCommands = (call: DraftCall): NestedCommand[] =>
  (READERS[call.program] ?? powerShellCommands)(call);
