import { UNKNOWN } from "../../core/unknown.ts";
import { byName } from "../../lib/table.ts";
import { atAnyDepth } from "../windows/file-uses.ts";
import { asPath, readSwitches } from "../windows/words.ts";

/** The words of the POSIX command that does the same. */
type Translate = (paths: string[], switches: Set<string>, isFolder: (path: string) => boolean) => string[];

/** A folder stands for the files in it. */
const del: Translate = (paths, switches, isFolder) => {
  const files = paths.map((path) => (isFolder(path) || /^[a-z]:$/i.test(path) ? `${path}/*` : path));
  return ["rm", ...(switches.has("s") ? files.map(atAnyDepth) : files)];
};

const withTarget = (paths: string[]): string[] => (paths.length === 1 ? [...paths, "."] : paths);

/** cmd's own commands that use files or change the folder. */
const COMMANDS = byName<Translate>({
  "rd rmdir": (paths, switches) => (switches.has("s") ? ["rm", "-r", ...paths] : ["rmdir", ...paths]),
  "del erase": del,
  type: (paths) => ["cat", ...paths],
  copy: (paths) => {
    if (paths[0]?.toLowerCase() === "nul") return ["truncate", "-s", "0", ...paths.slice(1)];
    return paths.at(-1)?.toLowerCase() === "con" ? ["cat", ...paths.slice(0, -1)] : ["cp", ...withTarget(paths)];
  },
  move: (paths) => ["mv", ...withTarget(paths)],
  "ren rename": ([from = UNKNOWN, to = UNKNOWN]) => ["mv", from, from.replace(/[^/]*$/, () => to)],
  "md mkdir": (paths) => ["mkdir", "-p", ...paths],
  // These take the rest of the line as one path, spaces and all.
  "cd chdir": (paths) => (paths.length > 0 ? ["cd", paths.join(" ")] : ["pwd"]),
  pushd: (paths) => ["pushd", paths.join(" ") || "."],
  popd: () => ["popd"],
  mklink: ([link = UNKNOWN, target = UNKNOWN]) => ["ln", "-s", target, link],
  dir: (paths, switches) => {
    if (!switches.has("s")) return ["ls", ...paths];
    const [, folder, name] = /^(?:(.*)\/)?([^/]*)$/.exec(paths[0] ?? "*") ?? [];
    return ["find", folder ?? ".", "-name", name || "*"];
  },
});

/** The POSIX words for one of cmd's own commands, or undefined for any other name. */
export function cmdEquivalent(
  name: string,
  args: readonly string[],
  isFolder: (path: string) => boolean,
): string[] | undefined {
  const translate = COMMANDS.get(name);
  if (!translate) return undefined;
  const { operands, switches } = readSwitches(args);
  return switches.has("?") ? ["true"] : translate(operands.map(asPath), switches, isFolder);
}
