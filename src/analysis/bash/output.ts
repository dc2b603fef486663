import path from "node:path";
import type { Call } from "../../core/call.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import { hasWildcard } from "../../lib/glob/wildcard.ts";
import { byName } from "../../lib/table.ts";
import { resolvePath } from "../../workspace/paths.ts";
import { ANY_DEPTH, searchOf } from "./find.ts";
import { type DraftCall, type Frame, SILENT, type Stream } from "./frame.ts";

type Printer = (call: DraftCall, frame: Frame) => Stream | undefined;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\", "0": "\n", '"': '"' };
const unescaped = (text: string): string => text.replace(/\\(.)/gs, (_, code) => ESCAPES[code] ?? UNKNOWN);
const lines = (values: string[]): Stream => ({ text: values.map((value) => `${value}\n`).join("") });
const pathPatterns = (values: string[]): Stream => ({ ...lines(values), patterns: true });

/** What reading these files gives. Only a reader that needs their text looks it up. */
export const textOfFiles = (files: readonly string[], { state, remote }: Frame): Stream => ({
  text: UNKNOWN,
  files: remote ? [] : files.map((file) => resolvePath(state.cwd, file)),
});

const echo: Printer = ({ args }) => {
  const count = args.findIndex((word) => !/^-[neE]+$/.test(word));
  const flags = args.slice(0, count < 0 ? undefined : count).join("");
  const text = count < 0 ? "" : args.slice(count).join(" ");
  return { text: (flags.includes("e") ? unescaped(text) : text) + (flags.includes("n") ? "" : "\n") };
};

const printf: Printer = ({ args }, { state, line }) => {
  if (args[0] === "-v") {
    state.set(args[1] ?? "", UNKNOWN);
    return SILENT;
  }
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  let [text, used, before] = ["", 0, -1];
  while (used > before && (before < 0 || used < values.length)) {
    before = used;
    line.spend(format.length);
    text += unescaped(format).replace(/%([-\d. ]*.)/g, (_, kind) => {
      if (kind === "%") return "%";
      const value = values[used++] ?? "";
      return kind === "s" || kind === "d" ? value : kind === "b" ? unescaped(value) : UNKNOWN;
    });
  }
  return { text };
};

/** The random part of the name is made up; it only has to be new. */
const mktemp: Printer = (call, { state, line }) => {
  const [template] = call.operands;
  const inTemp = template === undefined || call.has("-t", "--tmpdir");
  const folder = call.values("-p", "--tmpdir")[0] ?? (inTemp ? state.get("TMPDIR") : ".");
  call.tempPath = resolvePath(resolvePath(call.cwd, folder), `${template ?? "tmp.XXXXXX"}${line.calls.length}`);
  return lines([call.tempPath]);
};

const ls: Printer = (call) =>
  pathPatterns(
    (call.operands.length > 0 ? call.operands : ["."]).map((operand) =>
      call.has("-d") || hasWildcard(operand) ? operand : operand === "." ? "*" : UNKNOWN,
    ),
  );

/** Some of the paths that came in: no longer all that lies in a folder. */
const someLines: Printer = (call, { input }) =>
  input?.patterns && !call.has("-o", "-c")
    ? {
        text: input.text.replace(/\/\*\*$|(?<=^|\/)\*$/gm, (all) =>
          all === "*" ? UNKNOWN : `${ANY_DEPTH}/${UNKNOWN}`,
        ),
        patterns: true,
      }
    : undefined;

const ofPath =
  (change: (file: string, call: Call, frame: Frame) => string): Printer =>
  (call, frame) => {
    const file = call.operands[0];
    return isKnown(file) && !hasWildcard(file) ? lines([change(file, call, frame)]) : undefined;
  };

/** The folders of what a pattern matches are a pattern too, unless a search found them at any depth. */
const dirname: Printer = ({ operands: [file] }) =>
  isKnown(file) && !file.includes(ANY_DEPTH) ? lines([path.posix.dirname(file)]) : undefined;

const PRINTERS = byName<Printer>({
  echo,
  printf,
  mktemp,
  ls,
  cat: ({ args, operands }, frame) => (args.every((word) => word === "-") ? frame.input : textOfFiles(operands, frame)),
  tee: (_, { input }) => input,
  "sort uniq": (_, { input }) => (input?.patterns ? input : undefined),
  "grep egrep head tail": someLines,
  pwd: ({ cwd }) => lines([cwd]),
  whoami: (_, { state }) => lines([state.get("USER")]),
  dirname,
  basename: ofPath((file, call) => path.posix.basename(file, call.operands[1])),
  "realpath readlink": ofPath((file, { cwd, remote }, { line }) => {
    const absolute = resolvePath(cwd, file);
    return remote || !isKnown(absolute) ? absolute : line.lookups.realPath(absolute);
  }),
  // Only the program's name is ever needed of its path.
  "which command": ofPath((name) => `${UNKNOWN}/${name}`),
  " : true false test [ mkdir touch sleep": () => SILENT,
});

/** What a call would print, as far as that can be known. */
export function outputOf(call: DraftCall, frame: Frame): Stream {
  const search = searchOf(call);
  if (search) return search.commands.length > 0 ? { text: UNKNOWN } : pathPatterns(search.found);
  const printed = PRINTERS.get(call.program)?.(call, frame);
  if (printed) return printed;
  const known = call.remote ? undefined : frame.line.lookups.output(call);
  return known === undefined ? { text: UNKNOWN } : lines([known.trimEnd()]);
}
