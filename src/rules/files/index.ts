import type { Pack } from "../../core/rule.ts";
import { diskDevice } from "./disk-device.ts";
import { insideGit } from "./inside-git.ts";
import { recursiveDelete } from "./recursive-delete.ts";
import { uncommittedWork } from "./uncommitted-work.ts";
import { unknownTarget } from "./unknown-target.ts";

export const filesPack: Pack = {
  name: "files",
  rules: [recursiveDelete, unknownTarget, insideGit, uncommittedWork, diskDevice],
};
