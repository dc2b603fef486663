import { expect, test } from "vitest";
import { scratch } from "../../../test/support/scratch.ts";
import { findClient } from "../../clients/index.ts";
import { checkHooksOff } from "./hooks-off.ts";

const GEMINI = ".gemini/settings.json";
const OFF = { disableAllHooks: true };

test.each([
  ["claude", { ".claude/settings.json": OFF, ".claude/settings.local.json": { disableAllHooks: false } }, 0],
  ["claude", { "../.claude/settings.json": OFF, ".claude/settings.local.json": { disableAllHooks: false } }, 1],
  ["claude", { ".claude/settings.json": { env: { XDG_CACHE_HOME: "/tmp" } } }, 0],
  ["claude", { "../.zshrc": "alias claude='CLAUDE_CODE_SIMPLE=1 claude'" }, 1],
  ["claude", { "../.zshrc": "alias claude='claude --verbose' # not --bare" }, 0],
  ["codex", { "../.codex/config.toml": "[features]\nhooks = false\n" }, 1],
  ["codex", { "../.codex/config.toml": "features.hooks = false", ".codex/config.toml": "features.hooks = true" }, 0],
  ["gemini", { [`../${GEMINI}`]: '{ // mine\n"hooksConfig": { "enabled": false } }' }, 1],
  ["gemini", { [GEMINI]: { hooksConfig: { disabled: ["lint", "rulesmith"] } } }, 1],
  ["gemini", { [GEMINI]: { hooksConfig: { disabled: ["lint"] } } }, 0],
  [
    "gemini",
    { [`../${GEMINI}`]: { hooksConfig: { enabled: false } }, [GEMINI]: { hooksConfig: { enabled: true } } },
    0,
  ],
  ["gemini", { "../.bashrc": 'alias gemini="gemini --skip-trust"' }, 1],
  ["copilot", { ".github/copilot/settings.local.json": OFF }, 1],
  ["copilot", { ".claude/settings.json": OFF }, 1],
  ["copilot", { ".claude/settings.json": "null" }, 0],
])("%s with %j has %i problems", (name, files, count) => {
  const { project, home } = scratch(files, { git: false });
  expect(checkHooksOff({ scope: "project", root: project, home, env: {} }, findClient(name))).toHaveLength(count);
});
