import type { Client } from "../client.ts";
import { dialect } from "./dialect.ts";
import { setup } from "./setup.ts";

export const opencode: Client = {
  name: "opencode",
  title: "opencode",
  hookSettings: [".opencode/plugins/rulesmith.js", "~/.config/opencode/plugins/rulesmith.js"],
  dialect,
  setup,
  skillsFolder: ".opencode/skills",
};
