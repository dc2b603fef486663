import { defineRule } from "../../core/rule.ts";
import { deployOf } from "./deploys.ts";
import { judgeDeploy } from "./target.ts";
import { DEPLOYERS, mayDeploy, taskDeployOf } from "./tasks.ts";

export const unnamedTarget = defineRule({
  id: "deploy/unnamed-target",
  summary: "A deploy that names no target goes to the default one, which is often production.",
  instead:
    "If a staging or preview target is what the user wants, name it. Otherwise let the user approve this or run it.",
  programs: DEPLOYERS,
  suspects: mayDeploy,
  remote: true,
  examples: {
    asks: [
      "clasp push",
      "gcloud app deploy",
      "fly deploy",
      "git push heroku",
      "terraform destroy",
      "kubectl delete pod web",
    ],
    passes: ["fly deploy --app web-staging", "terraform plan", "kubectl delete pod web --dry-run=client", "clasp pull"],
  },
  check: (call, context) => {
    const deploy = deployOf(call, context) ?? taskDeployOf(call, context);
    return deploy?.target === "unnamed" ? judgeDeploy(deploy) : "pass";
  },
});
