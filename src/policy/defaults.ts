import type { Policy } from "../core/policy.ts";
import { ANY_FOLDERS, ANY_TEXT, either } from "../lib/glob/match.ts";

/** Its globs are written out, so that the hook compiles none. */
export const DEFAULT_POLICY: Policy = {
  disabled: ["apps-script"],
  verdicts: {},
  rules: [],
  exceptions: [],
  pinned: [],
  envModule: [
    {
      text: "**/{Env,env}.{js,gs,ts}",
      anywhere: [ANY_FOLDERS, either(["Env"], ["env"]), ".", either(["js"], ["gs"], ["ts"])],
    },
  ],
  protectedBranches: [
    { text: "main", parts: ["main"] },
    { text: "master", parts: ["master"] },
  ],
  protectsDefaultBranch: true,
  secretFiles: [],
  allowedHosts: [],
  wrappers: [],
  productionWords: ["prod", "production"],
  denyEntries: [],
  inbox: {
    folder: "tasks/prompts",
    show: 6,
    headingLength: 60,
    prefixes: [
      ..."Handover Hand-over Handoff Hand-off Prompt Task Request".split(" "),
      ..."引き継ぎ 引継ぎ 引継 申し送り ハンドオーバー プロンプト タスク 依頼 作業依頼".split(" "),
    ],
    roles: [
      {
        name: "sub",
        folderSuffixes: ["-doc", "-sub"],
        whenSet: ["CLAUDE_CODE_REMOTE"],
        sees: [
          { text: "*_to_sub", parts: [ANY_TEXT, "_to_sub"] },
          { text: "sub_*", parts: ["sub_", ANY_TEXT] },
          { text: "handover_*", parts: ["handover_", ANY_TEXT] },
        ],
      },
    ],
  },
  context: { warnAt: 150_000, warnEvery: 50_000 },
  mustCover: {},
};
