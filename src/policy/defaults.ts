import type { Glob, Policy } from "../model/policy.ts";

const glob = (text: string): Glob => ({ text, regex: `^${text.replaceAll("*", ".*")}$` });

export const DEFAULT_POLICY: Policy = {
  protectedBranches: ["main", "master"].map(glob),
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
    prefixes: ["Handover", "Handoff", "Prompt", "Task"],
    roles: [
      {
        name: "sub",
        folderSuffixes: ["-doc", "-sub"],
        whenSet: ["CLAUDE_CODE_REMOTE"],
        sees: ["*_to_sub", "sub_*", "handover_*"].map(glob),
      },
    ],
  },
  context: { warnAt: 150_000, warnEvery: 50_000 },
  mustCover: {},
};
