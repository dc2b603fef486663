import { decide } from "../../src/guard/decide.ts";
import { loadProject } from "../../src/project/open.ts";
import { scratch } from "./scratch.ts";

/** Judges commands in a scratch project that holds `files`. `findings` are those of one pack. */
export async function packJudge(pack, files = {}, options = {}) {
  const place = scratch(files, options);
  const { policy, repo } = await loadProject(place.project, { env: place.env });
  if (policy.problem) throw new Error(policy.problem);
  const findings = (command) =>
    decide({ kind: "run", command, cwd: place.project }, policy, repo).findings.filter(
      ({ rule }) => rule.startsWith(`${pack}/`) || rule.startsWith("guard/"),
    );
  return { findings, verdict: (command) => findings(command)[0]?.verdict ?? "pass" };
}

/** One command for each line that is not blank. */
export const lines = (text) => text.split("\n").flatMap((line) => line.trim() || []);
