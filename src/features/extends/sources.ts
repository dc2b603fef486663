// Finds the policy file that an entry of `extends` names: a path, a git URL with a ref, or an installed npm package.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { messageOf } from "../../lib/errors.ts";
import { readJson } from "../../lib/read.ts";
import { policyPaths } from "../../policy/files.ts";
import { outsideGitHook, runGit, unlessRefused } from "../../workspace/git/run.ts";
import { isWithin, resolveUserPath } from "../../workspace/paths.ts";
import { findUp, GUARD_DIR } from "../../workspace/root.ts";

export interface FoundSource {
  /** Absolute, with links resolved. */
  file: string;
  /** The git commit or the package's version. */
  revision?: string;
  /** The git checkout that holds the file. What it extends by path must lie there too. */
  checkout?: string;
}

const GIT_URL = /^(?:git\+|[a-z]+:\/\/|[\w.-]+@[\w.-]+:)/;
const PATH = /^(?:[.~/\\]|[a-z]:[\\/])/i;
const PACKAGE = /^(?:npm:)?((?:@[\w.-]+\/)?[\w.-]+)(?:\/(.+))?$/;
const FETCH_TIMEOUT_MS = 120_000;

const isFile = (file: string): boolean => fs.existsSync(file) && fs.statSync(file).isFile();

/** The file itself, or the policy in this folder. */
const policyAt = (place: string): string | undefined =>
  [place, ...policyPaths(place), ...policyPaths(path.join(place, GUARD_DIR))].find(isFile);

/** Keeps each git checkout until `close`, so that the files of one repository come from one commit. */
export class Sources {
  private readonly checkouts = new Map<string, { checkout: string; revision: string }>();
  private readonly folders: string[] = [];

  constructor(private readonly workspace: Workspace) {}

  /** Throws the cause and its fix when there is no such file. */
  find(name: string, parent: FoundSource): FoundSource {
    const folder = path.dirname(parent.file);
    // A project's paths start at its root, as its globs do.
    const bases = path.basename(folder) === GUARD_DIR ? [path.dirname(folder), folder] : [folder];
    const found = GIT_URL.test(name) ? this.inGit(name, bases) : this.onDisk(name, bases, parent);
    const file = fs.realpathSync(found.file);
    if (found.checkout && !isWithin(file, found.checkout)) {
      throw new Error("It lies outside its git repository. Name it by a git URL of its own.");
    }
    return { ...found, file };
  }

  close(): void {
    for (const folder of this.folders) fs.rmSync(folder, { recursive: true, force: true });
  }

  private onDisk(name: string, bases: string[], parent: FoundSource): FoundSource {
    const { home, root } = this.workspace;
    const places = bases.map((base) => resolveUserPath(name, base, home));
    const file = places.map(policyAt).find(Boolean);
    if (file) return { ...parent, file };
    const [, packageName, inner = ""] = (!PATH.test(name) && PACKAGE.exec(name)) || [];
    if (!packageName) throw new Error(`There is no policy at ${places[0]}. Correct the path, or put it there.`);

    const installed = path.join("node_modules", packageName);
    const above = [path.dirname(parent.file), root].map((start) => findUp(start, [installed])).find(Boolean);
    if (!above) {
      throw new Error(
        `There is no such file, and no npm package ${packageName} is installed. Install it, or correct the name.`,
      );
    }
    const inPackage = policyAt(path.join(above, installed, inner));
    if (!inPackage)
      throw new Error(`The package has no ${inner || "policy.yaml"}. Name a file as ${packageName}/FILE.`);
    const revision = readJson<{ version: string }>(path.join(above, installed, "package.json"))?.version;
    return { file: inPackage, revision };
  }

  private inGit(name: string, [base = ""]: string[]): FoundSource {
    const [, address, ref, inner = ""] = /^(?:git\+)?([^#]+)#([^:]+)(?::(.+))?$/.exec(name) ?? [];
    if (!address || !ref)
      throw new Error("A git URL needs a tag, branch or commit, as in git+https://HOST/REPO.git#v1.");
    const url = PATH.test(address) ? resolveUserPath(address, base, this.workspace.home) : address;
    const fetched = this.checkouts.get(`${url}#${ref}`) ?? this.checkOut(url, ref);
    this.checkouts.set(`${url}#${ref}`, fetched);
    const file = policyAt(path.join(fetched.checkout, inner));
    if (!file)
      throw new Error(`The repository has no ${inner || "policy.yaml"} at ${ref}. Name a file as #${ref}:FILE.`);
    return { ...fetched, file };
  }

  private checkOut(url: string, ref: string): { checkout: string; revision: string } {
    const checkout = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rulesmith-pack-")));
    this.folders.push(checkout);
    const env = outsideGitHook(this.workspace.env);
    const git = (...args: string[]) =>
      runGit(checkout, ["-c", `core.hooksPath=${os.devNull}`, ...args], { env, timeoutMs: FETCH_TIMEOUT_MS });
    const fetchTip = () => git("fetch", "--quiet", "--depth=1", "--", url, ref);
    try {
      git("init", "--quiet");
      // A server gives out a commit by a short id only as a part of its history.
      const needsHistory = /^[0-9a-f]{4,}$/.test(ref) ? !unlessRefused(fetchTip) : !fetchTip();
      if (needsHistory) git("fetch", "--quiet", "--tags", "--", url, "+refs/heads/*:refs/remotes/source/*");
      git("checkout", "--quiet", "--detach", needsHistory ? ref : "FETCH_HEAD");
    } catch (error) {
      const cause = messageOf(error).replace(` in ${checkout}`, "");
      throw new Error(`${cause}\nCheck the URL, the ref, and that git can reach the repository.`);
    }
    return { checkout, revision: git("rev-parse", "--short=12", "HEAD").toString().trim() };
  }
}
