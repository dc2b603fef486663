import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import type { DraftCall, NestedCommand } from "../bash/frame.ts";
import { powerShellArguments } from "../programs/powershell.ts";
import { joinWords } from "./words.ts";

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

/** The script that `pwsh`, `powershell` or `cmd` is handed on the line. */
export const windowsShellCommands = (call: DraftCall): NestedCommand[] =>
  call.program === "cmd" ? cmdCommands(call) : powerShellCommands(call);
