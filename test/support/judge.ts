import path from "node:path";
import { decide } from "../../src/engine/decide.ts";
import { openProject } from "../../src/features/project.ts";
import { scratch } from "./scratch.ts";

/** Judges a command in a scratch project as it stands now, and notes each git command that this starts. */
export async function judgeIn(place, command, { cwd = place.project, branch = undefined } = {}) {
  const { policy, workspace, rules } = openProject(place.project, { env: place.env, branch });
  const started = [];
  const git = (at, args, cwd) => {
    started.push(args);
    return workspace.git(at, args, cwd);
  };
  const context = { policy, rules, workspace: { ...workspace, git } };
  const decision = decide({ kind: "run", shell: "bash", command, cwd }, context);
  const [first] = decision.findings;
  return { ...decision, context, started, outcome: first ? `${first.verdict} ${first.rule}` : "pass" };
}

/** Judges calls in a scratch project, in this process, by the policy that is on disk at that moment. */
export function actionsIn(place) {
  const judge = async (action) => {
    const { policy, workspace, rules } = openProject(place.project, { env: place.env });
    return decide(action, { policy, workspace, rules });
  };
  const at = (file) => path.resolve(place.project, file);
  return {
    run: (command) => judge({ kind: "run", shell: "bash", command, cwd: place.project }),
    read: (file) => judge({ kind: "read", path: at(file) }),
    change: (file, edit) => judge({ kind: "change", path: at(file), edit }),
    write: (file, content) => judge({ kind: "change", path: at(file), edit: { kind: "write", content } }),
    edit: (file, from, to, all) =>
      judge({ kind: "change", path: at(file), edit: { kind: "replace", replacements: [{ from, to, all }] } }),
  };
}

/** Judges commands in a scratch project that holds `files`. `findings` are those of one pack. */
export async function packJudge(pack, files = {}, options = {}) {
  const place = scratch(files, options);
  const { policy, workspace, rules } = openProject(place.project, { env: place.env });
  const findings = (command) =>
    decide({ kind: "run", shell: "bash", command, cwd: place.project }, { policy, workspace, rules }).findings.filter(
      ({ rule }) => rule.startsWith(`${pack}/`) || rule.startsWith("guard/"),
    );
  return { findings, verdict: (command) => findings(command)[0]?.verdict ?? "pass" };
}

/** One command for each line that is not blank. */
export const lines = (text) => text.split("\n").flatMap((line) => line.trim() || []);
