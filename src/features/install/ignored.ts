import path from "node:path";
import type { InstallTarget } from "../../core/client-settings.ts";
import { unique } from "../../lib/list.ts";
import { firstFew } from "../../lib/text.ts";
import { runGit, unlessRefused } from "../../workspace/git/run.ts";
import { isWithin, projectPath } from "../../workspace/paths.ts";
import type { Diagnosis } from "../doctor/diagnosis.ts";

/** Files of the install that git would leave out of a commit, and the lines that let them in. */
interface Ignored {
  files: string[];
  ignoreFile: string;
  lines: string[];
}

const OWN_FOLDER = /^\.rulesmith$|\/skills\/forge$/;

const foldersAbove = (file: string): string[] =>
  file
    .split("/")
    .slice(0, -1)
    .map((_, index, parts) => parts.slice(0, index + 1).join("/"));

export function findIgnored({ root, env }: InstallTarget, absolute: string[]): Diagnosis[] {
  const files = absolute.filter((file) => isWithin(file, root)).map((file) => projectPath(file, root));
  const ignoredBy = (paths: string[], ...flags: string[]): Map<string, string> => {
    const input = paths.join("\0");
    const fields =
      unlessRefused(() => runGit(root, ["check-ignore", "-vz", "--stdin", ...flags], { env, input }))
        ?.toString()
        .split("\0") ?? [];
    const sources = new Map<string, string>();
    for (let index = 0; index + 3 < fields.length; index += 4) {
      const [source = "", , pattern = "", file = ""] = fields.slice(index, index + 4);
      if (!pattern.startsWith("!")) sources.set(file, source);
    }
    return sources;
  };
  const ignoredFolders = ignoredBy(unique(files.flatMap(foldersAbove)), "--no-index");
  const found = new Map<string, Ignored>();
  for (const [file, source] of ignoredBy(files)) {
    // The project's top .gitignore overrides the global and the clone's lists, but not one in a folder below it.
    const base = foldersAbove(file).find((folder) => source === `${folder}/.gitignore`);
    const ignoreFile = base ? source : ".gitignore";
    const anchored = (each: string): string => `/${path.posix.relative(base ?? "", each)}`;
    // A folder that is all rulesmith's is let in whole.
    const own = foldersAbove(file).find((folder) => OWN_FOLDER.test(folder) && folder.length > (base?.length ?? 0));
    // Git never looks inside an ignored folder, so each must be let in, and its other content shut out again.
    const opened = foldersAbove(own ?? file)
      .filter((folder) => ignoredFolders.has(folder) && folder.length > (base?.length ?? 0))
      .flatMap((folder) => [`!${anchored(folder)}/`, `${anchored(folder)}/*`]);
    const lines = [...opened, ...(own ? [`!${anchored(own)}/`, `!${anchored(own)}/**`] : [`!${anchored(file)}`])];
    const entry = found.get(ignoreFile) ?? { files: [], ignoreFile, lines: [] };
    found.set(ignoreFile, {
      ignoreFile,
      files: [...entry.files, file],
      lines: unique([...entry.lines, ...lines]),
    });
  }
  return [...found.values()].map(({ files: all, ignoreFile, lines }) => {
    return {
      id: "not-committed",
      problem: `Git ignores ${firstFew(all, 3)}, so a teammate's clone would not get ${all.length > 1 ? "them" : "it"}.`,
      fix: [`Add these lines at the end of ${ignoreFile}:`, ...lines].join("\n"),
    };
  });
}
