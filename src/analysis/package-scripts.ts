import path from "node:path";
import type { Call } from "../core/call.ts";
import { isKnown } from "../core/unknown.ts";
import type { Workspace } from "../core/workspace.ts";
import { wildcard } from "../lib/glob/wildcard.ts";
import { entryOf } from "../lib/table.ts";
import { wordsIn } from "../lib/text.ts";
import { parseDocument } from "../lib/yaml.lazy.ts";
import { PACKAGE_MANAGERS, type Package, RUN_VERBS, readPackage } from "../workspace/package.ts";
import { foldersUp } from "../workspace/paths.ts";
import type { NestedCommand } from "./bash/frame.ts";
import { expandGlob } from "./expand-globs.ts";
import { findPhrase } from "./phrase.ts";

const NPM_SHORTCUTS: Record<string, string> = {
  test: "test",
  t: "test",
  start: "start",
  stop: "stop",
  restart: "restart",
};
/** pnpm, yarn and bun take any other word as a script, or else as a program. */
export const OWN_COMMANDS =
  wordsIn(`add audit bin cache ci config create dedupe env fetch global help i import info init install link
  list ln login logout ls npm outdated pack patch plugin pm prune publish rebuild remove rm root set setup store un
  uninstall unlink up update upgrade version view why workspaces`);

/** The script that a word may name with no `run` before it. */
const impliedScript = (program: string, word = ""): string | undefined =>
  program === "npm" ? entryOf(NPM_SHORTCUTS, word) : OWN_COMMANDS.includes(word) ? undefined : word;

/** Every way to write a subcommand that runs a script, such as `test`, `t` and `run test`. Any other has only one. */
export function scriptSpellings(program: string, words: string[]): string[][] {
  // `bun test` and `bun build` are bun's own tools, and not the scripts of those names.
  if (!PACKAGE_MANAGERS.includes(program) || program === "bun") return [words];
  const explicit = RUN_VERBS.includes(words[0] ?? "");
  const [word, ...rest] = words.slice(explicit ? 1 : 0);
  const name = explicit ? word : impliedScript(program, word);
  if (!name) return [words];
  const short = [name, ...Object.keys(NPM_SHORTCUTS)].filter((each) => impliedScript(program, each) === name);
  return [...RUN_VERBS.map((verb) => [verb, name, ...rest]), ...short.map((each) => [each, ...rest])];
}

function packagesAbove(dir: string, workspace: Workspace): Package[] {
  const folders = [...foldersUp(dir)];
  const end = folders.indexOf(workspace.root) + 1 || folders.length;
  return folders.slice(0, end).flatMap((folder) => readPackage(folder, workspace) ?? []);
}

/** A file that does not parse gives what can be read of it. */
function pnpmPackages(dir: string, workspace: Workspace): unknown[] {
  const text = workspace.readText(path.join(dir, "pnpm-workspace.yaml"));
  return text ? [parseDocument(text).toJS()?.packages ?? []].flat() : [];
}

function workspacesOf({ dir, workspaces }: Package, workspace: Workspace): Package[] {
  const declared = Array.isArray(workspaces) ? workspaces : (workspaces?.packages ?? []);
  return [...declared, ...pnpmPackages(dir, workspace)]
    .flatMap((pattern) => expandGlob(path.join(dir, String(pattern).replaceAll("**", "*")), workspace))
    .flatMap((folder) => readPackage(folder, workspace) ?? []);
}

/** The packages in which a script would run: the nearest, or the workspaces that the call picks. */
function packagesFor(call: Call, picked: string[], workspace: Workspace): Package[] {
  if (call.remote || !isKnown(call.cwd)) return [];
  const above = packagesAbove(call.cwd, workspace);
  if (call.has("--workspace-root")) return above.slice(-1);
  if (picked.length === 0 && !call.has("--workspaces", "--recursive")) return above.slice(0, 1);
  const fits = ({ name = "", dir }: Package, filter: string): boolean =>
    [name, path.basename(name)].some(wildcard(filter.replaceAll("...", ""))) ||
    wildcard(path.resolve(call.cwd, filter))(dir);
  return above
    .flatMap((each) => workspacesOf(each, workspace))
    .filter((each) => picked.length === 0 || picked.some((filter) => fits(each, filter)));
}

/** What `npm run NAME` and its like would run: the script with its `pre` and `post` scripts, or else a program. */
export function packageScripts(call: Call, workspace: Workspace): NestedCommand[] | undefined {
  const { program, subcommand = "" } = call;
  const nodeRun = program === "node" ? call.values("--run") : [];
  if (!PACKAGE_MANAGERS.includes(program) && nodeRun.length === 0) return undefined;
  const named = program === "yarn" && subcommand === "workspace" ? call.operands.slice(0, 1) : [];
  const run = findPhrase(call, RUN_VERBS.join("|"));
  const typed = run ? ["run", ...run.rest] : [subcommand, ...call.operands];
  const words =
    named.length > 0 ? call.operands.slice(1) : nodeRun.length > 0 ? ["run", ...nodeRun, ...call.operands] : typed;
  const explicit = RUN_VERBS.includes(words[0] ?? "");
  const word = words[explicit ? 1 : 0];
  const name = explicit ? word : impliedScript(program, word);
  if (!word || !name || call.has("--help")) return undefined;

  // npm keeps for itself the options that stand before `--`.
  const rest = call.args.slice(call.args.indexOf(word, named.length * 2) + 1).filter((each) => each !== "--");
  const args = program === "npm" ? words.slice(explicit ? 2 : 1) : rest;
  const packages = packagesFor(call, [...named, ...call.values("--workspace", "--filter")], workspace);
  const nested = packages.flatMap(({ dir, scripts }) =>
    [`pre${name}`, name, `post${name}`].flatMap((each) => {
      const script = entryOf(scripts, each);
      if (typeof script !== "string" || !entryOf(scripts, name)) return [];
      const own = each === name && args.length > 0;
      return [{ script: own ? `${script} "$@"` : script, args: own ? args : [], cwd: dir, key: `${dir} ${each}` }];
    }),
  );
  return nested.length > 0 || program === "npm" || program === "node" ? nested : [{ words: [name, ...args] }];
}
