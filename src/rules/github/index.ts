import type { Pack } from "../../core/rule.ts";
import { adminMerge } from "./admin-merge.ts";
import { deleteRelease } from "./delete-release.ts";
import { gist } from "./gist.ts";
import { protectedWrite } from "./protected-write.ts";
import { repository } from "./repository.ts";
import { settings } from "./settings.ts";
import { workflow } from "./workflow.ts";

export const githubPack: Pack = {
  name: "github",
  rules: [protectedWrite, adminMerge, repository, settings, deleteRelease, gist, workflow],
};
