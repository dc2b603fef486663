import { SEARCHERS } from "../../analysis/bash/hidden-output.ts";
import { addedTexts } from "../../analysis/edit.ts";
import { maskOf, masksIn } from "../../analysis/secrets/mask-text.ts";
import { actor, pathInWords } from "../../analysis/wording.ts";
import { toolName } from "../../core/action.ts";
import { defineRule } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";

const MASK = maskOf("TOKEN in .env");
/** To these, a mask is text to look for or to quote. What they write into a file is judged as that file's change. */
const MAY_QUOTE = [...SEARCHERS, "git", "gh", "echo", "printf", "cat", "tee"];
const WRITING_TOOL = /write|edit|replace|create|update|push|put|set|insert|upload|exec|run/i;
const TALKING_TOOL = /issue|comment|pull_request|review|message/i;

export const mask = defineRule({
  id: "secrets/mask",
  summary: "Secrets in a tool's output are masked. A mask that is written back would take the real value's place.",
  instead:
    "Edit around that line with a small replacement, and leave it as it is. In a command, use the variable that holds the value.",
  remote: true,
  examples: {
    denies: [
      { write: "config.yml", after: `token: ${MASK}\n` },
      `echo 'TOKEN=${MASK}' >> .env`,
      `sed -i 's/^token:.*/token: ${MASK}/' config.yml`,
    ],
    passes: [{ write: "config.yml", after: "token: ${TOKEN}\n" }, `grep -rF '${MASK}' .`],
  },
  check(call) {
    if (MAY_QUOTE.includes(call.program)) return "pass";
    const texts = [...call.args, ...Object.values(call.env), call.stdin ?? ""];
    // A wrapper hands its words on, and the program that gets them is judged.
    const [found] = call.program.endsWith("sh") || call.program === "sudo" ? [] : texts.flatMap(masksIn);
    return found ? { verdict: "deny", reason: `${actor(call)} is given ${found}, which is not the value` } : "pass";
  },
  checkFile({ edit, path }, { workspace }, call) {
    const masks = edit ? addedTexts(edit).flatMap(masksIn) : [];
    if (masks.length === 0) return "pass";
    const held = (isKnown(path) && !call?.remote && workspace.readText(path)) || "";
    const found = masks.find((each) => !held.includes(each));
    return found
      ? { verdict: "deny", reason: `this would write ${found} into ${pathInWords(path, workspace)}` }
      : "pass";
  },
  checkTool(tool) {
    if (!tool.server || !WRITING_TOOL.test(tool.name) || TALKING_TOOL.test(tool.name)) return "pass";
    const [found] = masksIn(JSON.stringify(tool.input));
    return found ? { verdict: "deny", reason: `${toolName(tool)} is given ${found}, which is not the value` } : "pass";
  },
});
