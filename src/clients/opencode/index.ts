import { defineOpencodeFork } from "./fork.ts";

export const opencode = defineOpencodeFork({
  name: "opencode",
  title: "opencode",
  programs: ["opencode", "opencode-ai"],
  signs: [".opencode", "opencode.json", "opencode.jsonc"],
  recognises: ({ payload }) => payload.hint("input", "tool") !== undefined,
});
