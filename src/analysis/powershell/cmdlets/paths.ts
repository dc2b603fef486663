import { UNKNOWN } from "../../../core/unknown.ts";
import { hasWildcard } from "../../../lib/glob/wildcard.ts";
import { resolvePath } from "../../../workspace/paths.ts";
import { ANY_DEPTH } from "../../bash/find.ts";
import { atAnyDepth } from "../../windows/file-uses.ts";
import { FILTERS, PATH } from "../parameters.ts";
import { NOTHING, newValue, textOf, UNKNOWN_VALUE, type Value } from "../value.ts";
import type { Cmdlets } from "./index.ts";
import type { Invocation } from "./invocation.ts";

const files = (paths: string[]): Value => ({ ...newValue(...paths), kind: "files" });

/** The names in paths on the `Env:` drive. The drive itself stands for all of them. */
export const environmentNames = (it: Invocation): string[] =>
  (it.get("path")?.items ?? []).flatMap((item) => (/^env:/i.test(item) ? item.replace(/^env:[\\/]?/i, "") || "*" : []));

/** The names that `-Filter` and `-Include` ask for. `-Exclude` leaves a few things out, and so takes nearly all. */
export const namePatterns = (it: Invocation): string[] =>
  [...it.paths(it.get("filter")), ...it.paths(it.get("include"))].filter((name) => name !== "*");

/** Patterns for the entries that `Get-ChildItem` would find under these paths. */
export function listed(paths: string[], it: Invocation): string[] {
  const names = namePatterns(it);
  const isDeep = it.has("recurse") || it.get("depth") !== undefined;
  return paths.flatMap((path) => {
    const name = path.replace(/^.*\//, "");
    const isEntry = hasWildcard(name) || (/^(?!\.git$).*\.\w+$/.test(name) && !it.isFolder(path));
    if (isEntry && name !== "*" && !path.endsWith(ANY_DEPTH))
      return isDeep && hasWildcard(name) ? atAnyDepth(path) : path;
    const folder = isEntry ? path.replace(/\/?\*+$/, "") || (path.startsWith("/") ? "" : ".") : path.replace(/\/$/, "");
    return (names.length > 0 ? names : ["*"]).map((each) =>
      isDeep ? atAnyDepth(`${folder}/${each}`) : `${folder}/${each}`,
    );
  });
}

function variablesOr(it: Invocation, paths: () => string[]): Value {
  const names = environmentNames(it);
  if (names.length === 0) return files(paths());
  return it.has("name") ? UNKNOWN_VALUE : { ...newValue(...names), kind: "variables" };
}

const absolute = (it: Invocation): string[] => it.targets.map((path) => resolvePath(it.context.frame.state.cwd, path));

/** Cmdlets that find files, work on paths, or change the folder. */
export const PATH_CMDLETS: Cmdlets = {
  "Get-ChildItem gci dir ls": {
    parameters: `${PATH} Filter=1 Include= Exclude= Depth= Attributes= Recurse|s|r Force Name File|af Directory|ad Hidden|ah
      ReadOnly System FollowSymlink`,
    run: (it) => variablesOr(it, () => listed(it.get("path") || it.input ? it.targets : ["."], it)),
  },
  "Get-Item gi": { parameters: `${PATH} Force ${FILTERS}`, run: (it) => variablesOr(it, () => it.targets) },
  "Resolve-Path rvpa, Convert-Path cvpa": { parameters: `${PATH} Relative`, run: (it) => files(absolute(it)) },
  "Test-Path": {
    parameters: `${PATH} PathType= IsValid`,
    run: (it) => ({ ...UNKNOWN_VALUE, test: { path: absolute(it).join(), exists: true } }),
  },
  "Join-Path": {
    parameters: "Path=0 ChildPath=1 AdditionalChildPath=2 Resolve",
    run: (it) => {
      const rest = ["childpath", "additionalchildpath"].flatMap((name) => it.get(name)?.items ?? []);
      return newValue(...(it.get("path") ?? it.input ?? UNKNOWN_VALUE).items.map((path) => [path, ...rest].join("/")));
    },
  },
  "Split-Path": {
    parameters: `${PATH} Parent Leaf LeafBase Extension Qualifier NoQualifier IsAbsolute Resolve`,
    run: (it) => {
      const isOther = ["leafbase", "extension", "qualifier", "noqualifier", "isabsolute"].some((name) => it.has(name));
      const program = it.has("leaf") ? "basename" : "dirname";
      return isOther ? UNKNOWN_VALUE : newValue(...it.targets.map((path) => textOf(it.run([program, path]))));
    },
  },
  "Get-Location gl pwd": { parameters: "", run: (it) => newValue(it.context.frame.state.cwd) },
  "New-TemporaryFile": { parameters: "", run: (it) => files([...it.run(["mktemp"]).items]) },
  "New-Guid, Get-Random, Get-Date": { parameters: "", run: () => newValue(`new-${UNKNOWN}`) },
  "Set-Location sl cd chdir, Push-Location pushd, Pop-Location popd": {
    parameters: `${PATH} StackName= PassThru`,
    run: (it) => {
      const { program } = it.call;
      const paths = it.text("path") === "-" ? ["-"] : it.targets;
      if (program === "set-location") it.run(["cd", ...paths]);
      else it.run(program === "push-location" ? ["pushd", paths[0] ?? "."] : ["popd"]);
      return NOTHING;
    },
  },
};
