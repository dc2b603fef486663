import { decide } from "../../src/guard/decide.ts";
import { loadProject } from "../../src/project/open.ts";

/** Judges a command in a scratch project as it stands now, and notes each git command that this starts. */
export async function judgeIn(place, command, { cwd = place.project, branch = undefined } = {}) {
  const { policy, repo } = await loadProject(place.project, { env: place.env, branch });
  const started = [];
  const git = (folder, args) => {
    started.push(args);
    return repo.git(folder, args);
  };
  const context = { policy, repo: { ...repo, git } };
  const decision = decide({ kind: "run", command, cwd }, policy, context.repo);
  const [first] = decision.findings;
  return { ...decision, context, started, outcome: first ? `${first.verdict} ${first.rule}` : "pass" };
}
