import fs from "node:fs";
import path from "node:path";

/** The mark lies in `.git`, so that no commit or clone can carry it into a real project. */
const markOf = (root: string): string => path.join(root, ".git", "rulesmith-throwaway");

export const markWorkdir = (root: string): void => fs.writeFileSync(markOf(root), "");

/** Whether a project is one of Forge's workdirs. It is discarded after one step, so Guard saves nothing in it. */
export const isWorkdir = (root: string): boolean => fs.existsSync(markOf(root));
