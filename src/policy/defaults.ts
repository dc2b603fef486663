import type { Policy } from "../model/policy.ts";
import { wordGlob } from "./word-glob.ts";

export const DEFAULT_POLICY: Policy = {
  disabled: ["apps-script"],
  verdicts: {},
  rules: [],
  exceptions: [],
  pinned: [],
  envModule: [{ text: "**/{Env,env}.{js,gs,ts}", regex: "(?:^|/)[Ee]nv\\.(?:js|gs|ts)$" }],
  protectedBranches: ["main", "master"].map(wordGlob),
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
        sees: ["*_to_sub", "sub_*", "handover_*"].map(wordGlob),
      },
    ],
  },
  context: { warnAt: 150_000, warnEvery: 50_000 },
  mustCover: {},
};
