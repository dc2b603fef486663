import path from "node:path";
import type { Call } from "../../../core/call.ts";
import type { GitRepo } from "../../../core/git-repo.ts";
import type { GitFacts, GitState } from "../../../core/git-state.ts";
import { isKnown, UNKNOWN } from "../../../core/unknown.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { unique } from "../../../lib/list.ts";
import { afterPrefix } from "../../../lib/text.ts";
import { envConfig, parseSetting, readConfig } from "../../../workspace/git/config.ts";
import { type ConfigEntry, configKey } from "../../../workspace/git/config-syntax.ts";
import { gitRepoAt, openGitDir } from "../../../workspace/git/locate.ts";
import { currentBranch, HEADS, hasRef, listRefs } from "../../../workspace/git/refs.ts";
import { foldersUp, resolveIn } from "../../../workspace/paths.ts";
import type { Timeline } from "./timeline.ts";

/** Stands for the branch on a detached HEAD, or where there is no repository. */
export const NO_BRANCH = "";

/** The state that one call finds, through which that call's own effects are noted for the later ones. */
export class GitTracker implements GitState {
  readonly call: Call;
  readonly workspace: Workspace;
  readonly repo: GitRepo | undefined;
  private readonly timeline: Timeline;
  private readonly position: number;
  private stored: ConfigEntry[] | undefined;

  constructor(call: Call, workspace: Workspace, timeline: Timeline, position: number) {
    this.call = call;
    this.workspace = workspace;
    this.timeline = timeline;
    this.position = position;
    this.repo = this.locate();
  }

  /** The call's folder stands for a repository that cannot be seen. */
  get tree(): string {
    return this.repo?.gitDir ?? this.call.cwd;
  }

  shared(name = ""): string {
    return `${this.repo?.commonDir ?? this.call.cwd} ${name}`;
  }

  note<Kind extends keyof GitFacts>(kind: Kind, subject: string, value: GitFacts[Kind]): void {
    this.timeline.note(kind, subject, this.position, value);
  }

  all<Kind extends keyof GitFacts>(kind: Kind, subject: string): GitFacts[Kind][] {
    return this.timeline.before(kind, subject, this.position);
  }

  last<Kind extends keyof GitFacts>(kind: Kind, subject: string): GitFacts[Kind] | undefined {
    return this.timeline.before(kind, subject, this.position, 1)[0];
  }

  get branch(): string {
    const switched = this.last("head", this.tree);
    if (switched !== undefined) return switched;
    if (this.repo) return currentBranch(this.repo, this.workspace) ?? NO_BRANCH;
    if (this.call.unreachable) return NO_BRANCH;
    return this.workspace.kindOf(this.call.cwd) && !this.pointer("GIT_DIR", "--git-dir") ? NO_BRANCH : UNKNOWN;
  }

  hasRef(name: string): boolean {
    return this.last("ref", this.shared(name)) ?? (this.repo !== undefined && hasRef(this.repo, name, this.workspace));
  }

  refs(prefix: string): string[] {
    const onDisk = this.repo ? listRefs(this.repo, prefix, this.workspace) : [];
    const made = [this.branch, ...this.all("newBranch", this.shared())].filter(Boolean).map((name) => HEADS + name);
    return unique([...onDisk, ...made]).filter(
      (name) => name.startsWith(prefix) && this.last("ref", this.shared(name)) !== false,
    );
  }

  private remotes(): string[] {
    const names = this.storedConfig().flatMap(([key]) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
    return unique([...names, "origin"]);
  }

  remoteBranch(name: string): { remote: string; branch: string } | undefined {
    const short = name.replace(/^(refs\/)?remotes\//, "");
    const remote = this.remotes().find((each) => short.startsWith(`${each}/`));
    return remote ? { remote, branch: afterPrefix(`${remote}/`, short) ?? "" } : undefined;
  }

  configValues(name: string): string[] {
    const key = configKey(name);
    const valuesIn = (entries: ConfigEntry[]) => entries.filter(([each]) => each === key).map(([, value]) => value);
    const changed = this.last("config", this.shared(key));
    const stored = changed === undefined ? valuesIn(this.storedConfig()) : [changed].filter(Boolean);
    return [...stored, ...valuesIn(envConfig(this.workspace.env)), ...valuesIn(callConfig(this.call))];
  }

  config(name: string): string | undefined {
    return this.configValues(name).at(-1);
  }

  private storedConfig(): ConfigEntry[] {
    const { call, workspace } = this;
    const moved = Object.keys(call.env).some((name) => /^(GIT|XDG)_CONFIG/.test(name));
    this.stored ??= readConfig(this.repo, workspace, moved ? { ...workspace.env, ...call.env } : workspace.env);
    return this.stored;
  }

  private pointer(variable: string, option: string): string | undefined {
    const value = globalValues(this.call, option).at(-1) ?? this.call.env[variable];
    return value ? resolveIn(this.call.cwd, value) : undefined;
  }

  private locate(): GitRepo | undefined {
    const { call, workspace } = this;
    const gitDir = this.pointer("GIT_DIR", "--git-dir");
    const workTree = this.pointer("GIT_WORK_TREE", "--work-tree");
    const found = gitDir === undefined ? this.repoAround(call.cwd) : undefined;
    if (gitDir === undefined && workTree === undefined) return found;
    const dotGit = gitDir ?? found?.gitDir;
    if (dotGit === undefined || !workspace.kindOf(dotGit)) return undefined;
    const repo = openGitDir(workspace.realPath(dotGit), workspace.realPath(workTree ?? call.cwd), workspace);
    return { ...repo, options: ["--git-dir", repo.gitDir, "--work-tree", repo.top] };
  }

  private repoAround(folder: string): GitRepo | undefined {
    for (const top of foldersUp(this.workspace.realPath(folder))) {
      const found = this.last("made", top) ?? gitRepoAt(top, this.workspace);
      if (found || !isKnown(path.basename(top))) return found;
    }
    return undefined;
  }
}

const globalValues = (call: Call, option: string): string[] =>
  call.options.filter(({ name, global }) => global && name === option).map(({ value }) => value ?? "");

/** The settings that a call gives to git for itself alone. */
export const callConfig = (call: Call): ConfigEntry[] => [
  ...envConfig(call.env),
  ...globalValues(call, "-c").map(parseSetting),
  ...globalValues(call, "--config-env")
    .map(parseSetting)
    .map(([key, variable]): ConfigEntry => [key, call.env[variable] ?? UNKNOWN]),
];
