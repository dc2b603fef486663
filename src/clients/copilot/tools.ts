import { patchActions } from "../patch.ts";
import type { Tools } from "../tools.ts";

type Tool = Tools[string];

const bash: Tool = (input, place) => [place.run(input.text("command"))];
const powershell: Tool = (input, place) => [place.run(input.text("command"), undefined, "powershell")];
const view: Tool = (input, place) => [place.read(input.text("path"))];
const create: Tool = (input, place) => [place.write(input.text("path"), input.text("file_text"))];
const applyPatch: Tool = (input, place) => patchActions(input.text("patch", "input"), place);

const edit: Tool = (input, place) => {
  // Under Claude's names a patch is an Edit too.
  if (input.has("patch") || input.has("input")) return applyPatch(input, place);
  return [place.replace(input.text("path"), { from: input.text("old_str"), to: input.optionalText("new_str") ?? "" })];
};

const grep: Tool = (input, place) => {
  const folders = input.optionalTexts("paths", "path");
  return (folders.length > 0 ? folders : ["."]).flatMap((folder) => place.search(folder, input.optionalTexts("glob")));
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
