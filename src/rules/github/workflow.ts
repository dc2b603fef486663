import { defineRule } from "../../core/rule.ts";
import { shippingRunOf } from "./api.lazy.ts";

export const workflow = defineRule({
  id: "github/workflow",
  summary: "A workflow that deploys, publishes or releases reaches real users.",
  instead: "Tell the user which workflow and inputs you would run, and let them approve it or start it themselves.",
  programs: ["gh"],
  remote: true,
  examples: {
    asks: ["gh workflow run release.yml -f bump=minor", "gh workflow run ci.yml -f action=deploy"],
    passes: [
      "gh workflow run ci.yml --ref release/1.2",
      "gh workflow run release.yml -f dry_run=true",
      "gh workflow view deploy.yml",
    ],
  },
  check(call) {
    const run = call.subcommand === "workflow" || call.subcommand === "api" ? shippingRunOf(call) : undefined;
    return run === undefined
      ? "pass"
      : { verdict: "ask", reason: `\`gh\` would run ${run}, which deploys, publishes or releases` };
  },
});
