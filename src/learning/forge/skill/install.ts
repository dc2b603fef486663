import fs from "node:fs";
import path from "node:path";
import type { Client } from "../../../clients/client.ts";
import { DEFAULT_CLIENT } from "../../../clients/index.ts";
import { UserError } from "../../../lib/errors.ts";
import { idsOf, unique } from "../../../lib/list.ts";
import { readText } from "../../../lib/read.ts";
import { writeFileAtomic } from "../../../lib/write.ts";
import { projectPath } from "../../../workspace/paths.ts";
import { filesIn } from "../loop/bundle.ts";
import type { Forge } from "../state/paths.ts";
import type { LoadedForge } from "../state/store.ts";
import { forgeClient } from "../workdir/guard.ts";
import { deliveredRules } from "./delivered.ts";
import { readSkillFiles, writeSkillFiles } from "./files.ts";
import { isUntouchedFile, isUntouchedSkill, skillText } from "./text.ts";

const SKILL_FILE = "SKILL.md";

interface SkillOptions {
  /** By default, the default agent and the agent that ran the forge. */
  agents?: Client[];
  force?: boolean;
}

/** Writes a forge's skill where each agent looks for it, and gives the files. */
export function installSkill(forge: Forge, loaded: LoadedForge, options: SkillOptions): string[] {
  const { root, name } = forge;
  const { state } = loaded;
  if (!state.outcome)
    throw new UserError(`${name} has not ended. Let it finish, or run \`rulesmith forge stop ${name}\`.`);
  const rules = deliveredRules(forge, loaded);
  const skills = (options.agents ?? unique([DEFAULT_CLIENT, forgeClient(state.settings)])).map((agent) => {
    const folder = path.join(root, agent.skillsFolder, name);
    const existing = readText(path.join(folder, SKILL_FILE));
    const present = readSkillFiles(folder);
    const ours = present.filter((file) => isUntouchedFile(existing ?? "", file));
    const [edited] = [
      ...(existing === undefined || isUntouchedSkill(existing) ? [] : [SKILL_FILE]),
      ...idsOf(
        present.filter(
          (file) => !ours.includes(file) && rules.some(({ id, text }) => id === file.id && text !== file.text),
        ),
      ),
    ];
    if (edited && !options.force) {
      const file = projectPath(path.join(folder, edited), root);
      throw new UserError(`${file} was written or edited by hand. Move it, or replace it with --force.`);
    }
    return { agent, folder, ours };
  });
  return skills.flatMap(({ agent, folder, ours }) => {
    for (const { id } of ours) fs.rmSync(path.join(folder, id), { force: true });
    writeSkillFiles(folder, rules);
    writeFileAtomic(path.join(folder, SKILL_FILE), skillText(name, state, rules, agent));
    return [SKILL_FILE, ...idsOf(filesIn(rules))].map((file) => projectPath(path.join(folder, file), root));
  });
}
