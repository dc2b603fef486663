import type { Call, FileUse } from "../../core/call.ts";
import { fileUse } from "../bash/file-use.ts";
import { ANY_DEPTH } from "../bash/find.ts";
import { asPath, readSwitches } from "./words.ts";

/** An option of robocopy or xcopy, such as `/MIR` or `/R:3`, in lower case and without its value. */
const optionIn = (word: string): string | undefined =>
  /^(?:\/\/?|-)([a-z?+-]+)(?::.*)?$/i.exec(word)?.[1]?.toLowerCase();

function robocopy({ args, cwd }: Call): FileUse[] {
  const has = (...names: string[]): boolean => args.some((word) => names.includes(optionIn(word) ?? ""));
  const first = args.findIndex((word) => !/^\/\/?[A-Z]+$/.test(word));
  const [from, to] = args.slice(first, first + 2).map(asPath);
  if (from === undefined || to === undefined || has("l", "?", "quit")) return [];
  const rest = args.slice(first + 2);
  const end = rest.findIndex(optionIn);
  const names = rest.slice(0, end < 0 ? undefined : end).map(asPath);
  const recursive = has("s", "e", "mir");
  const copies = (names.length > 0 ? names : ["*"]).flatMap((name) => {
    const whole = name === "*" && recursive;
    const [source, target] = whole ? [from, to] : [`${from}/${name}`, `${to}/${name}`];
    const taken = has("mov", "move")
      ? fileUse("delete", cwd, source, { recursive, keepsContent: true })
      : fileUse("copy", cwd, source, { recursive });
    return [taken, fileUse("write", cwd, target, { recursive, source: taken.path })];
  });
  return has("mir", "purge") ? [...copies, fileUse("delete", cwd, to, { recursive: true, throughLink: true })] : copies;
}

function xcopy({ args, cwd }: Call): FileUse[] {
  const { operands, switches } = readSwitches(args.filter((word) => !/^\/+exclude:/i.test(word)));
  const [from, to = "."] = operands.map(asPath);
  if (from === undefined || switches.has("l")) return [];
  const recursive = switches.has("s") || switches.has("e");
  const taken = fileUse("copy", cwd, from, { recursive });
  return [taken, fileUse("write", cwd, to, { recursive, source: taken.path })];
}

/** The pattern for a file's name in its folder and in all folders below, as `/s` means. */
export const atAnyDepth = (file: string): string =>
  (file.includes("/") ? file : `./${file}`).replace(/\/([^/]*)$/, (_, name) =>
    name === "*" || name === "" ? ANY_DEPTH : `${ANY_DEPTH}/${name}`,
  );

/** The files that Windows' own programs use, from whichever shell they are called. */
export const windowsFileUses = (call: Call): FileUse[] => (call.program === "robocopy" ? robocopy : xcopy)(call);
