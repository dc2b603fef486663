import { patchActions } from "../protocol/patch.ts";
import type { Tools } from "../protocol/tools.ts";

type Tool = Tools[string];

const bash: Tool = (input, make) => [make.run(input.text("command"))];
const powershell: Tool = (input, make) => [make.run(input.text("command"), undefined, "powershell")];
const view: Tool = (input, make) => [make.read(input.text("path"))];
const create: Tool = (input, make) => [make.write(input.text("path"), input.text("file_text"))];
const applyPatch: Tool = (input, make) => patchActions(input.text("patch", "input"), make);

const edit: Tool = (input, make) => {
  // Under Claude's names a patch is an Edit too.
  if (input.has("patch") || input.has("input")) return applyPatch(input, make);
  return [make.replace(input.text("path"), { from: input.text("old_str"), to: input.optionalText("new_str") ?? "" })];
};

const grep: Tool = (input, make) => {
  const folders = input.optionalTexts("paths", "path");
  return (folders.length > 0 ? folders : ["."]).flatMap((folder) => make.search(folder, input.optionalTexts("glob")));
};

/** Which of these a session has depends on its model. */
export const TOOLS: Tools = { bash, powershell, view, create, edit, apply_patch: applyPatch, grep, rg: grep };

/** For hooks in Claude's settings, Copilot renames its tools but not their arguments. */
export const RENAMED_TOOLS: Tools = {
  Bash: bash,
  PowerShell: powershell,
  Read: view,
  Write: create,
  Edit: edit,
  Grep: grep,
};
