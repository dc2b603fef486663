import type { Agent } from "../agent.ts";
import { dialect } from "./dialect.ts";
import { setup } from "./setup.ts";

export const opencode: Agent = {
  name: "opencode",
  title: "opencode",
  hookSettings: [".opencode/plugins/rulesmith.js", "~/.config/opencode/plugins/rulesmith.js"],
  dialect,
  setup,
  skillsFolder: ".opencode/skills",
};
