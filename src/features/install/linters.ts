// A fixer that rewrites the runtime breaks it, and a linter chokes on it. Their settings are the user's to edit.
import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { projectPath } from "../../workspace/paths.ts";
import { GUARD_DIR } from "../../workspace/root.ts";

/** One folder whose tools look at the project. */
interface Place {
  /** Guard's folder, from this one. */
  own: string;
  /** The other files that `init` lays out, from this one. */
  others: string[];
  read(name: string): string;
  /** The first file whose name matches and, if `holding` is given, whose text does. */
  find(name: RegExp, holding?: RegExp): string | undefined;
}

/** Lines for a file. They go at its end, unless `where` says otherwise. */
interface Advice {
  file: string;
  where?: string;
  lines: string[];
}

const PRE_COMMIT = ".pre-commit-config.yaml";

/** The lines that add a value to a key of a TOML table, which may each be there already. */
function inToml(file: string, text: string, table: string, key: string, value: string): Advice {
  const body = text.split(`[${table}]`)[1]?.split(/^\[/m)[0];
  if (body === undefined) return { file, lines: [`[${table}]`, `${key} = [${value}]`] };
  if (new RegExp(`^\\s*${key}\\s*=`, "m").test(body))
    return { file, where: `in the list ${key}`, lines: [`${value},`] };
  return { file, where: `under [${table}]`, lines: [`${key} = [${value}]`] };
}

const TOOLS: Record<string, (place: Place) => Advice | undefined> = {
  // It names each file to its hooks, and many then ignore their own lists of exclusions.
  "the hooks of pre-commit"({ own, read }) {
    const text = read(PRE_COMMIT);
    if (
      !/\bid:\s*["']?(?:typos|codespell|cspell|eslint|biome|oxlint|detect-secrets|editorconfig|insert-license)/.test(
        text,
      )
    )
      return;
    const pattern = `^${own.replaceAll(".", "\\.")}`;
    if (!/^exclude:/m.test(text)) return { file: PRE_COMMIT, lines: [`exclude: ${pattern}`] };
    return { file: PRE_COMMIT, where: "at the end of the pattern of the top-level `exclude`", lines: [`|${pattern}`] };
  },
  typos({ own, read, find }) {
    const config = find(/^[._]?typos\.toml$/);
    const shared = config ? undefined : find(/^pyproject\.toml$/, /^\[tool\.typos/m);
    if (!config && !shared && !/\btypos\b/.test(read(PRE_COMMIT))) return;
    const file = config ?? shared ?? "_typos.toml";
    return inToml(file, read(file), shared ? "tool.typos.files" : "files", "extend-exclude", `"${own}"`);
  },
  codespell({ own, read, find }) {
    const file = find(/^(?:\.codespellrc|setup\.cfg|pyproject\.toml)$/, /^\[(?:tool\.)?codespell\]/m);
    if (!file) return;
    const glob = `*${own}*`;
    if (/codespell\][^[]*^skip\s*=/m.test(read(file))) return { file, where: "in codespell's `skip`", lines: [glob] };
    return {
      file,
      where: "under codespell's heading",
      lines: [`skip = ${file.endsWith(".toml") ? `"${glob}"` : glob}`],
    };
  },
  // With its default options it changes nothing, but a project's own may ask for another layout.
  Prettier({ own, others, read, find }) {
    const hasOptions =
      find(/^(?:\.prettierrc|prettier\.config\.)/) || /"prettier":\s*(?:\{|"[@.a-z])/.test(read("package.json"));
    const isUsed = hasOptions || (find(/^\.editorconfig$/) && /prettier/.test(read("package.json") + read(PRE_COMMIT)));
    return isUsed ? { file: ".prettierignore", lines: [own, ...others] } : undefined;
  },
  ESLint({ own, read, find }) {
    const file = find(/^eslint\.config\./);
    // The line must pass the project's formatter too.
    const quote = (file && /(?:from |require\()(["'])/.exec(read(file))?.[1]) || '"';
    if (file) return { file, where: "in the exported list", lines: [`{ ignores: [${quote}${own}${quote}] },`] };
    return find(/^\.eslintrc/) ? { file: ".eslintignore", lines: [own] } : undefined;
  },
  Biome({ own, others, find }) {
    const file = find(/^biome\.jsonc?$/);
    const lines = [own, ...others].map((each) => `"!${each.replace(/\/$/, "")}",`);
    return file ? { file, where: "in the list files.includes", lines } : undefined;
  },
};

/** For each tool that the project uses and that has not been told of Guard's folder, the lines that tell it. */
export function linterNotes(workspace: Workspace, written: string[]): string[] {
  const { root } = workspace;
  // In a monorepo, the tools are often set up at the top.
  const folders = new Set([root, findGitRepo(root, workspace)?.top ?? root]);
  return [...folders].flatMap((folder) => {
    const read = (name: string): string => workspace.readText(path.join(folder, name)) ?? "";
    const place: Place = {
      own: `${projectPath(path.join(root, GUARD_DIR), folder)}/`,
      others: written.map((file) => projectPath(file, folder)),
      read,
      find: (name, holding) =>
        workspace.list(folder).find((file) => name.test(file) && (holding?.test(read(file)) ?? true)),
    };
    return Object.entries(TOOLS).flatMap(([tool, advise]) => {
      const advice = advise(place);
      if (!advice || read(advice.file).includes(GUARD_DIR)) return [];
      const { file, where = "at the end", lines } = advice;
      const shown = path.relative(root, path.join(folder, file));
      return [[`To keep ${tool} out of generated files, add this to ${shown}, ${where}:`, ...lines].join("\n")];
    });
  });
}
