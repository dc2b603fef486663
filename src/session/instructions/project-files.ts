import path from "node:path";
import type { Repo } from "../../model/repo.ts";

const NOT_THE_PROJECTS = [".git", "node_modules"];

function filesUnder(repo: Repo, folder: string, isCheckout: boolean): string[] {
  const listed = isCheckout ? repo.git(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]) : "";
  // Git cannot say in an exported tree.
  const names = listed
    ? [...new Set(listed.split("\0").filter(Boolean))]
    : repo.list(folder).filter((name) => !NOT_THE_PROJECTS.includes(name));
  return names.flatMap((name) => {
    const file = path.resolve(folder, name);
    const kind = repo.kindOf(file);
    if (kind !== "folder") return kind ? [name] : [];
    const isLink = repo.realPath(file) !== path.join(repo.realPath(path.dirname(file)), path.basename(file));
    if (isLink) return [name];
    const inner = filesUnder(repo, file, repo.kindOf(path.join(file, ".git")) !== undefined);
    return inner.map((each) => path.posix.join(name, each));
  });
}

/** Each file that is on disk and that git does not ignore, submodules included, relative to the project. */
export const projectFiles = (repo: Repo): string[] => filesUnder(repo, repo.root, true).sort();
