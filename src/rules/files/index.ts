import type { Rule } from "../../core/rule.ts";
import { diskDevice } from "./disk-device.ts";
import { insideGit } from "./inside-git.ts";
import { recursiveDelete } from "./recursive-delete.ts";
import { uncommittedWork } from "./uncommitted-work.ts";
import { unknownTarget } from "./unknown-target.ts";

export const filesPack: Rule[] = [recursiveDelete, unknownTarget, insideGit, uncommittedWork, diskDevice];
