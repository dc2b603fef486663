import type { Pack, Rule } from "../../core/rule.ts";
import { adminMerge } from "./admin-merge.ts";
import { deleteRelease } from "./delete-release.ts";
import { gist } from "./gist.ts";
import { protectedWrite } from "./protected-write.ts";
import { repository } from "./repository.ts";
import { settings } from "./settings.ts";
import { workflow } from "./workflow.ts";

/** Most uses of `gh` only read or comment, so one that does not parse is suspect only beside one of these. */
const CHANGES =
  /--(?:admin|visibility|method|input|force|field|raw-field)\b|\s-[XfF]|\b(?:delete|archive|secret|gist|workflow)\b/;
const suspects: Rule["suspects"] = (word, _, text) => word === "gh" && CHANGES.test(text);

export const githubPack: Pack = {
  name: "github",
  rules: [protectedWrite, adminMerge, repository, settings, deleteRelease, gist, workflow].map((rule) => ({
    ...rule,
    suspects,
  })),
};
