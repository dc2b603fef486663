import path from "node:path";
import { readText } from "../../../lib/read.ts";
import { withLf } from "../../../lib/text-file.ts";
import { writeFileAtomic } from "../../../lib/write.ts";
import { filesUnder } from "../intake/cases.ts";
import { filesIn, isSkillPath, SKILL_FOLDERS } from "../loop/bundle.ts";
import type { LearnedRule } from "../state/schema.ts";

export function writeSkillFiles(folder: string, bundle: LearnedRule[]): void {
  for (const { id, text } of filesIn(bundle))
    writeFileAtomic(path.join(folder, id), text, text.startsWith("#!") ? 0o755 : undefined);
}

/** The text files in a skill's folder. What running a script leaves behind, such as bytecode, is not among them. */
export function readSkillFiles(folder: string): LearnedRule[] {
  return SKILL_FOLDERS.flatMap((name) => filesUnder(path.join(folder, name)).map((file) => `${name}/${file}`))
    .filter(isSkillPath)
    .map((id) => ({ id, text: withLf(readText(path.join(folder, id)) ?? "") }))
    .filter(({ text }) => !text.includes("\0"));
}
