import { defineRule } from "../../core/rule.ts";
import { outsideEnvModule } from "./outside-env.ts";

export const scriptId = defineRule({
  id: "apps-script/script-id",
  summary: "A hard-coded script id ties the code to one deployment.",
  instead: "Call `ScriptApp.getScriptId()`, or get the id from the Env module.",
  examples: {
    denies: [
      { write: "src/run.ts", after: 'run({ scriptId: "1AbC-dEf_234" });' },
      { write: "src/run.gs", after: "const SCRIPT_ID = '1AbC-dEf_234';" },
    ],
    passes: [
      { write: "src/run.ts", after: "const scriptId = ScriptApp.getScriptId();" },
      { write: "src/run.ts", after: 'let scriptId = "";' },
      { write: ".clasp.json", after: '{ "scriptId": "1AbC-dEf_234" }' },
    ],
  },
  // The lookbehind keeps out `transcriptId`, and lets in `libraryScriptId` and `LIB_SCRIPT_ID`.
  ...outsideEnvModule(
    /(?:(?<![A-Za-z])(?:script_?[Ii]d|scriptID|SCRIPT_?ID)|ScriptI[Dd])["']?\]?\s*(?::\s*string\s*=|[:=])\s*(["'`])[\w.-]+\1/,
    "a hard-coded script id",
  ),
});
