import { defineRule } from "../../core/rule.ts";
import { outsideEnvModule } from "./outside-env.ts";

const USE = "PropertiesService.getScriptProperties()";

export const scriptProperties = defineRule({
  id: "apps-script/script-properties",
  summary: "Script properties are read in one place, the Env module.",
  instead: "Add an accessor to the Env module, and call that.",
  examples: {
    denies: [
      { write: "src/mail.gs", after: `const key = ${USE}.getProperty("KEY");` },
      { write: "src/mail.ts", after: "PropertiesService\n  .getScriptProperties();" },
    ],
    passes: [
      { write: "src/mail.js", before: `${USE};\nsend();`, after: `send();\n${USE};` },
      { write: "src/Env.js", after: USE },
      { write: "src/mail.js", after: `// Never call ${USE} here.` },
      { write: "notes.md", after: USE },
    ],
  },
  ...outsideEnvModule(/\bPropertiesService\s*\??\.\s*getScriptProperties\s*\(/, `\`${USE}\``),
});
