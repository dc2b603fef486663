import path from "node:path";
import type { Call, FileUse } from "../../core/call.ts";
import { isKnown } from "../../core/unknown.ts";
import { hasDrive, resolvePath } from "../../workspace/paths.ts";
import { fileUse } from "./file-use.ts";
import type { Lookups } from "./frame.ts";

export const isElsewhere = (word: string): boolean => /^[^/]+:/.test(word) && !hasDrive(word);
export const isScreen = (word: string): boolean => /^(-|\/dev\/(std(out|err)|tty|fd\/\d+))$/.test(word);

/** Each source with the path at which it would arrive. */
function moves(call: Call, lookups: Lookups): { from: string; to: string }[] {
  const [folder] = call.values("--target-directory");
  const sources = folder === undefined ? call.operands.slice(0, -1) : call.operands;
  const target = folder ?? call.operands.at(-1) ?? "";
  const resolved = resolvePath(call.cwd, target);
  const isFolder = (): boolean => !call.remote && isKnown(resolved) && lookups.isFolder(resolved);
  const into =
    !call.has("--no-target-directory") &&
    (folder !== undefined || sources.length > 1 || target.endsWith("/") || isFolder());
  return sources.map((from) => ({ from, to: into ? `${target}/${path.posix.basename(from)}` : target }));
}

/** `cp`, `mv`, `install` and `ln`. */
export function localTransfer(call: Call, lookups: Lookups): FileUse[] {
  if (call.has("--directory")) return [];
  const { cwd, program } = call;
  const recursive = program === "mv" || call.has("--recursive", "--archive");
  const keepsContent =
    program === "ln" ? !call.has("--force") : call.has("--no-clobber") || call.values("--update")[0] === "none";
  return moves(call, lookups).flatMap(({ from, to }) => {
    if (isScreen(to)) return [fileUse("read", cwd, from)];
    const taken =
      program === "mv"
        ? fileUse("delete", cwd, from, { recursive, keepsContent: true })
        : fileUse("copy", cwd, from, { recursive });
    return [taken, fileUse("write", cwd, to, { recursive, source: taken.path, keepsContent })];
  });
}

/** `scp` and `rsync`, either end of which may be another machine. */
export function remoteTransfer(call: Call, lookups: Lookups): FileUse[] {
  if (call.has("--dry-run")) return [];
  const { cwd, operands } = call;
  const target = operands.at(-1) ?? "";
  const recursive = call.has("--recursive", "--archive");
  const mirrors = call.options.some(({ name }) => /^--del(ete(-\w+)?)?$/.test(name));
  return moves(call, lookups).flatMap(({ from, to }): FileUse[] => {
    // rsync puts a folder inside the target, and with a slash after it, its contents.
    const mirror = /(^\.|\/\.?)$/.test(from) ? target : `${target}/${path.posix.basename(from)}`;
    if (isElsewhere(target)) {
      const sent = fileUse("read", cwd, from, { recursive });
      return mirrors ? [sent, { access: "delete", path: mirror, recursive: true }] : [sent];
    }
    const written = fileUse("write", cwd, from.endsWith("/") ? target : to, { recursive });
    const copied = isElsewhere(from) ? [] : [fileUse("copy", cwd, from, { recursive })];
    return [
      ...copied,
      written,
      ...(mirrors ? [fileUse("delete", cwd, mirror, { recursive: true, throughLink: true })] : []),
    ];
  });
}
