import type { Call } from "../core/call.ts";
import { isKnown, UNKNOWN } from "../core/unknown.ts";
import type { Workspace } from "../core/workspace.ts";
import { withLf } from "../lib/text-file.ts";
import { resolvePath } from "../workspace/paths.ts";
import { textAt } from "./file-text.ts";
import { ParsedArguments } from "./programs/arguments.ts";

const FORGE_OPTIONS = `-t|--title= --subject= -b|--body= -d|--description= -m|--message= --notes= -F|--body-file=
  --notes-file=`;
const API_OPTIONS = "-f|--raw-field= -F|--field= --input=";
const API_FIELD = /^(?:title|body|description|message|commit_title|commit_message)=(.*)/s;
const API_TITLE = /^(?:commit_)?title=/;

/** A file's text as the call will find it, after what its line writes first. */
function fileText(name: string, call: Call, workspace: Workspace): string {
  if (name === "-" || name === "/dev/stdin") {
    const redirected = call.stdinFiles.map((file) => fileText(file, call, workspace));
    if (!isKnown(call.stdin) && redirected.length > 0) return redirected.join("");
    return withCatOutput(call.stdin ?? UNKNOWN, call, workspace);
  }
  const file = resolvePath(call.cwd, name);
  return (call.remote || !isKnown(file) ? undefined : textAt(file, call, workspace)) ?? UNKNOWN;
}

/** Fills in `$(cat FILE)`, `$(< FILE)` and `cat FILE |`, where those are all that is unknown in the text. */
function withCatOutput(text: string, call: Call, workspace: Workspace): string {
  const readers = call.inputs.filter(({ files }) => files.length > 0);
  const onlyCat = call.inputs.every(({ program }) => program === "cat" || program === "");
  if (!onlyCat || text.split(UNKNOWN).length !== readers.length + 1) return text;
  const outputs = readers.map((reader) => reader.files.map(({ path }) => fileText(path, reader, workspace)).join(""));
  return text.replaceAll(UNKNOWN, () => outputs.shift()?.trimEnd() ?? UNKNOWN);
}

function partsOf(call: Call, read: (file: string) => string): string[] {
  if (call.program === "git") {
    if (!["commit", "tag", "merge"].includes(call.subcommand ?? "")) return [];
    const message = [...call.values("--message"), ...call.values("--file").map(read)];
    return [...message, ...call.values("--trailer").map((trailer) => trailer.replace(/^([\w-]+)=/, "$1: "))];
  }
  if (call.program !== "gh" && call.program !== "glab") return [];
  if (call.subcommand === "api") {
    const own = new ParsedArguments(call.args, { options: API_OPTIONS });
    const fields = (ofTitle: boolean) =>
      own.options.flatMap(({ name, value: field = "" }) => {
        const value = API_FIELD.exec(field)?.[1];
        if (value === undefined || !name.endsWith("field") || API_TITLE.test(field) !== ofTitle) return [];
        return name === "--field" && value.startsWith("@") ? read(value.slice(1)) : value;
      });
    return [...fields(true), ...fields(false), ...own.values("--input").map(read)];
  }
  // To `gh`, -d and -m are switches in some commands and mean other things in the rest.
  const options = call.program === "gh" ? FORGE_OPTIONS.replace(/-[dm]\|/g, "") : FORGE_OPTIONS.replace("-b|", "");
  const own = new ParsedArguments(call.args, { options });
  const bodies = own.values("--body", "--description", "--message", "--notes");
  return [...own.values("--title", "--subject"), ...bodies, ...own.values("--body-file", "--notes-file").map(read)];
}

/**
 * The commit message, or the title and body, that a call would publish, as paragraphs. It may hold `UNKNOWN` parts.
 * Undefined when the call gives none.
 */
export function publishedText(call: Call, workspace: Workspace): string | undefined {
  const parts = partsOf(call, (file) => fileText(file, call, workspace));
  if (parts.length === 0) return undefined;
  // Git drops the spaces at the end of each line, and the empty lines before the subject.
  const lines = withLf(withCatOutput(parts.join("\n\n"), call, workspace)).split("\n");
  return lines
    .map((line) => line.trimEnd())
    .join("\n")
    .replace(/^\n+/, "");
}
