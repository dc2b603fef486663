import path from "node:path";
import type { Client } from "../../../clients/client.ts";
import { CLIENTS } from "../../../clients/index.ts";
import { UserError } from "../../../lib/errors.ts";
import { unique } from "../../../lib/list.ts";
import { readText } from "../../../lib/read.ts";
import { writeFileAtomic } from "../../../lib/write.ts";
import { projectPath } from "../../../workspace/paths.ts";
import { bestVersion } from "../loop/history.ts";
import type { Forge } from "../state/paths.ts";
import type { LoadedForge } from "../state/store.ts";
import { forgeClient } from "../workdir/guard.ts";
import { isUntouchedSkill, skillText } from "./text.ts";

interface SkillOptions {
  /** By default, the default agent and the agent that ran the forge. */
  agents?: Client[];
  force?: boolean;
}

/** Writes a forge's skill where each agent looks for it, and gives the files. */
export function installSkill({ root, name }: Forge, { state, position }: LoadedForge, options: SkillOptions): string[] {
  if (!state.outcome)
    throw new UserError(`${name} has not ended. Let it finish, or run \`rulesmith forge stop ${name}\`.`);
  const { rules } = bestVersion(position.history);
  const skills = (options.agents ?? unique([CLIENTS[0], forgeClient(state.settings)])).map((agent) => ({
    file: path.join(root, agent.skillsFolder, name, "SKILL.md"),
    text: skillText(name, state, rules, agent),
  }));
  for (const { file } of options.force ? [] : skills) {
    const existing = readText(file);
    if (existing === undefined || isUntouchedSkill(existing)) continue;
    throw new UserError(
      `${projectPath(file, root)} was written or edited by hand. Move it, or replace it with --force.`,
    );
  }
  for (const { file, text } of skills) writeFileAtomic(file, text);
  return skills.map(({ file }) => projectPath(file, root));
}
