import path from "node:path";
import { instructionFiles } from "../../clients/extras.ts";
import type { RuleFile } from "../../clients/protocol/instruction-files.ts";
import type { Workspace } from "../../core/workspace.ts";
import { readLoads } from "./log.ts";
import { projectFiles } from "./project-files.ts";
import { isMeantScoped, ruleNamed } from "./rules.ts";

export interface Sighting {
  file: string;
  loaded: boolean;
  /** When it last loaded by a glob. */
  time?: string;
  /** How to make it load. */
  advice?: string;
}

function adviceFor(rule: RuleFile, files: string[]): string {
  if (!isMeantScoped(rule)) return "It has no `paths:` that limits it, so it loads without any glob being matched.";
  const trigger = rule.scoped && files.find(rule.covers);
  return trigger
    ? `Start a new Claude Code session, have it read ${trigger}, then run this again.`
    : "Reading a file cannot load it. `rulesmith instructions lint` says why.";
}

/** What the log shows of one rule, or of every path-scoped one. Undefined when there is no log. */
export function sightings(workspace: Workspace, name: string | undefined, cwd: string): Sighting[] | undefined {
  const loads = readLoads(workspace);
  if (!loads) return undefined;
  const real = (file: string, from = workspace.root): string =>
    workspace.realPath(path.resolve(from, file)).normalize();
  const latest = new Map(
    loads
      .filter((load) => load.load_reason === instructionFiles.loads.byGlob)
      .map((load) => [real(load.file_path), load]),
  );
  const sighting = (file: string, advice: () => string, from?: string): Sighting => {
    const load = latest.get(real(file, from));
    return load ? { file, loaded: true, time: load.time } : { file, loaded: false, advice: advice() };
  };
  const files = projectFiles(workspace);
  const rules = instructionFiles.ruleFiles(workspace, files);
  const ofRule = (rule: RuleFile): Sighting => sighting(rule.path, () => adviceFor(rule, files));
  if (name === undefined) return rules.filter(isMeantScoped).map(ofRule);
  const rule = ruleNamed(workspace, rules, name, [cwd, workspace.root]);
  // A person's own rules, in their home, are logged too.
  return [rule ? ofRule(rule) : sighting(name, () => "The project has no such rule. Check the path.", cwd)];
}
